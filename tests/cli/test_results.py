"""`run`, `status`, `explain`, `export` and `init` on one small task."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

import populator

TASK = "classes: {Country: {instances: [Peru, Chile, Atlantis]}}"
TEXT = [
    "We saw countries such as Peru and Chile.",
    "[bold]Rain[/oops] \x1b[2J fell on countries such as Côte Verte and Peru.",
    "Trade grew in countries such as Kenya.",
]
RUN = "run task.yaml --method classic --search local:index --cache cache".split()


@pytest.fixture
def kb(populate_from, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return populate_from(TEXT, TASK, method="classic")


def test_run_shows_progress_on_stderr_and_facts_with_evidence_on_stdout(kb, cli):
    result = cli(*RUN)
    assert result.code == 0
    assert "Round 1:" in result.err and "No text matched 'Atlantis'" in result.err
    assert "{class} such as {x}" in result.out
    assert "fell on countries such as Côte Verte" in result.out
    assert "\x1b" not in result.out + cli("explain", "runs/task.db", "Cote Verte").out

    again = cli(*RUN)
    assert again.out == result.out
    assert "is finished" in again.err and "Round 1:" not in again.err


def test_a_run_that_finds_nothing_succeeds_and_says_why(kb, cli):
    result = cli(*RUN, "--min-confidence", "0.99")
    assert result.code == 0 and "every candidate was rejected" in result.err
    assert "larger --budget" in cli(*RUN, "--budget", "1", "--overwrite").err


def test_a_run_under_a_growing_budget_ends_as_one_without(kb, cli):
    for budget in (3, 9, 14):
        cli(*RUN, "--budget", budget)
        assert populator.open("runs/task.db").status().requests == budget
    cli(*RUN)
    assert populator.open("runs/task.db").facts(all=True).equals(kb.facts(all=True))


def test_a_setting_of_the_other_method_gets_a_warning(kb, cli):
    assert "'without' has no effect on the classic method" in cli(*RUN, "--set", "without=lists").err


def test_a_knowledge_base_is_not_taken_for_a_task(kb, cli):
    assert "is a knowledge base" in cli("run", kb.path).err


def test_json_and_csv_are_utf_8_in_any_terminal(kb):
    for arguments in (["search", "local:index", "rain", "--json", "--cache", "cache"], ["sample", kb.path]):
        command = [sys.executable, "-m", "populator", *arguments]
        assert "Côte".encode() in subprocess.check_output(
            command, env=os.environ | {"PYTHONIOENCODING": "ascii"}
        )


def test_status(kb, cli):
    status = json.loads(cli("status", kb.path, "--json").out)
    expected = {"accepted": 4, "found": 1, "seeds": 3, "rejected": 1, "finished": True, "method": "classic"}
    assert {key: status[key] for key in expected} == expected
    assert (status["rounds"], status["requests"]) == tuple(kb.rounds().iloc[-1][["round", "requests"]])
    assert "New facts  1 Country" in cli("status", kb.path).out


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (
            ["cote verte"],
            ["Côte Verte (Country): accepted in round 1", "[Côte Verte]", "https://example.com/1"],
        ),
        (["Kenya"], ["rejected by hit count", "hits: 0", "threshold: 1"]),
        (["Peru", "Country"], ["accepted as a seed"]),
        (["Kenia"], ["never seen", "Similar candidates: Kenya"]),
        (["\udcff"], ["never seen"]),
        (["Peru", "Oz"], ["no pattern joined the two", "'Oz' was never seen at all"]),
    ],
)
def test_explain(kb, cli, names, said):
    out = cli("explain", kb.path, *names).out
    assert [part for part in said if part not in out] == []


def test_csv_and_json_lines_hold_the_same_ranked_facts_as_the_frame(kb, cli):
    frame = kb.facts(all=True)
    rows = list(csv.DictReader(io.StringIO(cli("export", kb.path, "--format", "csv", "--all").out)))
    lines = list(map(json.loads, cli("export", kb.path, "--format", "jsonl", "--all").out.splitlines()))
    assert list(rows[0]) == list(frame.columns)
    for exported in (rows, lines):
        assert [(row["subject"], row["status"]) for row in exported][3:] == [
            ("Côte Verte", "accepted"),
            ("Kenya", "rejected"),
        ]
    assert lines[4]["evidence"][0]["subject_span"] == [32, 37]
    assert "Kenya" not in cli("export", kb.path).out


def test_exported_patterns_start_another_run(kb, cli):
    cli("export", kb.path, "--format", "patterns", "--output", "learned.txt")
    cli(*RUN, "--set", "pattern_file=learned.txt", "--set", "patterns=0")
    assert "Côte Verte" in set(populator.open("runs/task.db").facts().subject)


def test_a_failed_export_damages_nothing(kb, cli, tmp_path):
    assert "the knowledge base itself" in cli("export", kb.path, "--format", "csv", "--output", "kb.db").err
    (tmp_path / "facts.ttl").write_text("earlier")
    assert cli("export", kb.path, "--output", "facts.ttl", "--namespace", "no iri").code == 1
    assert [path.read_text() for path in tmp_path.glob("*facts.ttl*")] == ["earlier"]
    assert "Choose one with --format" in cli("export", kb.path, "--output", "facts.xlsx").err
    assert kb.status().found == 1


def test_init_keeps_the_users_files(cli, tmp_path):
    assert cli("init", tmp_path).code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "notebooks", "patterns", "seeds"]
    (tmp_path / "seeds" / "capitals.yaml").write_text("mine")
    (tmp_path / "patterns" / "hearst.txt").unlink()
    assert populator.init(tmp_path) == [tmp_path / "patterns" / "hearst.txt"]
    assert (tmp_path / "seeds" / "capitals.yaml").read_text() == "mine"


def test_accepted_instances_export_as_a_gazetteer(kb, cli):
    melita = cli("export", kb.path, "--format", "melita").out
    assert '<concept name="Country">' in melita and '<element occurence="2">Peru</element>' in melita
    assert set(cli("export", kb.path, "--format", "list").out.splitlines()) == set(kb.facts().subject)
    assert "Leave out --all" in cli("export", kb.path, "--format", "list", "--all").err
