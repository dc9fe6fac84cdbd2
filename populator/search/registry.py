"""From an engine's name to the engine."""

from pathlib import Path

from populator.errors import InputError, unknown_name
from populator.search.cache import default_cache_dir
from populator.search.engine import SearchEngine
from populator.search.local import LocalEngine
from populator.search.wordnet import open_wordnet


def open_engine(spec: str, cache_dir: Path | None = None) -> SearchEngine:
    name, _, argument = spec.partition(":")
    if name == "wordnet":
        return open_wordnet(cache_dir or default_cache_dir())
    if name == "local":
        return LocalEngine(Path(argument))
    raise InputError(unknown_name("engine", name, ["wordnet", "local"]))
