"""`populator flow`."""

from typer import Typer

app = Typer(rich_markup_mode=None)
