"""An engine as a run uses it: cached, budgeted and asked in batches."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Self

from populator.errors import InputError
from populator.search.cache import ReplyCache, default_cache_dir
from populator.search.engine import Query, Reply
from populator.search.fetching import Fetcher, engine_for

MAX_CONCURRENCY = 64


class Session:
    """A `Searcher`. What it answers depends on the queries and the budget, never on cache or concurrency."""

    def __init__(
        self, pages: Fetcher, counts: Fetcher | None, budget: int | None, paid: Iterable[Query] = ()
    ) -> None:
        self._pages = pages
        self._counts = counts
        self._fetchers = [pages, counts] if counts else [pages]
        self._paid = set(paid)
        self._answered: set[Query] = set()
        self._recent: dict[Query, None] = {}
        self.resources = ExitStack()
        """What is closed with the session."""
        self.exhausted = False

        engines = [fetcher.engine for fetcher in self._fetchers]
        self.fingerprint = " + ".join(engine.fingerprint for engine in engines)
        self.description = ", with counts from ".join(engine.description for engine in engines)
        self.capabilities = pages.engine.capabilities
        if counts:
            self.capabilities = replace(self.capabilities, counts=True)
        self.budget = self.capabilities.default_budget if budget is None else budget
        self.notices = [f"Searching {self.description.rstrip('.')}."]
        """What to tell the user before the first request."""
        if self.capabilities.notice:
            self.notices.append(self.capabilities.notice)
        if self.capabilities.default_budget is not None:
            self.notices.append(f"The budget is {self.budget:,} requests; --budget changes it.")

    @property
    def requests(self) -> int:
        """Distinct queries answered, cached or not, including those paid for before."""
        return len(self._paid)

    @property
    def fetched(self) -> int:
        """Queries that an engine answered, rather than the cache."""
        return sum(fetcher.fetched for fetcher in self._fetchers)

    def ask(self, queries: list[Query]) -> dict[Query, Reply]:
        """Answer the queries in order, leaving out those that the budget does not cover."""
        covered = self._within_budget(queries)
        if self._counts:
            replies = self._counts.answer([query for query in covered if query.count_only])
            pages = self._pages.answer([query for query in covered if not query.count_only])
            # Each engine counts another thing in another corpus, so only one may give counts.
            replies |= {query: reply._replace(count=None) for query, reply in pages.items()}
        else:
            replies = self._pages.answer(covered)
        self._paid.update(covered)
        self._answered.update(covered)
        self._recent |= dict.fromkeys(covered)
        return {query: self._unless_repeated(query, replies[query]) for query in covered}

    def take_asked(self) -> list[Query]:
        """Return each query answered since the last call, in order."""
        asked, self._recent = list(self._recent), {}
        return asked

    def close(self) -> None:
        self.resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _within_budget(self, queries: list[Query]) -> list[Query]:
        distinct = list(dict.fromkeys(queries))
        if self.budget is None:
            return distinct
        unpaid = [query for query in distinct if query not in self._paid]
        refused = set(unpaid[max(0, self.budget - self.requests) :])
        self.exhausted = self.exhausted or bool(refused)
        return [query for query in distinct if query not in refused]

    def _unless_repeated(self, query: Query, reply: Reply) -> Reply:
        """End the paging of a service that goes on serving its last page."""
        if query.page == 0 or (before := query._replace(page=query.page - 1)) not in self._answered:
            return reply
        previous = self._pages.cached(before)
        if previous and set(reply.snippets) <= set(previous.snippets):
            return Reply(count=reply.count)
        return reply


def open_session(
    spec: str,
    *,
    cache_dir: Path | None = None,
    budget: int | None = None,
    offline: bool = False,
    paid: Iterable[Query] = (),
    counts: str | None = None,
    concurrency: int | None = None,
) -> Session:
    """Open an engine for a run.

    `paid` holds the queries that an earlier part of the run asked, and `counts` names a second engine to take
    all hit counts from.
    """
    if concurrency is not None and not 1 <= concurrency <= MAX_CONCURRENCY:
        raise InputError(f"The concurrency must be from 1 to {MAX_CONCURRENCY}.")
    folder = Path(cache_dir or default_cache_dir())
    with ExitStack() as resources:
        cache = resources.enter_context(closing(ReplyCache(folder)))

        def fetcher(name: str) -> Fetcher:
            engine = engine_for(name, folder, cache, offline)
            return resources.enter_context(closing(Fetcher(engine, cache, concurrency)))

        pages, counter = fetcher(spec), fetcher(counts) if counts else None
        if counter and not counter.engine.capabilities.counts:
            raise InputError(f"There are no hit counts from {counter.engine.description}. Try infinigram.")
        session = Session(pages, counter, budget, paid)
        session.resources = resources.pop_all()
    return session
