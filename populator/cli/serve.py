"""`populator serve`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option, echo

import populator
from populator.cli.options import KnowledgeBasePath
from populator.errors import MissingExtraError


def serve(
    path: KnowledgeBasePath,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. Beyond loopback, a token is required.")
    ] = "127.0.0.1",
    gold: Annotated[
        Path | None, Option(metavar="FILE", exists=True, dir_okay=False, help="Show scores against this.")
    ] = None,
    models: Annotated[
        list[Path] | None,
        Option("--model", metavar="FILE", help="A rules, fields or flow model to offer. May be repeated."),
    ] = None,
    search: Annotated[
        str | None, Option(metavar="ENGINE", help="The run's engine, if it has an address or has moved.")
    ] = None,
    counts: Annotated[str | None, Option(metavar="ENGINE", help="Likewise for its hit counts.")] = None,
    allow_private: Annotated[
        bool, Option("--allow-private", help="Let pages be added from this machine and its network.")
    ] = False,
    query_seconds: Annotated[float, Option(metavar="N", help="The time limit for SPARQL.")] = 10,
) -> None:
    """Browse, review and query a knowledge base in a browser."""
    knowledge = populator.open(path)
    try:
        from populator.web.options import Options
        from populator.web.server import Server
    except ModuleNotFoundError as error:
        raise MissingExtraError("The workbench", "web") from error

    token = os.environ.get("POPULATOR_TOKEN")
    options = Options(token, gold, tuple(models or ()), search, counts, allow_private, query_seconds)
    server = Server(knowledge, options, host, port)
    echo(f"The workbench is at {server.address} (Ctrl-C stops it)", err=True)
    server.run()
