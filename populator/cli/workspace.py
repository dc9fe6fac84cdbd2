"""`populator init`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, echo

import populator


def init(folder: Annotated[Path, Argument(metavar="DIR", help="Made if it does not exist.")]) -> None:
    """Make a workspace with tasks, patterns and notebooks."""
    written = populator.init(folder)
    echo(f"Wrote {len(written)} files to {folder}. Files that were already there are unchanged.", err=True)
    echo(f"Next: cd {shlex.quote(str(folder))} && populator run seeds/capitals.yaml", err=True)
