"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

KnowledgeBasePath = Annotated[
    Path, Argument(metavar="KB", help="A knowledge base, such as runs/capitals.db.")
]
Target = Annotated[str | None, Option(metavar="NAME", help="Only this class or relation.")]
CacheFolder = Annotated[Path | None, Option("--cache", metavar="DIR", help="Where replies are kept.")]
Offline = Annotated[bool, Option("--offline", help="Answer from the cache alone.")]
AsCsv = Annotated[bool, Option("--csv", help="Print CSV.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
