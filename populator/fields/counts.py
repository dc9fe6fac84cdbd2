"""Smoothed counts of what follows what, for all labels at once."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from populator.fields.words import Keys, joined
from populator.learning.arrays import Floats, Ints, spread

_DISCOUNT = np.float32(0.8)
"""How much of each count is set aside for what has not been seen."""
_PRIOR = 1.0


class Groups(NamedTuple):
    keys: Keys
    """Distinct and sorted."""
    members: Ints
    """For each item, where its key is."""

    @classmethod
    def of(cls, keys: Keys) -> "Groups":
        return cls(*np.unique(keys, return_inverse=True))

    def add_up(self, rows: csr_array) -> csr_array:
        """Turn a row for each item into a row for each key."""
        groups = np.repeat(self.members, np.diff(rows.indptr))
        return csr_array((rows.data, (groups, rows.indices)), (len(self.keys), rows.shape[1]))


class Counts(NamedTuple):
    """A row for each key, and a column for each label."""

    keys: Keys
    rows: csr_array

    @classmethod
    def of(cls, keys: Keys, rows: csr_array) -> "Counts":
        """Keep the rows that hold something. The keys are distinct and sorted."""
        filled = np.diff(rows.indptr) > 0
        ends = np.append(0, rows.indptr[1:][filled])
        return cls(keys[filled], csr_array((rows.data, rows.indices, ends), (len(ends) - 1, rows.shape[1])))

    @classmethod
    def by(cls, groups: Groups, shares: csr_array) -> "Counts":
        """`shares` says how much of each item belongs to each label."""
        return cls.of(groups.keys, groups.add_up(shares))


def look_up(sources: Iterable[Counts], keys: Keys, width: int) -> Floats:
    """For each key, the sum of its rows in all sources."""
    totals = np.zeros((len(keys), width), np.float32)
    for known, rows in sources:
        if len(known):
            places = np.minimum(known.searchsorted(keys), len(known) - 1)
            found = np.flatnonzero(known[places] == keys)
            # Scipy would check and copy more than these few cells are worth.
            cells, owners = spread(rows.indptr[places[found]], rows.indptr[places[found] + 1])
            totals[found[owners], rows.indices[cells]] += rows.data[cells]
    return totals


def one_hot(labels: Ints, weights: NDArray[np.generic], width: int) -> csr_array:
    """Shares that give each item's whole weight to one label."""
    items = np.flatnonzero(weights)
    return csr_array((weights[items].astype(np.float32), (items, labels[items])), (len(labels), width))


class Events:
    """For each word, an outcome and the context in which it came about."""

    def __init__(self, outcome: Keys, *context: Keys) -> None:
        contexts = joined(np.zeros_like(outcome), *context)
        self.pairs = Groups.of(joined(contexts, outcome))
        context_of_pair = np.zeros_like(self.pairs.keys)
        context_of_pair[self.pairs.members] = contexts
        self.contexts = Groups.of(context_of_pair)

    def tally(self, name: str, shares: csr_array) -> dict[str, Counts]:
        """Count each pair less a discount, and beside each context's total the sum of its discounts."""
        counts = self.pairs.add_up(shares)
        kept, discounts = counts.copy(), counts.copy()
        discounts.data = np.minimum(counts.data, 1) * _DISCOUNT
        kept.data -= discounts.data
        return {
            name: Counts.of(self.pairs.keys, kept),
            f"{name} contexts": Counts.by(
                self.contexts, csr_array(hstack([counts, discounts], format="csr"))
            ),
        }


Tally = dict[str, Counts]
"""All that was counted in one source, by name."""


class Estimate:
    """The probability of each event under each label, by interpolated absolute discounting."""

    def __init__(self, events: Events, name: str, tallies: Iterable[Tally], labels: int) -> None:
        tallies = [tally for tally in tallies if name in tally]
        self._kept = look_up((tally[name] for tally in tallies), events.pairs.keys, labels)
        contexts = look_up((tally[f"{name} contexts"] for tally in tallies), events.contexts.keys, 2 * labels)
        self._total, self._reserved = np.hsplit(contexts + _PRIOR, 2)
        self._pair, self._context = events.pairs.members, events.contexts.members

    def over(self, backoff: Floats) -> Floats:
        """Share out what was set aside as `backoff` does."""
        return self._mixed(self._kept, self._total, self._reserved, backoff)

    def pooled(self, backoff: float | Floats) -> Floats:
        """The same for all labels together, as one column."""
        kept, total, reserved = (
            part @ np.ones((part.shape[1], 1), np.float32)
            for part in (self._kept, self._total, self._reserved)
        )
        return self._mixed(kept, total, reserved, backoff)

    def _mixed(self, kept: Floats, total: Floats, reserved: Floats, backoff: float | Floats) -> Floats:
        chances = (reserved / total).take(self._context[self._pair], axis=0)
        chances *= backoff
        chances += (kept / total.take(self._context, axis=0)).take(self._pair, axis=0)
        return chances
