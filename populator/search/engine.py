"""What a search engine is: one method, and a statement of what it can do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

MAX_PAGE_SIZE = 100


class Query(NamedTuple):
    """One request. Every phrase is literal text, and all of them must match."""

    phrases: tuple[str, ...]
    page: int = 0
    count_only: bool = False


class Snippet(NamedTuple):
    """Plain text around a match. "…" marks a place where the engine cut it."""

    text: str
    title: str = ""
    url: str = ""


class Reply(NamedTuple):
    snippets: tuple[Snippet, ...] = ()
    count: int | None = None  # type: ignore[assignment]  # hides tuple.count
    """The number of hits, or None if the engine does not say."""
    more: bool = False
    """Whether a further page may hold more snippets."""


@dataclass(frozen=True)
class Capabilities:
    counts: bool = True
    exact_phrases: bool = True
    may_store_replies: bool = True
    page_size: int = MAX_PAGE_SIZE
    concurrency: int = 1
    """How many calls may be under way at once, unless the user says otherwise."""
    batch_size: int = 1
    """How many queries are answered, and then cached, in one go."""
    default_budget: int | None = None
    notice: str = ""
    """What the user should know before a run starts."""


class SearchEngine(Protocol):
    @property
    def capabilities(self) -> Capabilities: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever the same query could get another reply. The cache is keyed by it."""

    @property
    def description(self) -> str:
        """What is being searched, in words for the user."""

    def search(self, query: Query) -> Reply: ...


@runtime_checkable
class AnswersBatches(Protocol):
    """An engine that can answer several queries in one call."""

    def search_many(self, queries: Sequence[Query]) -> list[Reply]: ...


@runtime_checkable
class HoldsConnections(Protocol):
    def close(self) -> None: ...


class Searcher(Protocol):
    """An engine as a method sees it: cached, budgeted and asked in batches."""

    @property
    def capabilities(self) -> Capabilities: ...

    @property
    def exhausted(self) -> bool:
        """Whether the budget has refused a query."""

    def ask(self, queries: list[Query]) -> dict[Query, Reply]:
        """Answer the queries in order, leaving out those that the budget does not cover."""
