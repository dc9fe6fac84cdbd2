"""`populator search`."""

from typing import Annotated

from typer import Argument, Option, echo

from populator.cli.options import AsJson, CacheFolder, Offline
from populator.cli.streams import as_text, show_json


def search(
    engine: Annotated[str, Argument(help="What to search: wordnet, local:DIR, wikipedia, ...")],
    phrases: Annotated[list[str], Argument(metavar="PHRASE...", help="Literal text. All must match.")],
    limit: Annotated[int, Option(metavar="N", min=0, help="Snippets to show from the page.")] = 10,
    page: Annotated[int, Option(metavar="N", min=1, max=10**6, help="The page of results.")] = 1,
    as_json: AsJson = False,
    cache: CacheFolder = None,
    offline: Offline = False,
) -> None:
    """Show an engine's hit count and snippets for some phrases."""
    from populator.cli.terminal import printable
    from populator.search.engine import Query
    from populator.search.session import open_session

    query = Query(tuple(map(as_text, phrases)), page - 1, count_only=not limit)
    with open_session(engine, cache_dir=cache, offline=offline) as session:
        reply = session.ask([query])[query]
    snippets = reply.snippets[:limit]
    if as_json:
        more = reply.more or len(snippets) < len(reply.snippets)
        shown = [snippet._asdict() for snippet in snippets]
        show_json({"count": reply.count, "snippets": shown, "more": more})
        return
    hits = "No hit count" if reply.count is None else f"{reply.count:,} hit{'s' * (reply.count != 1)}"
    echo(f"{hits} in {session.description}")
    for snippet in snippets:
        echo(printable(f"\n{snippet.text}\n    {snippet.title}  {snippet.url}"))
