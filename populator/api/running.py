"""Running a task."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from populator.api.knowledge_base import KnowledgeBase
from populator.errors import InputError
from populator.files import user_path
from populator.knowledge.database import is_database
from populator.ontology.model import Ontology
from populator.tables import FilePath

if TYPE_CHECKING:
    from populator.bootstrap.progress import Progress


def populate(
    task: FilePath | Ontology,
    *,
    search: str = "wordnet",
    out: FilePath | None = None,
    method: str | None = None,
    budget: int | None = None,
    rounds: int | None = None,
    settings: Mapping[str, object] | None = None,
    cache: FilePath | None = None,
    offline: bool = False,
    overwrite: bool = False,
    counts: str | None = None,
    concurrency: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> KnowledgeBase:
    """Find new facts for a task and return the knowledge base, `runs/TASK.db` unless `out` names another.

    The arguments are the options of `populator run`; `settings` holds what `--set` takes. An unfinished run
    is resumed, and a finished one continues under a larger limit or new verdicts.
    """
    from populator.bootstrap.run import RunOptions, run_task
    from populator.bootstrap.settings import parse_settings
    from populator.ontology.loading import load_ontology

    if not isinstance(task, Ontology) and is_database(user_path(task)):
        raise InputError("is a knowledge base. To continue its run, give the same task file again.", task)
    name = "task" if isinstance(task, Ontology) else Path(task).stem
    options = RunOptions(
        task=name,
        search=search,
        settings=parse_settings({**(settings or {}), **({"method": method} if method else {})}),
        budget=budget,
        rounds=rounds,
        cache=user_path(cache) if cache else None,
        offline=offline,
        overwrite=overwrite,
        counts=counts,
        concurrency=concurrency,
    )
    path = user_path(out) if out else Path("runs", f"{name}.db")
    run_task(task if isinstance(task, Ontology) else load_ontology(task), path, options, progress)
    return KnowledgeBase(path)
