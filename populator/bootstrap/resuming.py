"""Continuing a run from what its knowledge base holds, without the task file.

The file may have come from anyone, so the addresses and paths in it are not taken on trust.
"""

from pathlib import Path

from populator.bootstrap.run import RunOptions
from populator.bootstrap.settings import parse_settings
from populator.errors import KnowledgeBaseError
from populator.knowledge.store import Store
from populator.ontology.model import Ontology
from populator.search.cache import FILE_NAME
from populator.search.registry import needs_trust


def stored_run(store: Store, search: str | None, counts: str | None) -> tuple[Ontology, RunOptions]:
    """Return the task and the options that go on with it. `search` and `counts` come from the user."""
    run, task = store.run(), store.meta("task")
    if run is None or task is None:
        raise KnowledgeBaseError(f"{store.path} holds no run to continue. `populator run TASK` starts one.")
    ontology, settings = Ontology.from_json(task), parse_settings(run.settings)
    files = [Path(source) for known in ontology.classes.values() for source in known.exclude]
    for path in [
        *filter(Path.is_absolute, files),
        *(value for _, value in settings if isinstance(value, Path)),
    ]:
        if not path.is_file():
            raise KnowledgeBaseError(f"The run used the file {path}, which is not there now.")
    cache = run.places.get("cache")
    return ontology, RunOptions(
        task=run.task,
        search=search or _trusted(run.places.get("search", run.engine), "--search"),
        counts=counts or (_trusted(run.places["counts"], "--counts") if "counts" in run.places else None),
        settings=settings,
        budget=run.budget,
        # Only a folder that is a cache already, so that the file cannot have one made anywhere.
        cache=Path(cache) if cache and Path(cache, FILE_NAME).is_file() else None,
    )


def _trusted(engine: str, option: str) -> str:
    if needs_trust(engine):
        raise KnowledgeBaseError(
            f"The run searched {engine!r}. An address in a knowledge base is not contacted on the file's "
            f"word: if you trust it, name it yourself with {option}."
        )
    return engine
