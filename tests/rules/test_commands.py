import json
from pathlib import Path

import pytest

import populator
from tests.manual import run_examples

NEW = "C\u0327a\xa0va\u200b.\nObserver: Zofia Wrona\nSeen: 3 curlew\n"


@pytest.fixture
def folder(learned, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    learned.save("m.rules")
    Path("new.txt").write_text(NEW, encoding="utf-8", newline="\r\n")


def test_apply_prints_spans_with_their_offsets(folder, cli):
    spans = [json.loads(line) for line in cli("rules", "apply", "m.rules", "new.txt").out.splitlines()]
    assert list(spans[0])[:6] == ["file", "tag", "start", "end", "text", "confidence"]
    assert [NEW[span["start"] : span["end"]] for span in spans] == ["Zofia Wrona", "3 curlew", "3", "curlew"]


def test_facts_have_evidence_and_are_added_once(folder, cli):
    assert "Added 8 facts" in cli("rules", "apply", "m.rules", "new.txt", "--into", "kb.db").err
    assert (
        "Added 0 facts and 0 passages" in cli("rules", "apply", "m.rules", "new.txt", "--into", "kb.db").err
    )
    kb = populator.open("kb.db")
    fact = kb.facts().set_index(["subject", "predicate", "object"]).loc["Zofia Wrona", "type", "observer"]
    assert (fact.evidence, fact.url) == ("Observer: Zofia Wrona", "new.txt")
    pairs = kb.query("SELECT ?who ?bird { ?note :has_observer/rdfs:label ?who; :has_bird/rdfs:label ?bird }")
    assert pairs.to_numpy().tolist() == [["Zofia Wrona", "curlew"]]


def test_no_output_replaces_a_document(folder, cli):
    Path("a.txt").write_text("<a>x</a>")
    for command in ("learn", "gazetteer"):
        result = cli("rules", command, "a.txt", "--out", "a.txt")
        assert result.code == 1 and "another name" in result.err
    assert Path("a.txt").read_text() == "<a>x</a>"


def test_a_gazetteer_grows(folder, cli):
    Path("a.txt").write_text(
        "<bird>Heron</bird> <bird>heron</bird> <bird>heron</bird> <bird>barn\nowl</bird>"
    )
    cli("rules", "gazetteer", "a.txt", "--out", "birds.xml")
    assert cli("rules", "gazetteer", "a.txt", "--gazetteer", "birds.xml").out.splitlines()[2:4] == [
        '<element occurence="6">heron</element>',
        '<element occurence="2">barn owl</element>',
    ]
    assert cli("rules", "gazetteer", "a.txt", "--format", "list").out == "heron\nbarn owl\n"


def test_the_manuals_examples_run(notes, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, texts in (("notes", notes[:20]), ("checked", notes[20:25])):
        Path(name).mkdir()
        for number, text in enumerate(texts):
            Path(name, f"{number}.txt").write_text(text)
    Path("new.txt").write_text(NEW, encoding="utf-8")
    run_examples("rules.md", cli)
    assert "Zofia" in cli("rules", "apply", "observers.rules", "new.txt").out
