import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import populator
from populator import fields
from tests.manual import DOCS, run_examples


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def triples(path):
    return set(populator.open(path).facts()[["subject", "predicate", "object"]].itertuples(False, None))


def test_it_makes_no_difference_when_the_records_are_first_seen(cli, files, book):
    assert cli("fields", "learn", "table.csv", "--out", "fresh.model").code == 0
    late, early = (cli("fields", "apply", name, "book.txt").out for name in ("fresh.model", "book.model"))
    assert late == early != cli("fields", "apply", "fresh.model", "book.txt", "--no-adapt").out
    assert list(rows_of(late)[0]) == ["source", *book.rows[0], "remainder", "confidence"]
    assert [row["source"] for row in rows_of(late)] == [record.source for record in book.gold]


def test_another_process_learns_the_same_bytes(files):
    command = [sys.executable, "-m", "populator", "fields", "learn", "table.csv", "--unlabelled", "book.txt"]
    subprocess.run([*command, "--out", "again"], check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert Path("again").read_bytes() == Path("book.model").read_bytes()


def test_csv_and_json_lines_give_the_same_offsets_and_confidence(cli, files):
    row = rows_of(cli("fields", "apply", "book.model", "book.txt", "--offsets").out)[0]
    line = json.loads(
        cli("fields", "apply", "book.model", "book.txt", "--format", "jsonl").out.split("\n")[0]
    )
    assert len(line["fields"]) > 3
    for field in line["fields"]:
        column, text, start, end, confidence = field.values()
        assert line["source"][start:end] == text == row[column]
        assert (row[f"{column}.offsets"], float(row[f"{column}.confidence"])) == (
            f"[{start}:{end}]",
            confidence,
        )


def test_the_review_list_holds_the_least_certain_and_can_be_learned_from(cli, files, model):
    cli("fields", "apply", "book.model", "book.txt", "--review", "review.csv", "--review-size", 5)
    listed = [row["source"] for row in rows_of(Path("review.csv").read_text("utf-8"))]
    assert listed == [record.source for record in fields.least_certain(model.apply("book.txt"), 5)]
    assert cli("fields", "learn", "table.csv", "--corrected", "review.csv", "--out", "book.model").code == 0
    assert (
        "may hold your corrections"
        in cli("fields", "apply", "book.model", "book.txt", "--review", "review.csv").err
    )


@pytest.mark.parametrize("options", [["--offsets"], ["--format", "jsonl"]])
def test_a_model_agrees_with_its_own_output(cli, files, options):
    gold = Path("gold.jsonl" if "jsonl" in options else "gold.csv")
    gold.write_text(cli("fields", "apply", "book.model", "book.txt", *options).out, encoding="utf-8")
    [scores] = json.loads(cli("fields", "evaluate", "book.model", "--gold", gold, "--json").out)
    assert (scores["token_accuracy"], scores["f1"], scores["window_diff"]) == (1, 1, 0)
    assert (
        len(rows_of(cli("fields", "evaluate", "book.model", "--gold", gold, "--by-column", "--csv").out))
        == 10
    )


def test_columns_named_like_the_added_ones_stay_apart(cli, files):
    Path("table.csv").write_text(",source,confidence,type\n0,Herald,high,letter\n1,Times,low,advert\n")
    Path("book.txt").write_text("=Times, advert, high\n")
    assert "Column 1 has no heading" in cli("fields", "learn", "table.csv", "--out", "book.model").err
    header, row = cli("fields", "apply", "book.model", "book.txt").out.splitlines()
    assert header == "source,source (field),confidence,type,remainder,_confidence"
    assert row.startswith("\"'=Times, advert, high\",Times,high,advert,'=,")
    cli("fields", "apply", "book.model", "book.txt", "--into", "kb.db", "--key", "source")
    assert {("Times", "has_type", "advert"), ("Times", "type", "Record")} < triples("kb.db")


def test_columns_become_the_properties_of_an_ontology(cli, files):
    Path("book.txt").write_text("Hyla minuta, Las Claritas, 16-V-1968, MUS 27217\n")
    Path("zoo.yaml").write_text(
        "classes:\n  Specimen: {instances: [A1]}\n  Place: {instances: [Lima]}\n"
        "relations:\n  found_at: {domain: Specimen, range: Place, pairs: [[A1, Lima]]}\n"
    )
    command = (
        "fields apply book.model book.txt --into kb.db --class Specimen --key number --map place=found_at"
    )
    assert cli(*command.split(), "--ontology", "zoo.yaml").code == 0
    assert {
        ("27217", "type", "Specimen"),
        ("27217", "found_at", "Las Claritas"),
        ("Las Claritas", "type", "Place"),
        ("27217", "genus", "Hyla"),
        ("27217", "remainder", "MUS"),
    } < triples("kb.db")
    assert "Added 0 facts and 0 passages" in cli(*command.split()).err
    assert ':genus "Hyla"' in cli("export", "kb.db", "--format", "ttl").out


def test_a_text_in_memory_is_added_with_its_title_and_address(model, tmp_path):
    text = "Hyla minuta, Las Claritas, MUS 27217"
    added = model.add_text(f"\n{text}\r\n", tmp_path / "kb.db", title="Book 7", url="https://example.com/7")
    facts = populator.open(tmp_path / "kb.db").facts()
    assert (text, "place", "Las Claritas") in triples(tmp_path / "kb.db")
    assert (len(facts), set(facts.url)) == (added.facts, {"https://example.com/7"})


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("learn empty.txt --out new", "needs a header, and values in at least two columns"),
        ("learn twice.csv --out new", "Two columns are named 'a'"),
        ("learn table.csv --out table.csv", "exists and is not a field model"),
        ("learn table.csv --out new --method trigrams", "Did you mean 'trigram'"),
        ("learn table.csv --out new --unlabelled gone.txt", "gone.txt: cannot be read"),
        ("learn table.csv --out new --sheet Frogs", "is not a workbook"),
        ("apply table.csv book.txt", "is not a field model"),
        ("apply gone.model book.txt", "gone.model: cannot be read"),
        ("apply book.model empty.txt", "holds no records"),
        ("apply book.model long.txt", "line 2: A record is over the limit of 20,000 characters"),
        ("apply book.model book.model", "not text"),
        ("apply book.model book.txt --key genus", "go with --into"),
        ("apply book.model book.txt --into new --key genius", "Did you mean 'genus'"),
        ("apply book.model book.txt --into new --map genus", "COLUMN=PROPERTY"),
        ("evaluate book.model --gold table.csv", "needs a column 'source'"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(cli, files, command, message):
    Path("empty.txt").write_text("\n")
    Path("twice.csv").write_text("a,a\n1,2\n")
    Path("long.txt").write_text("short\n" + "word " * 5000)
    result = cli("fields", *command.split())
    assert (result.code, result.out, Path("new").exists()) == (1, "", False)
    assert message in result.err


def test_the_manual_s_examples_run_and_print_what_it_shows(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples("fields.md", cli)
    page = (DOCS / "fields.md").read_text("utf-8")
    assert all(f"`{name}" in page for name in fields.__all__)
