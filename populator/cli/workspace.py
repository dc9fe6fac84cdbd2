"""`populator init`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, echo

import populator


def init(folder: Annotated[Path, Argument(metavar="DIR", help="Made if it does not exist.")]) -> None:
    """Make a workspace with tasks, patterns and notebooks."""
    written = populator.init(folder)
    echo(f"Files written: {len(written)}. Any that were already there are unchanged.", err=True)
    going_there = "" if folder.samefile(".") else f"cd {shlex.quote(str(folder))} && "
    echo(f"Next: {going_there}populator run seeds/capitals.yaml", err=True)
