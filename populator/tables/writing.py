"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TextIO

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")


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


def restored(cell: str) -> str:
    """Undo what `write_table` does to a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
