"""`populator rules`."""

from typer import Typer

app = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Learn tagging rules from annotated documents, and apply them.",
)
