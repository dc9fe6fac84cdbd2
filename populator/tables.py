"""The one reader and writer of tables and name lists, as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TextIO

from populator.errors import InputError

FilePath = str | PathLike[str]

# A short list of names is too little text to tell one legacy code page from another.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DELIMITERS = ",\t;"
_ROWS_SEARCHED_FOR_HEADER = 30
# Colour codes, padding and marks that come along when text is copied from a terminal or a page.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_COMMENT_MARKS = ("# ", "##", "```")  # not "#" alone: "#1 Crush" is a name
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Rows of text, all of one width. `header` is None when no row named an expected column."""

    path: FilePath
    header: list[str] | None
    rows: list[Row]

    def column(self, *names: str) -> int | None:
        """Return where the first of these columns is, whatever its case, spacing and punctuation."""
        keys = [heading_key(heading) for heading in self.header or ()]
        for key in map(heading_key, names):
            if keys.count(key) > 1:
                raise InputError(f"two columns are named '{key}'. Rename or remove one.", self.path)
            if key in keys:
                return keys.index(key)
        return None


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def read_text(path: FilePath) -> str:
    """Return a file that a person saved, with "\\n" for line ends and its accents composed."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from error
    return decode_text(content, path)


def decode_text(content: bytes, path: FilePath) -> str:
    """As `read_text`, for bytes that came from `path`."""
    import chardet

    if content.startswith(_WORKBOOK_SIGNATURES):
        raise InputError("is a workbook or an archive, not text. Save it as CSV (UTF-8).", path)
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    try:
        text = content.decode(encoding or "utf-8").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeError as error:
        raise InputError("is not text in a known encoding. Save it as UTF-8.", path) from error
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))


def read_names(path: FilePath, headings: Iterable[str] = ()) -> list[str]:
    """Read one name a line. Blank lines, "# comments" and a first line among `headings` are skipped."""
    names = [_name_on(line) for line in read_text(path).split("\n")]
    names = [name for name in names if name not in ("", "#") and not name.startswith(_COMMENT_MARKS)]
    if names and heading_key(names[0]) in set(map(heading_key, headings)):
        del names[0]
    return names


def read_table(path: FilePath, headings: Iterable[str] | None = None) -> Table:
    """Read a table whose cells are separated by commas, semicolons or tabs.

    The header is the early row that names most of `headings`, and titles above it are skipped. With
    `headings` left out, it is the first row of the table's full width.
    """
    text = read_text(path)
    wanted = None if headings is None else set(map(heading_key, headings))
    if hint := _DELIMITER_HINT.match(text):
        text, delimiter = text[hint.end() - 1 :], hint[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text, candidate, wanted))
    rows = list(_rows(text, delimiter, path))
    position = _header_position(rows[:_ROWS_SEARCHED_FOR_HEADER], wanted)
    if position is None:
        width = max((len(row.cells) for row in rows), default=0)
        return Table(path, None, [_padded(row, width) for row in rows])
    header = rows[position].cells
    if (
        position
        and _headings_in(rows[position], wanted or set()) == 1
        and _continues(rows[position - 1], rows[position])
    ):
        raise InputError(
            "could be the header or a row. Put a header on the first line, or a blank line under a title.",
            path,
            rows[position].line,
        )
    body = [row for row in rows[position + 1 :] if row.cells != header]
    for row in body:
        if len(row.cells) > len(header):
            raise InputError(
                f"has {len(row.cells)} cells under a header of {len(header)}. "
                f"Put double quotes around a cell that contains {delimiter!r}.",
                path,
                row.line,
            )
    return Table(path, header, [_padded(row, len(header)) for row in body])


def write_table(stream: TextIO, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Stream CSV. Text that a spreadsheet would run gets a leading apostrophe, which the readers drop."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerows(map(_defused, row) for row in chain([header], rows))


def _defused(cell: object) -> object:
    if not isinstance(cell, str):
        return None if cell != cell else cell  # NaN is an empty cell
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        cell = "'" + cell
    # The csv module leaves a lone carriage return unquoted, which would start a new row.
    return cell.replace("\r\n", "\n").replace("\r", "\n")


def _cleaned(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        cell = cell[1:]
    return cell.strip()


def _name_on(line: str) -> str:
    """A spreadsheet quotes a name that has a comma, and pads the line with empty cells."""
    name = line.strip().strip(_DELIMITERS + " ")
    if re.fullmatch(r'"([^"]|"")*"', name):
        name = name[1:-1].replace('""', '"')
    return _cleaned(name)


def _rows(text: str, delimiter: str, path: FilePath | None = None) -> Iterator[Row]:
    """Yield the rows that hold something, without their trailing empty cells."""
    # The mark is swallowed only by a quote that is never closed.
    reader = csv.reader(io.StringIO(text + "\n\x03"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for written in reader:
            if written == ["\x03"]:
                return
            if written and written[-1].endswith("\x03"):
                raise csv.Error
            cells = [_cleaned(cell) for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if cells and cells != ["#"] and not cells[0].startswith(_COMMENT_MARKS):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"a double quote is never closed, or a cell is over {csv.field_size_limit():,} characters."
        raise InputError(message, path, line) from error


def _fit(text: str, delimiter: str, wanted: set[str] | None) -> tuple[int, int, int]:
    """Rank a delimiter by the headings that it finds, then by how many rows it splits alike."""
    try:
        rows = list(islice(_rows(text[:1_000_000], delimiter), _ROWS_SEARCHED_FOR_HEADER))
    except InputError:
        return (0, 0, 0)
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    named = max((_headings_in(row, wanted or set()) for row in rows), default=0)
    if named and not widths:
        return (named, len(rows), 0)  # one column: a delimiter that splits nothing keeps names whole
    return (named, max(map(widths.count, widths), default=0), max(widths, default=0))


def _headings_in(row: Row, wanted: set[str]) -> int:
    return len(wanted.intersection(map(heading_key, row.cells)))


def _header_position(rows: list[Row], wanted: set[str] | None) -> int | None:
    merits = [len(row.cells) if wanted is None else _headings_in(row, wanted) for row in rows]
    return merits.index(max(merits)) if any(merits) else None


def _continues(above: Row, row: Row) -> bool:
    return row.line == above.line + 1 and len(above.cells) >= len(row.cells)


def _padded(row: Row, width: int) -> Row:
    row.cells.extend([""] * (width - len(row.cells)))
    return row
