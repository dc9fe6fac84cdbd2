"""Starting a run, or taking up the one that a knowledge base holds."""

import logging
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from importlib.metadata import version
from itertools import chain
from numbers import Integral
from pathlib import Path

from populator.bootstrap.continuation import check_same_run, has_work_left, task_digest
from populator.bootstrap.curation import Curation
from populator.bootstrap.loop import Loop
from populator.bootstrap.method import Method
from populator.bootstrap.progress import Progress
from populator.bootstrap.settings import Settings
from populator.collector import collecting_rarely
from populator.errors import InputError
from populator.knowledge.database import transaction
from populator.knowledge.journal import Journal
from populator.knowledge.rows import RunRecord
from populator.knowledge.store import Store
from populator.knowledge.verdicts import with_verdicts
from populator.knowledge.writing import write_meta
from populator.ontology.limits import check_searchable
from populator.ontology.model import Ontology
from populator.search.cache import default_cache_dir
from populator.search.engine import Query, Searcher
from populator.search.registry import canonical
from populator.search.session import Session, open_session

_log = logging.getLogger(__name__)

MethodFactory = Callable[[Ontology, Searcher, Settings], Method]


@dataclass(frozen=True)
class RunOptions:
    task: str = "task"
    """What messages call the task."""
    search: str = "wordnet"
    settings: Settings = field(default_factory=Settings)
    budget: int | None = None
    rounds: int | None = None
    cache: Path | None = None
    offline: bool = False
    overwrite: bool = False
    counts: str | None = None
    concurrency: int | None = None

    def __post_init__(self) -> None:
        for name, least in (("budget", 0), ("rounds", 0), ("concurrency", 1)):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Integral) and int(value) >= least):
                raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}.")


def build_method(ontology: Ontology, searcher: Searcher, settings: Settings) -> Method:
    """Only the chosen method is imported."""
    package = import_module(f"populator.bootstrap.{settings.method}")
    factory: MethodFactory = getattr(package, f"{settings.method.title()}Method")
    return factory(ontology, searcher, settings)


@collecting_rarely()
def run_task(
    ontology: Ontology,
    out: Path,
    options: RunOptions,
    progress: Callable[[Progress], None] | None = None,
    make_method: MethodFactory = build_method,
) -> None:
    """Start a run in `out`, or resume or continue the one that is there. A finished one is left alone."""
    check_searchable(ontology, options.task)
    stored, log, curation = _read_earlier_work(out, options.overwrite)
    with open_session(
        options.search,
        cache_dir=options.cache,
        budget=options.budget,
        offline=options.offline,
        paid=chain.from_iterable(log),
        counts=options.counts,
        concurrency=options.concurrency,
    ) as session:
        run = _describe(ontology, options, session, curation.digest)
        if stored:
            check_same_run(out, stored, run)
            if not has_work_left(stored, run):
                _log.info("%s is finished. A larger limit or new verdicts would continue it.", out)
                return
            run = replace(run, fetched=stored.fetched)
        _announce(session, len(log))
        for name in options.settings.without_effect():
            _log.warning("The setting '%s' has no effect on the %s method.", name, options.settings.method)
        loop = Loop(session, run, log, progress)
        # Built first, so that a fault in the task's gazetteers or patterns leaves the earlier run whole.
        method = make_method(with_verdicts(ontology, curation.verdicts), loop.searcher, options.settings)
        curation.inform(method, ontology)
        with Store(out, create=True) as store:
            opening = replace(stored, writer=run.writer) if stored else run
            with transaction(store.connection):
                journal = Journal(store, ontology, opening, afresh=stored is None)
                write_meta(store, "task", ontology)
            loop.run(method, store, journal)


def _read_earlier_work(out: Path, overwrite: bool) -> tuple[RunRecord | None, list[list[Query]], Curation]:
    if out.is_dir():
        raise InputError("is a folder. Name the knowledge base's file, such as runs/task.db.", out)
    if not out.exists():
        return None, [], Curation()
    with Store(out, create=True) as store:
        store.hold_still()
        curation = Curation.read(store)
        return (None, [], curation) if overwrite else (store.run(), store.request_log(), curation)


def _describe(ontology: Ontology, options: RunOptions, session: Session, verdict_digest: str) -> RunRecord:
    engines = {"search": options.search, "counts": options.counts}
    places = {option: canonical(engine) for option, engine in engines.items() if engine}
    files = {name: path.resolve() for name, path in options.settings if isinstance(path, Path)}
    return RunRecord(
        task=options.task,
        task_digest=task_digest(ontology, options.settings),
        engine=options.search,
        engine_description=session.description,
        engine_fingerprint=session.fingerprint,
        method=options.settings.method,
        settings=options.settings.model_copy(update=files).model_dump(mode="json", exclude_defaults=True),
        version=version("populator"),
        budget=session.budget,
        round_limit=options.rounds,
        verdict_digest=verdict_digest,
        places=places | {"cache": str((options.cache or default_cache_dir()).resolve())},
        writer=uuid.uuid4().hex,
    )


def _announce(session: Session, logged_rounds: int) -> None:
    for notice in session.notices:
        _log.info("%s", notice)
    if logged_rounds:
        _log.info("Going on from round %d.", logged_rounds)
        if not session.capabilities.may_store_replies:
            _log.warning(
                "This engine's replies are not kept, so %d requests are sent again.", session.requests
            )
