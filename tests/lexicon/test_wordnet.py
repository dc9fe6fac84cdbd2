import os
import subprocess
import sys
from itertools import islice

import pytest

from populator.errors import InputError
from populator.lexicon.wordnet import HYPERNYM, WordNet, definitions, load_wordnet

LICENCE = "  1 A licence, indented as WordNet's is.\n"


def write_wordnet(folder, line_end):
    """Two nouns, at the offsets that they have when a line end is one byte."""
    top = len(LICENCE)
    first = f"{top:08d} 03 n 01 thing 0 000 | anything\n"
    below = top + len(first)
    second = f'{below:08d} 03 n 02 blue_widget 0 Gizmo 0 001 @ {top:08d} n 0000 | a part; "an example"\n'
    files = {f"{kind}.{name}": "" for kind in ("data", "index") for name in ("verb", "adj", "adv")}
    files |= {f"{name}.exc": "" for name in ("noun", "verb", "adj", "adv")}
    files["data.noun"] = LICENCE + first + second
    files["index.noun"] = f"{LICENCE}blue_widget n 1 1 @ 1 0 {below:08d}\nthing n 1 0 1 0 {top:08d}\n"
    for name, text in files.items():
        (folder / name).write_text(text, newline=line_end)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_either_line_end_is_read(tmp_path, line_end):
    write_wordnet(tmp_path, line_end)
    (sense,) = WordNet(tmp_path).senses("blue_widget", "noun")
    assert (sense.names, sense.definition) == (("blue widget", "Gizmo"), "a part")
    assert [above.label for above in sense.linked(HYPERNYM)] == ["thing.n.01"]


def test_the_variable_names_another_folder_whose_senses_the_shipped_counts_do_not_fit(tmp_path):
    write_wordnet(tmp_path, "\n")

    def run(measure):
        command = [
            sys.executable,
            "-m",
            "populator",
            "similarity",
            "blue widget",
            "thing",
            "--measure",
            measure,
        ]
        environment = os.environ | {"POPULATOR_WORDNET": str(tmp_path)}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert run("path").stdout == "0.5\n"
    assert "counted for another WordNet" in run("lin").stderr


def test_a_wrong_folder_or_damaged_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"index\.noun.*POPULATOR_WORDNET"):
        WordNet(tmp_path).senses("dog", "noun")
    write_wordnet(tmp_path, "\n")
    (tmp_path / "data.noun").write_text(LICENCE)
    with pytest.raises(InputError, match=r"data\.noun.*damaged"):
        WordNet(tmp_path).senses("thing", "noun")


def test_definitions_leave_out_examples_and_the_distribution_is_not_imported():
    assert next(islice(definitions(), 1, None)) == (
        "00001930-n",
        ("physical entity",),
        "an entity that has physical existence",
    )
    assert load_wordnet().senses("dog", "noun")[0].definition.endswith("occurs in many breeds")
    assert "wn" not in sys.modules


def test_an_adjective_loses_its_position_mark():
    assert "galore" in load_wordnet().senses("galore", "adjective")[0].names
