import io
import zipfile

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


def test_exact_text_keeps_every_character(saved):
    assert read_text(saved("\ufeffa\u0301\xa0b\u200b\r\n"), exact=True) == "a\u0301\xa0b\u200b\n"


def test_a_fuller_row_is_not_taken_for_the_header(saved):
    assert read_table(saved("Frogs, 1968\n,genus,place,year\n0,Hyla,Lima,1968\n")).header == [
        "",
        "genus",
        "place",
        "year",
    ]
    with pytest.raises(InputError, match="line 2: has 4 cells under a header of 3"):
        read_table(saved("genus,place,year\nHyla,Lima, Peru,1968\n"))


def xlsx(sheets, hidden=()):
    """A workbook whose sheets map addresses to text, numbers, or (serial,) for a date."""
    office = "officeDocument/2006/relationships"
    schemas = "http://schemas.openxmlformats.org"

    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
        style, number = (1, value[0]) if isinstance(value, tuple) else (0, value)
        return f'<c r="{address}" s="{style}"><v>{number}</v></c>'

    states = dict.fromkeys(sheets, "visible") | dict.fromkeys(hidden, "hidden")
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n + 1}" state="{states[name]}" r:id="r{n}"/>'
        for n, name in enumerate(sheets)
    )
    links = "".join(
        f'<Relationship Id="r{n}" Type="{schemas}/{office}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in range(len(sheets))
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        book = f'<workbook xmlns:r="{schemas}/{office}"><sheets>{listed}</sheets></workbook>'
        root = f'<Relationship Id="b" Type="{schemas}/{office}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        styles = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>'
        archive.writestr("xl/styles.xml", styles)
        for n, cells in enumerate(sheets.values()):
            rows = "".join(f"<row>{cell(*pair)}</row>" for pair in cells.items())
            archive.writestr(
                f"xl/worksheets/sheet{n}.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            )
    return content.getvalue()


FROGS = {"B2": "Frogs", "B4": "genus", "C4": "found", "D4": "number", "E4": "length"}
FROGS |= {
    "B5": "Hyla\xa0minuta ",
    "C5": (24974,),
    "D5": 27217,
    "E5": 0.1 + 0.2,
    "B7": "007",
    "C7": (24974.5,),
}


def test_a_workbook_reads_as_it_looks(saved):
    table = read_table(saved(xlsx({"Notes": {"A1": "Checked"}, "Frogs": FROGS})))
    assert table.header == ["genus", "found", "number", "length"]
    assert table.rows == [
        (5, ["Hyla minuta", "1968-05-16", "27217", "0.3"]),
        (7, ["007", "1968-05-16 12:00:00", "", ""]),
    ]


def test_a_sheet_is_chosen_by_name_or_by_its_headings_and_never_a_hidden_one(saved):
    cities = {"A1": "city", "B1": "country", "A2": "Lima", "B2": "Peru"}
    path = saved(xlsx({"Old": FROGS | {"B9": "x"}, "Frogs": FROGS, "Cities": cities}, hidden=["Old"]))
    assert len(read_table(path).rows) == 2
    assert read_table(path, ["city"]).header == read_table(path, sheet="Cities").header == ["city", "country"]
    with pytest.raises(InputError, match="Did you mean 'Cities'"):
        read_table(path, sheet="City")


def test_a_workbook_that_would_exhaust_memory_is_refused(saved):
    with pytest.raises(InputError, match="cells far from the table"):
        read_table(saved(xlsx({"Sparse": {"A1": 1, "XFD1048576": 2}})))
    bomb = io.BytesIO(xlsx({"Frogs": FROGS}))
    with zipfile.ZipFile(bomb, "a") as archive:
        archive.writestr("padding", "")
        archive.getinfo("padding").file_size = 1 << 31
    with pytest.raises(InputError, match="unpacks to more than 1 GB"):
        read_table(saved(bomb.getvalue()))


def test_a_truncated_workbook_is_refused(saved):
    with pytest.raises(InputError, match="damaged"):
        read_table(saved(xlsx({"Frogs": FROGS})[:-200]))
