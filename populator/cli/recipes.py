"""`populator recipes`."""

from typer import Typer

app = Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Read recipes: ingredients, pages and flow graphs."
)
