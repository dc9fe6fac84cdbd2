"""What commands take in, and the data that they print."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from typer import echo

if TYPE_CHECKING:
    import pandas as pd

_ROWS_SHOWN = 50


def as_text(argument: str) -> str:
    """An argument may hold bytes that are not text in the terminal's encoding."""
    return argument.encode(errors="replace").decode()


def read_input(path: Path) -> str:
    """Read a text file, or standard input for "-"."""
    from populator.tables import decode_text, read_text

    return decode_text(sys.stdin.buffer.read(), path) if str(path) == "-" else read_text(path)


def data_output() -> TextIO:
    """Data is UTF-8 whatever the terminal's encoding."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    return sys.stdout


def show_json(*values: object) -> None:
    """Print each value on a line."""
    from populator.json_text import to_json

    data_output().writelines(f"{to_json(value)}\n" for value in values)


def show_frame(frame: "pd.DataFrame", *, as_csv: bool = False, as_json: bool = False) -> None:
    """Print every row as CSV or JSON, or the first rows as a table."""
    from populator.cli.terminal import new_table, plain_console, printable
    from populator.evaluation.output import plain_cells, write_frame

    if as_csv:
        write_frame(data_output(), frame)
    elif as_json:
        data_output().write(frame.to_json(orient="records", force_ascii=False) + "\n")
    else:
        shown = frame.head(_ROWS_SHOWN).drop(columns="url", errors="ignore")
        table = new_table(*(heading.replace("_", "\n") for heading in shown.columns))
        for row in plain_cells(shown).to_numpy():
            table.add_row(*(printable(_text(cell)) for cell in row))
        plain_console().print(table)
        if len(frame) > _ROWS_SHOWN:
            echo(f"{_ROWS_SHOWN} of {len(frame):,} rows. --csv prints them all.", err=True)


def _text(cell: object) -> str:
    return "" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell)
