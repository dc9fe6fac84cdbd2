"""An engine as a run uses it: cached, budgeted and asked in batches."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from populator.errors import SearchError
from populator.search.cache import ReplyCache, default_cache_dir
from populator.search.engine import Query, Reply, SearchEngine
from populator.search.registry import open_engine


class Session:
    def __init__(
        self,
        engine: SearchEngine,
        cache: ReplyCache,
        budget: int | None,
        offline: bool,
        paid: Iterable[Query],
    ) -> None:
        self.capabilities = engine.capabilities
        self.fingerprint = engine.fingerprint
        self.description = engine.description
        self.budget = budget
        self.notices: list[str] = []
        self.exhausted = False
        self.fetched = 0
        self._engine = engine
        self._cache = cache
        self._offline = offline
        self._paid = set(paid)
        self._asked: dict[Query, None] = {}

    @property
    def requests(self) -> int:
        return len(self._paid)

    def ask(self, queries: list[Query]) -> dict[Query, Reply]:
        replies, fresh = {}, []
        for query in dict.fromkeys(queries):
            if query not in self._paid and self.budget is not None and self.requests >= self.budget:
                self.exhausted = True
                continue
            reply = self._cache.get(self.fingerprint, query)
            if reply is None:
                if self._offline:
                    raise SearchError(f"The cache has no reply for {query.phrases}.")
                reply = self._engine.search(query)
                fresh.append((query, reply))
            self._paid.add(query)
            self._asked[query] = None
            replies[query] = reply
        self.fetched += len(fresh)
        self._cache.put(self.fingerprint, fresh)
        return replies

    def take_asked(self) -> list[Query]:
        asked, self._asked = list(self._asked), {}
        return asked

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cache.close()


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
    cache_dir = cache_dir or default_cache_dir()
    return Session(open_engine(spec, cache_dir), ReplyCache(cache_dir), budget, offline, paid)
