"""`populator recipes`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from populator.cli.flow import Model
from populator.cli.streams import data_output, read_input

app = Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Read recipes: ingredients, pages and flow graphs."
)
_log = logging.getLogger(__name__)

Into = Annotated[Path, Option(metavar="KB", help="The knowledge base, which is created if need be.")]

_COLUMNS = ("source", "quantity", "quantity_max", "unit", "name", "preparation", "comment", "size", "parsed")


@app.command()
def ingredients(
    path: Annotated[Path, Argument(metavar="TXT", help="One ingredient a line, or - for standard input.")],
) -> None:
    """Parse ingredient lines into JSON lines."""
    from populator.json_text import to_json
    from populator.recipes import parse_ingredient

    output, unparsed = data_output(), 0
    for ingredient in map(parse_ingredient, filter(None, map(str.strip, read_input(path).split("\n")))):
        record = {column: getattr(ingredient, column) for column in _COLUMNS} | {
            "each": ingredient.each and ingredient.each._asdict(),
            "grams": ingredient.amount_in("gram"),
            "milliliters": ingredient.amount_in("milliliter"),
        }
        output.write(to_json(record) + "\n")
        unparsed += not ingredient.parsed
    if unparsed:
        _log.warning('Lines that do not fit the grammar, kept with "parsed": false: %d.', unparsed)


@app.command()
def add(
    sources: Annotated[list[str], Argument(metavar="FILE|URL...", help="Web pages, text or Markdown.")],
    into: Into,
    model: Model = None,
    flow: Annotated[bool, Option(help="Whether to add each recipe's flow graph.")] = True,
    allow_private: Annotated[
        bool, Option("--allow-private", help="Also fetch from this machine and private networks.")
    ] = False,
) -> None:
    """Add the recipes in files and web pages to a knowledge base."""
    from populator import recipes
    from populator.cli.terminal import printable

    results = recipes.add(sources, into, model=model, flow=flow, allow_private=allow_private)
    for name, outcome, recipe in results:
        counts = f"ingredients: {len(recipe.ingredients)}, steps: {len(recipe.steps)}"
        echo(printable(f"{outcome:9} {name} ({counts}; from {recipe.read_from})"))


@app.command()
def join(
    table: Annotated[Path, Argument(help='A CSV file with a column "food" or "recipe".')], into: Into
) -> None:
    """Add a table's columns, such as calories, to the foods or recipes that its rows name."""
    from populator import recipes

    rows, matched, properties = recipes.join(table, into)
    names = " ".join(f":{name}" for name in properties) or "none"
    echo(f"Rows: {rows:,}, of which {matched:,} match stored recipes. Properties: {names}")
