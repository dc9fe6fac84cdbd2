"""`populator cache`."""

from typing import Annotated

from typer import Argument, Typer, echo

from populator.cli.options import CacheFolder

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Inspect or clear the cache of search replies.")


@app.command()
def info(folder: CacheFolder = None) -> None:
    """Show how many replies are kept for each engine."""
    from contextlib import closing

    from populator.search.cache import FILE_NAME, ReplyCache, default_cache_dir

    folder = folder or default_cache_dir()
    usage = []
    if (folder / FILE_NAME).exists():
        with closing(ReplyCache(folder)) as cache:
            usage = cache.usage()
    echo(f"Cached replies in {folder}:{'' if usage else ' none'}")
    for engine, replies, size in usage:
        echo(f"{replies:>10,} {size / 1e6:>9.1f} MB  {engine}")


@app.command()
def clear(
    engine: Annotated[str | None, Argument(help="Only this engine's replies. Default: all.")] = None,
    folder: CacheFolder = None,
) -> None:
    """Remove cached replies. Indexes and knowledge bases stay."""
    from populator.search.cache import clear_cache, default_cache_dir
    from populator.search.registry import canonical

    folder = folder or default_cache_dir()
    removed = clear_cache(folder, None if engine is None else canonical(engine))
    echo(f"Removed {removed:,} cached replies from {folder}.")
