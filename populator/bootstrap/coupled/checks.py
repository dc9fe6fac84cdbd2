"""The two searches that test a candidate: its name alone, and its name with the class's label."""

from collections.abc import Iterator

import numpy as np

from populator.bootstrap.coupled.scoring import Signals
from populator.bootstrap.coupled.state import Shared
from populator.learning.arrays import Floats, weighted_median
from populator.search.engine import Query

_THRESHOLD_QUANTILE = 0.05
_THRESHOLD_MARGIN = 0.25
_SURE_MEMBER = 0.8


class Checks:
    def __init__(self, shared: Shared, forms: int, label: str) -> None:
        self._shared, self._forms, self._label = shared, forms, label
        self.phrases: dict[int, str] = {}
        self.hits: Floats = np.zeros(0)
        """Per term, the hit count with the label; NaN where unknown."""
        self.count: Floats = np.zeros(0)
        """Likewise for the name alone."""
        self.searched_alone: Floats = np.zeros(0)
        self.searched_with_label: Floats = np.zeros(0)

    def phrase(self, term: int) -> str:
        """The spelling to search for. It never changes, so that no search is made twice."""
        if term not in self.phrases:
            self.phrases[term] = self._shared.reader.terms.spelling(term, self._forms)
        return self.phrases[term]

    def alone(self, term: int) -> Query:
        return Query((self.phrase(term),))

    def with_label(self, term: int) -> Query:
        return Query((self.phrase(term), self._label))

    def collect(self, size: int) -> None:
        """Read off the answers so far."""
        self.hits, self.count = np.full((2, size), np.nan)
        self.searched_alone, self.searched_with_label = np.zeros((2, size))
        planner = self._shared.planner
        for term in self.phrases:
            for query, searched, counts in (
                (self.alone(term), self.searched_alone, self.count),
                (self.with_label(term), self.searched_with_label, self.hits),
            ):
                if query in planner.outcomes:
                    searched[term] = 1
                    counts[term] = planner.hit_count(query)

    def missing_counts(self, term: int) -> Iterator[Query]:
        """Yield a request for each count that did not come with its snippets, if the engine can count."""
        if self._shared.planner.engine_counts:
            if self.searched_alone[term] and np.isnan(self.count[term]):
                yield self.alone(term)._replace(count_only=True)
            if self.searched_with_label[term] and np.isnan(self.hits[term]):
                yield self.with_label(term)._replace(count_only=True)

    def signals(self, members: Floats) -> Signals:
        ratio = _against_members(np.log((self.hits + 0.5) / (self.count + 5)), members)
        members_with_hits = members[self.hits > 0].sum() / (members[self.hits >= 0].sum() + 1)
        return {
            "searched alone": self.searched_alone,
            "searched with label": self.searched_with_label,
            "hit ratio": np.clip(ratio, -3, 0.5),
            "hits against members": np.clip(_against_members(np.log(self.hits + 0.5), members), -4, 2),
            "count against members": np.clip(_against_members(np.log(self.count + 0.5), members), -5, 4),
            "no hits": (self.hits == 0) * members_with_hits,
        }

    def threshold(self, members: Floats) -> float:
        """Return the hits that a candidate needs: well under what all but the rarest members have."""
        known = self.hits[(members > _SURE_MEMBER) & ~np.isnan(self.hits)]
        if len(known) < 1 / _THRESHOLD_QUANTILE:
            return 0.0
        return float(np.floor(_THRESHOLD_MARGIN * np.quantile(known, _THRESHOLD_QUANTILE)))


def _against_members(values: Floats, members: Floats) -> Floats:
    """Subtract the typical member's value; what is unknown becomes 0."""
    known = (members > 0) & ~np.isnan(values)
    if not known.any():
        return np.zeros(len(values))
    return np.nan_to_num(values - weighted_median(values[known], members[known] ** 2))
