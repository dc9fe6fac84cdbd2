import io
import json
import math

import pytest

from populator.search.indexing import index_documents
from populator.text.documents import Document


def test_one_score_a_line_with_nan_for_an_unknown_word(cli, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text('car\tautomobile\t3.9\nxqzt\tcar\n\nhappy\tsad\ncafé\t"\n', "utf-16", newline="\r\n")
    result = cli("similarity", "--pairs", path, "--measure", "path")
    assert (result.code, result.out) == (0, "1.0\nnan\nnan\nnan\n")
    assert "unknown to WordNet: 'xqzt'" in result.err
    assert "neither both nouns nor both verbs: 'happy / sad'" in result.err


def test_pairs_from_standard_input(cli, monkeypatch):
    pairs = b'A "dog runs\tAn animal runs\nA dog runs\tNo dog runs\n'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pairs)))
    assert cli("entail", "--pairs", "-").out == "entailment\t1.000\ncontradiction\t0.000\n"


def test_the_alignment_as_json(cli):
    result = json.loads(cli("entail", "A poodle", "A dog", "--json").out)
    link = {"hypothesis": "dog", "text": "poodle", "relation": "hypernym", "negated": False}
    assert result == {"label": "entailment", "score": 1, "alignment": [link]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\ncar,bus\n", "line 2: needs two cells"),
        ("a\t\n", "line 1: needs two cells"),
        ("1\tA dog runs\tA dog moves\n", "column of ids"),
        (f"a\tb\n\n{'dog ' * 6000}\tb\n", "line 3: the text has"),
    ],
    ids=["comma", "empty", "ids", "long"],
)
def test_a_bad_line_is_named_and_nothing_is_printed(cli, tmp_path, text, message):
    (path := tmp_path / "pairs.tsv").write_text(text)
    result = cli("entail", "--pairs", path)
    assert (result.code, result.out) == (1, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("similarity car", "two words"),
        ("similarity car bus --pairs x", "two words"),
        ("similarity car bus --measure res", "Valid: jcn"),
        ("similarity car bus --counts brwn", "Did you mean 'brown'"),
        ("similarity car bus --category adjective", "Valid: noun, verb"),
        ("entail A dog runs", "each in quotes"),
        ("lexicon look-up xqzt", "no word 'xqzt'"),
    ],
)
def test_a_mistake_is_explained(cli, arguments, message):
    result = cli(*arguments.split())
    assert result.code == 1
    assert message in result.err


def test_counts_from_an_index_are_used_and_not_overwritten(cli, tmp_path):
    index_documents([Document("Two poodles sat.\nAn okapi sat.\nThe okapi hid.", "", "")], tmp_path / "index")
    count = ("lexicon", "count", f"local:{tmp_path / 'index'}", "--out", tmp_path / "own.dat")
    assert cli(*count).code == 0

    def information(word):
        return float(cli("similarity", word, word, "--measure", "resnik", "--counts", count[-1]).out)

    assert information("poodle") - information("okapi") == pytest.approx(math.log(2), abs=1e-5)
    assert "--overwrite" in cli(*count).err


def test_groups_of_a_pattern_file(cli, tmp_path):
    (path := tmp_path / "p.txt").write_text("[wrote]\n{x} wrote {y}\n{x} read {y}\n{y}, written by {x}\n")
    assert (
        cli("lexicon", "groups", path).out
        == "[wrote]\n{x} wrote {y}\n    {y} , written by {x}\n{x} read {y}\n"
    )


def test_place_and_look_up_as_json(cli, tmp_path):
    (path := tmp_path / "t.yaml").write_text(
        "classes:\n  Dog: {instances: [pug]}\n  Animal: {instances: [cat]}\n"
    )
    dog, _ = json.loads(cli("lexicon", "place", path, "--json").out)
    assert (dog["sense"], dog["subclass_of"]) == ("dog.n.01", ["Animal"])
    assert json.loads(cli("lexicon", "look-up", "geese", "--json").out)["lemmas"] == ["goose"]
