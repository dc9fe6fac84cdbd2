"""From the user's table to a model."""

import logging
from collections import Counter
from collections.abc import Iterable
from os import PathLike
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from populator.errors import InputError, check_known
from populator.fields.cutting import usual_punctuation
from populator.fields.examples import Examples, Row
from populator.fields.gold import Gold, gold_of
from populator.fields.model import METHODS, Model
from populator.fields.sources import Texts
from populator.tables import FilePath, cell_text, read_table

if TYPE_CHECKING:
    import pandas as pd

Rows: TypeAlias = "FilePath | pd.DataFrame | Iterable[Row]"

MAX_COLUMNS = 200
MAX_ROWS = 50_000

_log = logging.getLogger(__name__)


def learn(
    table: Rows,
    unlabelled: Texts | None = None,
    corrected: Gold | None = None,
    *,
    method: str = "adaptive",
    sheet: str | None = None,
) -> Model:
    """Learn from a table of finished records: a file, a frame or a dictionary for each row."""
    check_known("method", method, METHODS)
    path = table if isinstance(table, str | PathLike) else None
    header, rows = _columns_and_rows(table, sheet)
    if len(rows) > MAX_ROWS:
        _log.info("Learning from %s of the %s rows, drawn at random.", f"{MAX_ROWS:,}", f"{len(rows):,}")
        rows = Random(0).sample(rows, MAX_ROWS)
    examples = Examples(header, rows, gold_of(corrected, header) if corrected is not None else ())
    if len(examples.columns) < 2:
        raise InputError(
            "The table needs a header, and values in at least two columns. "
            "Cells are separated by commas, semicolons or tabs.",
            path,
        )
    if len(examples.columns) > MAX_COLUMNS:
        raise InputError(f"The table fills more than {MAX_COLUMNS} columns, which is the limit.", path)
    model = Model(
        header, method, 0, examples.columns, usual_punctuation(examples), METHODS[method].learn(examples)
    )
    return model if unlabelled is None else model.adapted(unlabelled)


def _columns_and_rows(table: Rows, sheet: str | None) -> tuple[list[str], list[Row]]:
    if isinstance(table, str | PathLike):
        found = read_table(table, sheet=sheet)
        return _named(found.header or [], [row.cells for row in found.rows], table)
    import pandas as pd

    frame = table if isinstance(table, pd.DataFrame) else pd.DataFrame(list(table))
    cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    return _named(list(map(cell_text, frame.columns)), [list(map(cell_text, row)) for row in cells], None)


def _named(header: list[str], cells: list[list[str]], path: FilePath | None) -> tuple[list[str], list[Row]]:
    names = list(filter(None, header))
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"Two columns are named '{repeated[0]}'. Rename or remove one.", path)
    for number, name in enumerate(header):
        if not name and any(row[number] for row in cells):
            _log.warning("Column %d has no heading, so it is left out.", number + 1)
    rows = ({name: cell for name, cell in zip(header, row, strict=True) if name and cell} for row in cells)
    return names, list(filter(None, rows))
