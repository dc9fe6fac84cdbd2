import pytest

from benchmarks.fields.generated import accession, field_book, generate
from benchmarks.fields.tasks import task
from populator import fields
from populator.tables import write_table


@pytest.fixture(scope="session")
def book():
    """A table of 200 rows in shuffled column order, and 100 other records with their true fields."""
    return task(generate(field_book, 200, 11), generate(field_book, 100, 12))


@pytest.fixture(scope="session")
def register():
    return task(generate(accession, 200, 11), generate(accession, 100, 12))


@pytest.fixture(scope="session")
def model(book):
    return fields.learn(book.rows, [record.source for record in book.gold])


@pytest.fixture
def files(book, model, tmp_path, monkeypatch):
    """Work in a folder with table.csv, book.txt and book.model."""
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "table.csv").open("w", encoding="utf-8") as stream:
        write_table(stream, list(book.rows[0]), (row.values() for row in book.rows))
    (tmp_path / "book.txt").write_text(
        "".join(f"{record.source}\n" for record in book.gold), encoding="utf-8"
    )
    model.save("book.model")
    return tmp_path
