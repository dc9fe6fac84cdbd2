"""What a run reports while it works."""

from collections.abc import Callable
from dataclasses import dataclass

from populator.knowledge.records import Candidate
from populator.search.engine import Capabilities, Query, Reply, Searcher


@dataclass(frozen=True)
class Progress:
    """Sent after each batch of requests, and after each commit."""

    round: int
    requests: int
    budget: int | None
    accepted: int
    """Facts accepted at the last commit, seeds apart."""
    replaying: bool = False
    """Whether the round is being repeated from the cache, to resume."""
    gained: tuple[Candidate, ...] | None = None
    """What the round accepted, once it is committed."""


class WatchedSearcher:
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
