"""`populator index`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from populator.errors import InputError


def index(
    inputs: Annotated[
        list[Path],
        Argument(
            metavar="INPUT...",
            help="Files or folders of text, Markdown, HTML, JSON Lines or MediaWiki XML; also gz, bz2 or xz.",
        ),
    ],
    out: Annotated[Path | None, Option(metavar="DIR", help="The folder for a local index.")] = None,
    into: Annotated[
        str | None, Option(metavar="opensearch:URL/INDEX", help="Load a cluster instead.")
    ] = None,
    shards: Annotated[int | None, Option(metavar="N", min=1, help="With --into: shards. Default: 1.")] = None,
    skip_malformed: Annotated[
        bool, Option("--skip-malformed", help="Report a malformed document and go on, rather than stop.")
    ] = False,
) -> None:
    """Make documents searchable. An existing index is replaced once the new one is complete."""
    from rich.progress import DownloadColumn, Progress

    from populator.cli.terminal import plain_console
    from populator.search.indexing import index_documents
    from populator.text.documents import read_documents

    if bool(out) == bool(into):
        raise InputError("Give either --out DIR or --into opensearch:URL/INDEX.")
    if shards and not into:
        raise InputError("--shards goes with --into.")
    console = plain_console(stderr=True)
    columns = *Progress.get_default_columns(), DownloadColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Indexing", total=None)
        documents = read_documents(
            inputs,
            lambda done, total: bar.update(task, completed=done, total=total),
            skip_malformed=skip_malformed,
        )
        if out:
            contents = index_documents(documents, out)
        else:
            from populator.search.opensearch.loading import load_documents

            contents = load_documents(documents, str(into), shards or 1)
    echo(f"Documents indexed: {contents.documents:,}. Sentences: {contents.sentences:,}.")
    echo(f"Use them with: --search {into or f'local:{out}'}", err=True)
