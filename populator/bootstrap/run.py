"""The run loop: drives a method round by round and commits each round to the knowledge base."""

import logging
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from importlib.metadata import version
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from populator.bootstrap.continuation import check_same_run, has_work_left, task_digest, verdict_digest
from populator.bootstrap.method import Anchored, Method
from populator.bootstrap.progress import Progress, WatchedSearcher
from populator.bootstrap.settings import Settings
from populator.collector import collecting_rarely
from populator.errors import InputError
from populator.knowledge.database import transaction
from populator.knowledge.journal import Journal
from populator.knowledge.records import Candidate
from populator.knowledge.rows import SEARCH, RunRecord, Verdict
from populator.knowledge.store import Store
from populator.knowledge.verdicts import with_verdicts
from populator.knowledge.writing import replace_patterns, write_meta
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
            if value is not None and not (isinstance(value, int) and value >= least):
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
        loop = _Loop(session, run, log, progress)
        # Built first, so that a fault in the task's gazetteers or patterns leaves the earlier run whole.
        method = make_method(with_verdicts(ontology, curation.verdicts), loop.searcher, options.settings)
        curation.inform(method, ontology)
        with Store(out, create=True) as store:
            opening = replace(stored, writer=run.writer) if stored else run
            with transaction(store.connection):
                journal = Journal(store, ontology, opening, afresh=stored is None)
                write_meta(store, "task", ontology)
            loop.run(method, store, journal)


class _Loop:
    def __init__(
        self,
        session: Session,
        run: RunRecord,
        log: list[list[Query]],
        progress: Callable[[Progress], None] | None,
    ) -> None:
        self.searcher = WatchedSearcher(session, self._report)
        self._session = session
        self._run = run
        self._log = log
        self._progress = progress
        self._round = 0
        self._accepted = 0

    def run(self, method: Method, store: Store, journal: Journal) -> None:
        self._accepted = journal.accepted
        if self._run.round_limit == 0 and not self._log:
            with journal.commit(self._state(method, ("rounds", "only the seeds were asked for"))):
                return
        # Rounds that are repeated may ask more than before, given new verdicts or a larger budget.
        amended: dict[int, list[Query]] = {}
        for self._round in count(1):
            earlier = self._log[self._round - 1] if self._round <= len(self._log) else []
            reason = method.run_round(earlier)
            asked = list(dict.fromkeys([*self._session.take_asked(), *earlier]))
            if self._round < len(self._log):
                if len(asked) > len(earlier):
                    amended[self._round] = asked
                continue
            stop = self._stop(reason)
            with journal.commit(self._state(method, stop)):
                gained = journal.write_candidates(
                    self._round, method.candidates(), method.grounds, in_full=stop is not None
                )
                replace_patterns(store, SEARCH, method.patterns())
                journal.log_round(self._round, asked, self._session.requests)
                while amended:
                    journal.amend_round(*amended.popitem())
            self._accepted = journal.accepted
            self._report(tuple(gained))
            if stop:
                return

    def _stop(self, reason: str | None) -> tuple[str, str] | None:
        """Return what ends the run after this round, and why."""
        if self._session.exhausted:
            return "budget", f"the budget of {self._run.budget:,} requests is spent"
        if reason is not None:
            return "method", reason
        if self._run.round_limit is not None and self._round >= self._run.round_limit:
            return "rounds", f"it reached the limit of rounds, {self._run.round_limit}"
        return None

    def _state(self, method: Method, stop: tuple[str, str] | None) -> RunRecord:
        return replace(
            self._run,
            requests=self._session.requests,
            fetched=self._run.fetched + self._session.fetched,
            stopped_by=stop[0] if stop else None,
            stop_reason=stop[1] if stop else "",
            unseen_seeds=method.unseen_seeds(),
        )

    def _report(self, gained: tuple[Candidate, ...] | None = None) -> None:
        if self._progress:
            replaying = gained is None and self._round <= len(self._log)
            requests = self._session.requests
            self._progress(
                Progress(self._round, requests, self._run.budget, self._accepted, replaying, gained)
            )


class _Curation(NamedTuple):
    verdicts: list[Verdict]
    switched_off: dict[str, list[str]]
    digest: str

    def inform(self, method: Method, task: Ontology) -> None:
        """Tell a method what its ontology cannot say."""
        if self.switched_off:
            method.switch_off(self.switched_off)
        if self.verdicts and isinstance(method, Anchored):
            method.anchor_to(
                with_verdicts(task, [verdict for verdict in self.verdicts if not verdict.correct])
            )


def _read_earlier_work(out: Path, overwrite: bool) -> tuple[RunRecord | None, list[list[Query]], _Curation]:
    if out.is_dir():
        raise InputError("is a folder. Name the knowledge base's file, such as runs/task.db.", out)
    if not out.exists():
        return None, [], _Curation([], {}, verdict_digest(None))
    with Store(out, create=True) as store:
        store.hold_still()
        curation = _Curation(store.verdicts(), store.switched_off(), verdict_digest(store))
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
    _log.info("Searching %s.", session.description.rstrip("."))
    for notice in session.notices:
        _log.info("%s", notice)
    if logged_rounds:
        _log.info("Going on from round %d.", logged_rounds)
        if not session.capabilities.may_store_replies:
            _log.warning(
                "This engine's replies are not kept, so %d requests are sent again.", session.requests
            )
