"""`populator fields`."""

from typer import Typer

app = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Turn free-text records into rows, learning from a table.",
)
