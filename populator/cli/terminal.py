"""Printing text that came from outside."""

import re

from rich import box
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
