"""Choosing the next requests: those expected to find or settle the most facts."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from populator.learning.arrays import Floats
from populator.search.engine import Capabilities, Query, Reply

_FIRST_TRIALS = 4
_UNTRIED_YIELD = 2.0
_MEMORY = 0.96
_NEXT_PAGE_YIELD = 0.7


class Proposal(NamedTuple):
    query: Query
    family: Hashable
    """Queries made in the same way, such as "a known subject and this keyword", share their record."""
    promise: float
    """The share of its family's yield to expect."""
    settles: float = 0.0
    """How many doubtful facts it should decide, apart from what it discovers."""


class Outcome(NamedTuple):
    request: int
    hits: int | None
    sentences: int
    more: bool


class Planner:
    """Judges each family of queries by its yield: the facts that its requests were the first to support."""

    def __init__(self, capabilities: Capabilities) -> None:
        self.outcomes: dict[Query, Outcome] = {}
        self.engine_counts = capabilities.counts
        self._families: dict[Query, Hashable] = {}
        self._requests: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._open_ended: dict[Query, None] = {}

    def record(self, query: Query, reply: Reply, sentences: int) -> None:
        request = len(self.outcomes)
        self.outcomes[query] = Outcome(request, reply.count, sentences, reply.more)
        self._requests[self._families.get(query)].append(request)
        self._open_ended.pop(query._replace(page=query.page - 1), None)
        if reply.more and sentences:
            self._open_ended[query] = None

    def hit_count(self, query: Query) -> float:
        """Return an answered query's hit count, or NaN if it is unknown."""
        page = self.outcomes[query]
        if page.hits is not None:
            # Some engines report 0 beside a page of results.
            return page.hits or page.sentences
        if not self.engine_counts:
            return math.nan if page.more else page.sentences
        counted = self.outcomes.get(query._replace(count_only=True))
        return math.nan if counted is None or counted.hits is None else counted.hits

    def choose(self, proposals: Iterable[Proposal], credit: Floats, floor: float, limit: int) -> list[Query]:
        """Return the most valuable new queries: at most `limit`, and none expected to yield under `floor`."""
        yields = {family: _recent_yield(credit[requests]) for family, requests in self._requests.items()}
        pages = [
            Proposal(query._replace(page=query.page + 1), "next page", 0.0, expected)
            for query in self._open_ended
            if (expected := _NEXT_PAGE_YIELD * credit[self.outcomes[query].request]) >= floor
        ]
        valued = [
            (value, proposal)
            for proposal in (*proposals, *pages)
            if (value := proposal.promise * yields.get(proposal.family, _UNTRIED_YIELD) + proposal.settles)
            >= floor
            and proposal.query not in self.outcomes
        ]
        valued.sort(key=lambda entry: -entry[0])
        self._families = {}
        taken: Counter[Hashable] = Counter()
        for _, (query, family, _, settles) in valued:
            # A way of asking must prove itself before it takes much of a round.
            is_allowed = settles >= floor or taken[family] < _FIRST_TRIALS + 2 * len(
                self._requests.get(family, ())
            )
            if is_allowed and query not in self._families and len(self._families) < limit:
                taken[family] += 1
                self._families[query] = family
        return list(self._families)


def _recent_yield(credits: Floats) -> float:
    """A mean that favours the latest requests and starts out hopeful."""
    weights = _MEMORY ** np.arange(len(credits))[::-1]
    hope = _UNTRIED_YIELD * _MEMORY ** (2 * len(credits))
    return float((weights @ credits + hope) / (weights.sum() + 1))
