"""The command line: a thin shell over the public API.

Command modules import the library inside their functions, so that `--help` answers at once.
"""

import logging
import os
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from populator.cli import (
    cache,
    evaluate,
    experiment,
    fields,
    flow,
    index,
    judge,
    lexicon,
    pairs,
    recipes,
    results,
    rules,
    run,
    search,
    serve,
    workspace,
)
from populator.collector import collect_rarely_until_exit
from populator.errors import PopulatorError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(run.run)
app.command()(index.index)
app.command()(search.search)
app.add_typer(cache.app, name="cache")
app.command()(results.status)
app.command()(results.explain)
app.command()(results.export)
app.command()(results.query)
app.command()(workspace.init)
app.command()(evaluate.evaluate)
app.command()(evaluate.diff)
app.command()(judge.sample)
app.command()(judge.judge)
app.command()(experiment.experiment)
app.command()(pairs.similarity)
app.command()(pairs.entail)
app.add_typer(lexicon.app, name="lexicon")
app.add_typer(rules.app, name="rules")
app.add_typer(fields.app, name="fields")
recipes.app.add_typer(flow.app)
app.add_typer(recipes.app, name="recipes")
app.command()(serve.serve)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"populator {version('populator')}")
        raise typer.Exit


@app.callback()
def _start(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Fill an ontology from text, starting from about five examples."""
    if context.invoked_subcommand != "serve":  # every other command ends before garbage can pile up
        collect_rarely_until_exit()


class _MessageHandler(logging.Handler):
    """Looks up standard error for each message, because a progress display replaces it."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        sys.stderr.write(f"{prefix}{record.getMessage()}\n")


def main(arguments: list[str] | None = None) -> None:
    """Run a command. This is the one place where an error becomes a message and an exit status."""
    # The arrays here are small: more threads cost CPU time and save none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may hold what the terminal cannot show
    logger, handler = logging.getLogger("populator"), _MessageHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        app(arguments, prog_name="populator")
    except (PopulatorError, OSError, MemoryError) as error:
        typer.echo(f"Error: {_describe(error)}", err=True)
        sys.exit(1)
    finally:
        logger.removeHandler(handler)


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory. Allow more, or split the input."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
