from datetime import date
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator import fields
from populator.errors import InputError
from populator.fields import dates
from populator.fields.gold import gold_of
from populator.fields.locating import locate
from populator.learning.model_files import reading_model, write_model


def test_the_public_names():
    functions = "add_records evaluate learn least_certain load read_records"
    assert fields.__all__ == f"METHODS Evaluation Field Model Record Schema {functions}".split()


@pytest.mark.parametrize("method", fields.METHODS)
def test_a_saved_model_reads_records_as_before(book, method, tmp_path):
    texts = [record.source for record in book.gold[:20]]
    model = fields.learn(book.rows[:30], texts, method=method)
    model.save(tmp_path / "model")
    assert list(fields.load(tmp_path / "model").apply(texts)) == list(model.apply(texts))


def test_format_1_still_opens():
    model = fields.load(Path(__file__).parent / "data" / "format-1.model")
    assert next(model.apply(["1968, red fox"])).values() == {"year": "1968", "animal": "red fox"}


def test_a_model_that_lacks_an_array_is_refused(files):
    with reading_model("book.model", "field", 1) as (data, arrays):
        del arrays["log_order"]
    write_model("book.model", "field", 1, data, arrays)
    with pytest.raises(InputError, match="damaged"):
        fields.load("book.model")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_long_file_of_records_reads_the_same_however_it_was_saved(tmp_path, encoding, end):
    records = [f"Hyla minuta, São Tomé, near the café by the river, no. {number}" for number in range(5000)]
    (tmp_path / "book.txt").write_bytes((end * 2).join(records).encode(encoding))
    assert list(fields.read_records(tmp_path / "book.txt")) == records


def test_paragraphs_are_records(tmp_path):
    (tmp_path / "labels.txt").write_text("\nHyla\n  minuta\n \n\nRana\n")
    assert list(fields.read_records(tmp_path / "labels.txt", paragraphs=True)) == ["Hyla\nminuta", "Rana"]


def test_records_are_read_only_as_they_are_needed(model):
    assert (
        next(model.apply(f"Hyla minuta, MUS {number}" for number in count(10_000))).values()["number"]
        == "10000"
    )


@given(st.dates(date(1900, 1, 1), date(1999, 12, 31)))
def test_every_whole_spelling_of_a_day_reads_as_that_day(day):
    assert all(day in dates.readings(spelling) for spelling in dates.spellings(day)[:-1])


@pytest.mark.parametrize("text", ["12-345-678", "1968", "31/02/1968", "May 1968", "1 2 3"])
def test_what_is_no_day_has_no_reading(text):
    assert dates.readings(text) == []


def test_values_are_found_however_the_record_spells_them():
    source = "NEW YORK Garden, York; 16-V-1968, 1♀, 271 and 272. wet forest (steep) near São Tomé"
    row = {
        "town": "York",
        "keeper": "New York Garden",
        "day": "1968-05-16",
        "sex": "1 female",
        "number": "271; 272",
        "habitat": "wet forest near Sao Tome",
        "country": "Brazil",
    }
    record, missing = locate(source, row.items())
    texts = ["NEW YORK Garden", "York", "16-V-1968", "1♀", "271; 272", "wet forest; near São Tomé"]
    assert record.values() == dict(
        zip(["keeper", "town", "day", "sex", "number", "habitat"], texts, strict=True)
    )
    assert (record.fields[1].start, missing) == (17, [("country", "Brazil")])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gold.txt", "<Genus> Hyla </Genus>, <year>1968</year>\n\n"),
        ("gold.csv", 'Source;GENUS;year;remainder;confidence\n"Hyla, 1968";Hyla;1968;;0.5\n'),
        (
            "gold.jsonl",
            '{"source": "Hyla, 1968", "fields": [{"column": "year", "start": 6, "end": 10}, '
            '{"column": "genus", "start": 0, "end": 4}]}',
        ),
    ],
)
def test_gold_has_three_formats(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    parts = fields.Field("genus", "Hyla", 0, 4), fields.Field("year", "1968", 6, 10)
    assert gold_of(tmp_path / name, ["genus", "year"]) == [fields.Record("Hyla, 1968", parts)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("gold.txt", "Hyla, 1968\n", "No record has a field"),
        ("gold.txt", "<genius>Hyla</genius>\n", "unknown column 'genius'. Did you mean 'genus'"),
        ("gold.csv", "genus,year\nHyla,1968\n", "needs a column 'source'"),
        ("gold.jsonl", '\n{"source": "Hy', "line 2: needs a `source`"),
        ("gold.jsonl", "[" * 100_000, "line 1: needs a `source`"),
        ("gold.jsonl", '{"source": "a", "fields": [{"column": "genus", "start": 0, "end": 9}]}', "line 1"),
    ],
    ids=range(6),
)
def test_gold_that_cannot_be_used_names_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        gold_of(tmp_path / name, ["genus", "year"])
