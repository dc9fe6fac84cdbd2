"""Driving a method round by round, and committing each round to the knowledge base."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from populator.bootstrap.method import Method
from populator.bootstrap.progress import Progress
from populator.knowledge.journal import Journal
from populator.knowledge.records import Candidate
from populator.knowledge.rows import SEARCH, RunRecord
from populator.knowledge.store import Store
from populator.knowledge.writing import replace_patterns
from populator.search.engine import Capabilities, Query, Reply, Searcher
from populator.search.session import Session


class Loop:
    def __init__(
        self,
        session: Session,
        run: RunRecord,
        log: list[list[Query]],
        progress: Callable[[Progress], None] | None,
    ) -> None:
        self.searcher = _WatchedSearcher(session, self._report)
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


class _WatchedSearcher:
    """Calls back after each batch."""

    def __init__(self, searcher: Searcher, after_batch: Callable[[], None]) -> None:
        self._searcher = searcher
        self._after_batch = after_batch

    @property
    def capabilities(self) -> Capabilities:
        return self._searcher.capabilities

    @property
    def exhausted(self) -> bool:
        return self._searcher.exhausted

    def ask(self, queries: list[Query]) -> dict[Query, Reply]:
        replies = self._searcher.ask(queries)
        self._after_batch()
        return replies
