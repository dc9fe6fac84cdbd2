"""What is believed of the candidates of one class or relation."""

import numpy as np

from populator.learning.arrays import Floats, Ints, Mask

REPORTED_FROM = 0.03
"""Below this score a name or pair merely occurred, and is no candidate."""
_TRUSTED_FROM = 0.3
_FEWEST_EXEMPLARS = 3


class Belief:
    """One entry for each term, or each pair. Seeds are certain and cannot be rejected."""

    def __init__(self, score: Floats, seeds: Ints, considered: Mask | bool = False) -> None:
        """`considered` marks entries that are candidates however low they score."""
        self._considered = considered
        self.score = score
        """The model's probability."""
        self.score[seeds] = 1
        self.confidence = score.copy()
        """The same after filters and constraints."""
        self.is_seed = np.zeros(len(score), bool)
        self.is_seed[seeds] = True
        self.is_rejected = np.zeros(len(score), bool)
        self._rejections: list[tuple[Mask, str]] = []

    def reject(self, entries: Mask, reason: str, ceiling: Floats | float = 0.0) -> None:
        entries = entries & ~self.is_seed
        self.confidence = np.where(entries, np.minimum(self.confidence, ceiling), self.confidence)
        self.is_rejected |= entries
        self._rejections.append((entries, reason))

    def raise_to(self, implied: Floats) -> None:
        """Believe each entry at least as much as something that implies it, unless it was rejected."""
        self.confidence = np.where(self.is_rejected, self.confidence, np.maximum(self.confidence, implied))

    def sureness(self) -> float:
        """Return by how many the right facts should outnumber the wrong, among those more likely than not."""
        return float(np.maximum(2 * self.confidence - 1, 0).sum())

    def candidates(self) -> Ints:
        return np.flatnonzero((np.maximum(self.score, self.confidence) >= REPORTED_FROM) | self._considered)

    def ranked(self) -> list[int]:
        """Return the candidates, most believed first."""
        candidates = self.candidates()
        order = np.lexsort((-self.confidence[candidates], ~self.is_seed[candidates]))
        return list(candidates[order].tolist())

    def rejection(self, entry: int, min_confidence: float) -> str | None:
        """Return the first pass or constraint that rejected an entry, or None if it is accepted."""
        if self.is_rejected[entry]:
            return next(reason for entries, reason in self._rejections if entries[entry])
        return None if self.confidence.item(entry) >= min_confidence else "confidence"


def exemplars_among(seeds: int, given: int) -> int:
    """Return how many seeds the first step learns from: those of the task, which come first, or a few.

    The rest were confirmed by a curator, mostly because they were doubtful. Every signal is measured against
    the typical member, so as exemplars they would lower the bar for all.
    """
    return min(seeds, max(given, _FEWEST_EXEMPLARS))


def trusted(confidence: Floats) -> Floats:
    """Return the weight with which each fact teaches the next step."""
    return np.where(confidence >= _TRUSTED_FROM, confidence, 0.0)
