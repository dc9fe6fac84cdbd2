"""Plan the runs that a grid needs, and carry them out in parallel."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from populator.bootstrap.continuation import task_digest
from populator.bootstrap.run import RunOptions, run_task
from populator.errors import PopulatorError
from populator.evaluation.experiments.grid import Grid, Search
from populator.evaluation.experiments.seed_samples import with_sampled_seeds
from populator.evaluation.gold import read_gold
from populator.json_text import digest_of
from populator.ontology.loading import load_ontology
from populator.ontology.model import Ontology
from populator.search.cache import default_cache_dir
from populator.search.registry import is_on_this_machine
from populator.search.session import open_session

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Execution:
    """How to carry the runs out. None of it changes their facts."""

    cache: Path | None = None
    offline: bool = False
    overwrite: bool = False


@dataclass(frozen=True)
class PlannedRun:
    ontology: Ontology
    options: RunOptions
    path: Path
    """Named by all that decides the facts, so an edited grid reuses just the runs that still apply."""


def plan_runs(grid: Grid, out: Path, execution: Execution) -> dict[Search, PlannedRun]:
    """Every task, gold file and engine is opened here, so that a mistake shows before anything is spent."""
    ontologies = {name: load_ontology(task.path) for name, task in grid.tasks.items()}
    golds = {name: read_gold(task.gold, ontologies[name], task.target) for name, task in grid.tasks.items()}
    seeded = cache(
        lambda name, sample: with_sampled_seeds(ontologies[name], golds[name], sample, grid.sample_size)
    )
    fingerprint = cache(lambda engine: _fingerprint(engine, execution))
    release = version("populator")
    plans = {}
    for search in dict.fromkeys(cell.search for cell in grid.cells):
        ontology, settings = seeded(search.task, search.sample), search.settings
        identity = (
            task_digest(ontology, settings),
            fingerprint(search.engine),
            {name: value for name, value in settings if not isinstance(value, Path)},
            (search.budget, search.rounds, release),
        )
        digest = digest_of(identity)[:12]
        options = RunOptions(
            task=search.task,
            search=search.engine,
            settings=settings,
            budget=search.budget,
            rounds=search.rounds,
            # Worker processes are reused, and keep the folder that they started in.
            cache=(execution.cache or default_cache_dir()).absolute(),
            offline=execution.offline,
            overwrite=execution.overwrite,
        )
        stem = re.sub(r"\W+", "_", search.task)
        plans[search] = PlannedRun(ontology, options, out.absolute() / "runs" / f"{stem}-{digest}.db")
    return plans


def _fingerprint(engine: str, execution: Execution) -> str:
    with open_session(engine, cache_dir=execution.cache, offline=execution.offline) as session:
        for notice in session.notices:
            _log.info("%s", notice)
        return session.fingerprint


def carry_out(plans: list[PlannedRun], jobs: int | None, progress: Callable[[int, int], None] | None) -> None:
    """A run that fails does not stop the others. The first failure is raised when all have ended."""
    distinct = list({plan.path: plan for plan in plans}.values())
    failures = []
    for done, failure in enumerate(_outcomes(distinct, jobs), 1):
        failures += [failure] if failure else []
        if progress:
            progress(done, len(distinct))
    if failures:
        raise PopulatorError(
            f"{len(failures)} of {len(distinct)} runs failed. The rest are saved, and the same command "
            f"resumes the experiment. {min(failures)}"
        )


def _outcomes(plans: list[PlannedRun], jobs: int | None) -> Iterator[str | None]:
    # Each process keeps its own rate limit, so a service would get several times what it allows.
    if jobs is None and not all(is_on_this_machine(plan.options.search) for plan in plans):
        jobs = 1
    if jobs == 1 or len(plans) == 1:
        yield from map(_run, plans)
        return
    from joblib import Parallel, cpu_count, delayed

    workers = min(jobs or cpu_count(), len(plans))
    yield from Parallel(workers, return_as="generator_unordered", batch_size=1)(map(delayed(_run), plans))


def _run(plan: PlannedRun) -> str | None:
    try:
        with _without_announcements():
            run_task(plan.ontology, plan.path, plan.options)
    except PopulatorError as error:
        return f"{plan.options.task} on {plan.options.search}: {error}"
    return None


@contextmanager
def _without_announcements() -> Iterator[None]:
    """Each run would announce its engine, which planning has done once."""
    logger = logging.getLogger(run_task.__module__)
    level = logger.level
    logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        logger.setLevel(level)
