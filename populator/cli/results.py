"""The commands that read a knowledge base."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

import populator

KnowledgeBasePath = Annotated[
    Path, Argument(metavar="KB", help="A knowledge base, such as runs/capitals.db.")
]


def status(
    path: KnowledgeBasePath, as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False
) -> None:
    """Show what a run has found and spent, and whether it is finished."""
    from populator.knowledge.writing import to_json

    found = populator.open(path).status()
    if as_json:
        echo(to_json(found))
    else:
        from populator.cli.display import show_status

        show_status(found)


def explain(
    path: KnowledgeBasePath,
    name: Annotated[str, Argument(help="A term, in any spelling.")],
    other: Annotated[str | None, Argument(metavar="[NAME]", help="The other name of a pair.")] = None,
) -> None:
    """Show why a term or a pair was accepted, rejected or never seen."""
    from populator.cli.terminal import printable

    echo(printable(str(populator.open(path).explain(name, other))))


def export(
    path: KnowledgeBasePath,
    format: Annotated[str | None, Option(metavar="NAME", help="csv or jsonl.")] = None,
    all: Annotated[bool, Option("--all", help="Add the rejected candidates.")] = False,
    output: Annotated[Path | None, Option(metavar="FILE", help="Default: standard output.")] = None,
) -> None:
    """Write the facts as a table or as RDF."""
    populator.open(path).export(output or sys.stdout, format, all=all)
