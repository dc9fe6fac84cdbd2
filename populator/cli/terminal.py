"""Printing text that came from outside."""

import re
from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.table import Table

_WIDTH_WHEN_PIPED = 120
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from the web must not be able to send commands to the terminal."""
    return _CONTROL.sub("\ufffd", text)


def plain_console(*, stderr: bool = False) -> Console:
    """A console that reads no markup into what it prints."""
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, _WIDTH_WHEN_PIPED)
    return console


def new_table(*headings: str, title: str | None = None) -> Table:
    table = Table(
        title=title and printable(title),
        title_justify="left",
        title_style="bold",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    for heading in headings:
        table.add_column(printable(heading), overflow="fold")
    return table


def aligned(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Yield rows as padded columns. Unlike a rich table, this is quick for any number of rows."""
    cells = [["" if cell is None else " ".join(printable(str(cell)).split()) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(map(set_cell_size, row, widths)).rstrip()
