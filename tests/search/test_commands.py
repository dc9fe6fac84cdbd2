"""`populator index`, `search` and `cache`."""

import json

import pytest


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cache").mkdir()
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/Peru.txt").write_text(
        "It borders Chile. It borders \x1b[2J Brazil. Lima is its capital."
    )
    return tmp_path


def test_index_then_search(cli, workspace):
    assert cli("index", "notes", "--out", "index").out == "Documents indexed: 1. Sentences: 3.\n"
    found = cli("search", "local:index", "Peru", "borders")
    assert found.out.startswith("2 hits in the local index")
    assert "It borders Chile.\n    Peru  notes/Peru.txt" in found.out
    assert "\x1b" not in found.out
    assert json.loads(cli("search", "local:index", "lima", "--json").out) == {
        "count": 1,
        "snippets": [{"text": "Lima is its capital.", "title": "Peru", "url": "notes/Peru.txt"}],
        "more": False,
    }


def test_a_malformed_document_stops_indexing_unless_skipped(cli, workspace):
    (workspace / "notes/more.jsonl").write_text('{"text": "Fine."}\n{"text": \n')
    stopped = cli("index", "notes", "--out", "index")
    assert stopped.code == 1
    assert "more.jsonl, line 2" in stopped.err
    assert "--skip-malformed" in stopped.err
    skipped = cli("index", "notes", "--out", "index", "--skip-malformed")
    assert (skipped.code, "line 2" in skipped.err, "indexed: 2." in skipped.out) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("index notes", "either --out"),
        ("index notes --out index --shards 3", "goes with --into"),
        ("index notes --into local:index", "opensearch:"),
        ("index notes --out notes", "not an index"),
        ("search notes Lima", "write local:notes"),
        ("search local:notes Lima", "no index at"),
    ],
)
def test_mistakes_are_explained(cli, workspace, arguments, message):
    result = cli(*arguments.split())
    assert result.code == 1
    assert message in result.err


def test_index_into_a_cluster(cli, workspace, cluster):
    spec = cluster.spec(cluster.new_name())
    assert cli("index", "notes", "--into", spec, "--shards", 2).code == 0
    assert cli("search", spec, "borders").out.startswith("2 hits")


def test_the_cache_is_listed_and_cleared_by_engine(cli, workspace, local_folder):
    assert "none" in cli("cache", "info").out
    cli("index", "notes", "--out", "index")
    for engine, phrase in [("local:index", "a"), ("local:index", "b"), (f"local:{local_folder}", "a")]:
        cli("search", engine, phrase)
    rows = [line.split() for line in cli("cache", "info").out.splitlines()[1:]]
    assert {row[-1]: row[0] for row in rows} == {
        f"local:{workspace / 'index'}": "2",
        f"local:{local_folder}": "1",
    }
    assert cli("cache", "clear", "local:index").out.startswith("Removed 2 ")
    assert cli("search", "local:index", "a", "--offline").code == 1
    assert cli("cache", "clear").out.startswith("Removed 1 ")
