import json
import re
from pathlib import Path

import pytest

from populator.recipes import flow
from tests.manual import DOCS, run_examples

ROWS = [
    "# title = Rice",
    "1\tBoil\tboil\tVV0\tB-Ac\t_\t4\tt\t[(5, 'f-eq')]\t_",
    "2\trice\t_\tNN1\tB-T\t_\t1\tt\t_\t_",
    "3\t;\t_\t;\tO\t_\t0\troot\t_\t_",
    "4\tserve\t_\tVV0\tB-Ac\t_\t0\troot\t_\t_",
    "5\tit\t_\tPPH1\tB-F\t_\t4\tmade-up\t_\t_",
]
GOLD = "\n".join(ROWS) + "\n\n"


def test_keep_says_how_much_annotation_stays(cli, write):
    def rows(*options):
        out = cli("recipes", "flow", write("a.conllu", GOLD), "--format", "conllu", *options).out
        return out.splitlines()[:-1]

    assert rows("--keep", "edges") == ROWS
    assert "\tNN1\tB-T\t" in rows()[2] and "made-up" not in rows()[5]
    assert "\tNN1\tB-F\t" in rows("--keep", "words")[2]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GOLD.replace("\n", "\r\n"),
        "\n\n" + GOLD.replace("\n", " \n").strip(),
        GOLD.replace("\t", "  "),
        GOLD.replace("[(5, 'f-eq')]", "5:f-eq"),
    ],
)
def test_conllu_as_people_save_it(cli, write, text):
    assert cli("recipes", "flow", write("a", text), "--format", "conllu", "--keep", "edges").out == GOLD


def test_annotation_with_a_cycle_still_gives_an_acyclic_graph(cli, write):
    cyclic = GOLD.replace("B-Ac\t_\t0\troot", "B-Ac\t_\t1\tt")
    edges = json.loads(cli("recipes", "flow", write("a", cyclic), "--keep", "edges").out)["edges"]
    assert edges and not {(0, 2), (2, 0)} <= {(edge["source"], edge["target"]) for edge in edges}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Boil the rice.", "line 1: is not annotated text"),
        (GOLD[:-14], "line 6: CoNLL-U has 10 columns"),
        (GOLD.replace("\n3", "\n7"), "line 4: expected word 3"),
        (GOLD.replace("B-T", "tool"), "line 3: 'tool' in column 5"),
        (GOLD.replace("(5,", "(9,"), "line 2: the head '9'"),
        (GOLD.replace("[(5, 'f-eq')]", "[" * 9999 + "x"), "line 2: column 9"),
        (re.sub(r"B-\w+", "_", GOLD), "nothing is annotated"),
    ],
    ids=range(8),
)
def test_bad_training_files_get_one_message(cli, write, tmp_path, text, message):
    result = cli("recipes", "train", write("a.conllu", text), "--out", tmp_path / "m")
    assert result.code == 1 and message in result.err
    assert not (tmp_path / "m").exists()


def test_a_training_file_is_neither_overwritten_nor_taken_for_a_model(cli, write):
    path = write("a.conllu", GOLD)
    assert "is not a flow model" in cli("recipes", "train", path, "--out", path).err
    assert "is not a recipe flow model" in cli("recipes", "flow", path, "--model", path).err
    assert path.read_text() == GOLD


def test_only_the_steps_of_a_whole_recipe_are_read(cli, write):
    text = "Plain rice\n\nIngredients\n200 g rice\n1 tsp salt\n\nMethod\n1. Boil the rice with the salt.\n"
    graph = json.loads(cli("recipes", "flow", write("a.txt", text)).out)
    assert (graph["title"], graph["text"]) == ("Plain rice", "Boil the rice with the salt.")


def test_another_language_gets_a_warning(cli, write):
    text = "Die Zwiebeln schälen und würfeln, dann mit etwas Öl anbraten und mit der Brühe ablöschen."
    assert "not an English recipe" in cli("recipes", "flow", write("a.txt", text)).err


def test_the_manual_names_the_api_and_its_examples_run(cli, tmp_path, monkeypatch):
    page = (DOCS / "flow.md").read_text(encoding="utf-8")
    assert [name for name in flow.__all__ if name not in page] == []
    monkeypatch.chdir(tmp_path)
    run_examples("flow.md", cli)
    assert Path("noodles.svg").read_text() == (DOCS / "images" / "flow-graph.svg").read_text()
