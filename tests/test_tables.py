import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError
from populator.tables import read_names, read_table, read_text, write_table

CLEAN = "city,country\nBogotá,Colombia\nN’Djamena,Chad\n"
PAIRS = [["Bogotá", "Colombia"], ["N’Djamena", "Chad"]]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(content):
        path = tmp_path_factory.mktemp("table") / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.replace("á", "a\u0301"),
        CLEAN.replace("city,country", '"City" , "COUNTRY"'),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "Capitals, checked, twice\n\n" + CLEAN.replace(",", ";"),
        "# a comment, with a comma\n" + CLEAN + "city,country\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, content):
    table = read_table(saved(content), ["city", "country"])
    assert (table.column("city"), table.column("country")) == (0, 1)
    assert [row.cells for row in table.rows] == PAIRS


def test_rows_know_their_lines_and_are_padded(saved):
    table = read_table(saved('a,b\n\n"two\nlines",x\nshort\n'))
    assert table.rows == [(3, ["two\nlines", "x"]), (5, ["short", ""])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("city,country\nWashington, D.C.,USA\n", "line 2: has 3 cells under a header of 2"),
        ('city,country\n"Lima,Peru\nQuito,Ecuador\n', "line 2: a double quote is never closed"),
        ("Adele,Soul\nDolly Parton,Country\nBjörk,Pop\n", "line 2: could be the header or a row"),
        (b"PK\x03\x04\x00\x00", "Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
        ("city,City\nLima,Quito\n", "two columns are named 'city'"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(content), ["city", "country"]).column("city")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: cannot be read"):
        read_text(tmp_path / "gone.txt")


def test_names_keep_their_punctuation(saved):
    path = saved('Name\n# note\n\nWashington, D.C.\n"Bonaire, Saba",,\nSam "Ace" Ray\n#1 Crush\nC#\n')
    assert read_names(path, ["name"]) == [
        "Washington, D.C.",
        "Bonaire, Saba",
        'Sam "Ace" Ray',
        "#1 Crush",
        "C#",
    ]


def test_a_spreadsheet_runs_nothing_that_was_written():
    stream = io.StringIO()
    write_table(stream, ["=a"], [["=1+1", "@x", "+cmd", "\t=1", "x\r=1", "-5", -0.5, None, float("nan")]])
    assert stream.getvalue() == "'=a\n'=1+1,'@x,'+cmd,'\t=1,\"x\n=1\",-5,-0.5,,\n"


cells = st.text("aé東 ,;\t\n\"'=+-@1", min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.lists(cells, min_size=2, max_size=2), max_size=5))
def test_what_is_written_is_read_back(saved, rows):
    stream = io.StringIO()
    write_table(stream, ["subject", "object"], rows)
    assert [row.cells for row in read_table(saved(stream.getvalue()), ["subject", "object"]).rows] == rows
