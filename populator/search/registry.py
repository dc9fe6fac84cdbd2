"""From an engine's name to the engine."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

from populator.errors import InputError, unknown_name
from populator.files import user_path
from populator.search.cache import default_cache_dir
from populator.search.engine import SearchEngine

PLUGIN_GROUP = "populator.engines"
_ON_THIS_MACHINE = ("wordnet", "local")

# By name, so that a run imports only the engine that it uses. Each takes the text after the colon.
_REMOTE = {
    "opensearch": "opensearch.engine:open_opensearch",
    "wikipedia": "remote.mediawiki:open_wikipedia",
    "mediawiki": "remote.mediawiki:MediaWikiEngine",
    "infinigram": "remote.infinigram:InfinigramEngine",
    "searxng": "remote.searxng:SearxngEngine",
    "brave": "remote.brave:BraveEngine",
    "serper": "remote.serper:SerperEngine",
}


def open_engine(spec: str, cache_dir: Path | None = None) -> SearchEngine:
    """Open `NAME` or `NAME:ARGUMENT`, such as `wordnet` or `local:DIR`."""
    name, _, argument = canonical(spec).partition(":")
    if name == "wordnet":
        from populator.search.wordnet import open_wordnet

        if argument:
            raise InputError("wordnet takes no argument. POPULATOR_WORDNET names another WordNet folder.")
        return open_wordnet(cache_dir or default_cache_dir())
    if name == "local":
        from populator.search.local import LocalEngine

        if not argument:
            raise InputError("Name the index's folder, as in local:DIR")
        return LocalEngine(Path(argument))
    opener: Callable[[str], SearchEngine] = (
        resolve_name(f"{__package__}.{_REMOTE[name]}") if name in _REMOTE else _plugin(name)
    )
    return opener(argument)


def canonical(spec: str) -> str:
    """Write an engine's name so that it means the same in every working folder."""
    name, _, argument = spec.strip().partition(":")
    if name == "local" and argument:
        argument = str(user_path(argument).resolve())
    return f"{name}:{argument.rstrip('/')}" if argument else name


def is_on_this_machine(spec: str) -> bool:
    return spec.strip().partition(":")[0] in _ON_THIS_MACHINE


def needs_trust(spec: str) -> bool:
    """Whether the name, rather than this package, says which host is contacted or which code runs."""
    name, _, argument = spec.strip().partition(":")
    return name not in _ON_THIS_MACHINE and (bool(argument) or name not in _REMOTE)


def _plugin(name: str) -> Callable[[str], SearchEngine]:
    from importlib.metadata import entry_points

    plugins = entry_points(group=PLUGIN_GROUP)
    if name in plugins.names:
        opener: Callable[[str], SearchEngine] = plugins[name].load()
        return opener
    hint = f" For the index in that folder, write local:{name}" if name and Path(name).is_dir() else ""
    raise InputError(unknown_name("engine", name, [*_ON_THIS_MACHINE, *_REMOTE, *plugins.names]) + hint)
