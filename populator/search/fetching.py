"""Getting replies from one engine: from the cache if they are there, else several at a time."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from pathlib import Path

from populator.errors import SearchError
from populator.search.cache import KnownEngine, ReplyCache
from populator.search.engine import AnswersBatches, HoldsConnections, Query, Reply, SearchEngine
from populator.search.registry import canonical, is_on_this_machine, open_engine


class Fetcher:
    def __init__(self, engine: SearchEngine, cache: ReplyCache, concurrency: int | None = None) -> None:
        self.engine = engine
        self.fetched = 0
        self._is_private = not engine.capabilities.may_store_replies
        self._cache = ReplyCache(None) if self._is_private else cache
        self._concurrency = concurrency or engine.capabilities.concurrency
        self._pool = ThreadPoolExecutor(self._concurrency, "search")
        self._counter_lock = threading.Lock()

    def cached(self, query: Query) -> Reply | None:
        return self._cache.get(self.engine.fingerprint, query)

    def answer(self, queries: list[Query]) -> dict[Query, Reply]:
        """Answer distinct queries. If one fails, all that had finished are in the cache."""
        replies = {query: reply for query in queries if (reply := self.cached(query)) is not None}
        missing = [query for query in queries if query not in replies]
        size = self.engine.capabilities.batch_size
        batches = [missing[start : start + size] for start in range(0, len(missing), size)]
        if self._concurrency == 1 or len(batches) == 1:
            for batch in batches:
                replies |= self._fetch(batch)
            return replies
        calls = [self._pool.submit(self._fetch, batch) for batch in batches]
        try:
            for call in as_completed(calls):
                replies |= call.result()
        except BaseException as error:
            under_way = [call for call in calls if not call.cancel()]
            # Those may be paid for, so let them reach the cache, unless the user wants to stop now.
            if not isinstance(error, KeyboardInterrupt):
                wait(under_way)
            raise
        return replies

    def close(self) -> None:
        if isinstance(self.engine, HoldsConnections):
            self.engine.close()
        self._pool.shutdown(cancel_futures=True)
        if self._is_private:
            self._cache.close()

    def _fetch(self, batch: list[Query]) -> dict[Query, Reply]:
        engine = self.engine
        if len(batch) > 1 and isinstance(engine, AnswersBatches):
            replies = engine.search_many(batch)
        else:
            replies = [engine.search(query) for query in batch]
        with self._counter_lock:
            self.fetched += len(batch)
        return self._cache.put(engine.fingerprint, zip(batch, replies, strict=True))


class _OfflineEngine:
    """Stands in for an engine, so that only its cached replies are used."""

    def __init__(self, known: KnownEngine) -> None:
        self.fingerprint, self.description, self.capabilities = known

    def search(self, query: Query) -> Reply:
        raise SearchError(
            f"The cache has no reply to {' '.join(map(repr, query.phrases))} from {self.description}. "
            "--offline replays a run with the same task, settings and budget; leave it out to search."
        )


def engine_for(spec: str, cache_dir: Path, cache: ReplyCache, offline: bool) -> SearchEngine:
    """Open an engine. Offline, that takes no network and no key, and the index may be gone."""
    name = canonical(spec)
    if not offline:
        engine = open_engine(spec, cache_dir)
        cache.remember(name, engine)
        return engine
    if is_on_this_machine(name):
        # An index that is still there may have been rebuilt, and then its old replies are stale.
        with suppress(SearchError):
            engine = open_engine(spec, cache_dir)
            return _OfflineEngine(KnownEngine(engine.fingerprint, engine.description, engine.capabilities))
    known = cache.recall(name)
    if known is None:
        raise SearchError(f"The cache in {cache_dir} holds nothing from this engine. Leave out --offline.")
    if not known.capabilities.may_store_replies:
        raise SearchError(f"Replies from {known.description} may not be stored, so --offline cannot work.")
    return _OfflineEngine(known)
