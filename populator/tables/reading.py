"""Tables, from CSV and from workbooks."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from populator.errors import InputError, unknown_name
from populator.tables.text import (
    WORKBOOK_SIGNATURES,
    FilePath,
    decode_text,
    normalised,
    read_bytes,
)
from populator.tables.workbooks import read_sheets
from populator.tables.writing import restored

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

MAX_CELLS = 50_000_000
"""Counting the empty ones, since every row is padded to the widest."""

DELIMITERS = ",\t;"
_ROWS_SEARCHED_FOR_HEADER = 30
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)

_log = logging.getLogger(__name__)


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Rows of text, all of one width. `header` is None when no row named an expected column."""

    path: FilePath
    header: list[str] | None
    rows: list[Row]
    is_workbook: bool = False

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


def is_comment(start: str) -> bool:
    """Tell by the start of a line. "#1 Crush" is a name."""
    return start == "#" or start.startswith(("# ", "##", "```"))


def read_table(path: FilePath, headings: Iterable[str] | None = None, *, sheet: str | None = None) -> Table:
    """Read a workbook, or a table whose cells are separated by commas, semicolons or tabs.

    The header is the early row that names most of `headings`, and titles above it are skipped. With
    `headings` left out, it is the first row that is mostly filled. Unless a `sheet` is named, the
    one with most of the headings is read, and of equals the fullest.
    """
    content = read_bytes(path)
    wanted = None if headings is None else set(map(heading_key, headings))
    if content.startswith(WORKBOOK_SIGNATURES):
        return _table(path, _sheet_rows(content, path, wanted, sheet), wanted, None)
    if sheet is not None:
        raise InputError("is not a workbook, so it has no sheets.", path)
    text = decode_text(content, path)
    if hint := _DELIMITER_HINT.match(text):
        text, delimiter = text[hint.end() - 1 :], hint[1]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _fit(text, candidate, wanted))
    return _table(path, list(_rows(text, delimiter, path)), wanted, delimiter)


def _sheet_rows(content: bytes, path: FilePath, wanted: set[str] | None, name: str | None) -> list[Row]:
    sheets = {
        title: list(filter(None, (_row(line, map(normalised, cells)) for line, cells in rows)))
        for title, rows in read_sheets(content, path).items()
    }

    def merit(title: str) -> tuple[int, int]:
        early = sheets[title][:_ROWS_SEARCHED_FOR_HEADER]
        named = max((_headings_in(row, wanted or set()) for row in early), default=0)
        return named, sum(map(_filled, sheets[title]))

    if name is None:
        name = max(sheets, key=merit, default="")
        if sum(map(bool, sheets.values())) > 1:
            _log.info("%s has several sheets. Reading '%s'.", path, name)
    elif name not in sheets:
        raise InputError(unknown_name("sheet", name, sheets), path)
    return sheets.get(name, [])


def _table(path: FilePath, rows: list[Row], wanted: set[str] | None, delimiter: str | None) -> Table:
    width = max((len(row.cells) for row in rows), default=0)
    if width * len(rows) > MAX_CELLS:
        message = f"has {len(rows):,} rows of up to {width:,} cells, and the limit is {MAX_CELLS:,} cells."
        raise InputError(message, path)
    position = _header_position(rows[:_ROWS_SEARCHED_FOR_HEADER], wanted)
    if position is None:
        return Table(path, None, [_padded(row, width) for row in rows], delimiter is None)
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
    if delimiter is None:  # In a workbook, a cell beyond the header cannot be a stray delimiter's.
        header = _padded(rows[position], width).cells
    for row in body:
        if len(row.cells) > len(header):
            raise InputError(
                f"has {len(row.cells)} cells under a header of {len(header)}. "
                f"Put double quotes around a cell that contains {delimiter!r}, and head every column.",
                path,
                row.line,
            )
    return Table(path, header, [_padded(row, len(header)) for row in body], delimiter is None)


def _row(line: int, written: Iterable[str]) -> Row | None:
    """Drop the trailing empty cells, and a row that is empty or a comment."""
    cells = [restored(cell).strip() for cell in written]
    while cells and not cells[-1]:
        cells.pop()
    is_numbering = cells[:1] == ["#"] and len(cells) > 1  # the heading of a column of numbers
    return Row(line, cells) if cells and (is_numbering or not is_comment(cells[0])) else None


def _rows(text: str, delimiter: str, path: FilePath | None = None) -> Iterator[Row]:
    # The mark is swallowed only by a quote that is never closed.
    reader = csv.reader(io.StringIO(text + "\n\x03"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for written in reader:
            if written == ["\x03"]:
                return
            if written and written[-1].endswith("\x03"):
                raise csv.Error
            if row := _row(line, written):
                yield row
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
    if wanted is None:
        # The fullest row may be a later one, with a stray delimiter or under a missing heading.
        enough = max(3, max(map(_filled, rows), default=0) // 2 + 1)
        merits = [min(_filled(row), enough) for row in rows]
    else:
        merits = [_headings_in(row, wanted) for row in rows]
    return merits.index(max(merits)) if any(merits) else None


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _continues(above: Row, row: Row) -> bool:
    return row.line == above.line + 1 and len(above.cells) >= len(row.cells)


def _padded(row: Row, width: int) -> Row:
    row.cells.extend([""] * (width - len(row.cells)))
    return row
