"""What terms have in common with the members of a class, by any kind of feature."""

import numpy as np
from scipy import sparse

from populator.learning.arrays import Floats, Ints, Mask, spread, sum_by, weighted_median

_HASHED_FEATURES = 1 << 20
_SMOOTHING = 0.15


class Profiles:
    """A term-by-feature table. No term is compared with itself, so members and strangers score alike."""

    def __init__(self, terms: Ints, features: Ints, size: int) -> None:
        columns = features % _HASHED_FEATURES
        # A feature seen once links no two terms.
        shared = np.bincount(columns, minlength=_HASHED_FEATURES) > 1
        kept = shared[columns]
        renumbered = np.cumsum(shared, dtype=np.int32) - 1
        shape = (size, int(renumbered[-1]) + 1)
        entries = (np.ones(kept.sum(), np.float32), (terms[kept], renumbered[columns[kept]]))
        self._table = sparse.coo_array(entries, shape=shape).tocsr()
        self._table.data = 1 + np.log(self._table.data)
        self._holders = np.bincount(self._table.indices, minlength=shape[1])
        self.mass: Floats = np.asarray(self._table.sum(axis=1))
        """How much is known of each term."""
        self._rarity = np.log((np.count_nonzero(self.mass) + 1) / self._holders)
        self._lengths: Floats | None = None

    def affinity(self, members: Floats) -> Floats:
        """Return how much likelier a term's features are to belong to members, as a mean log ratio."""
        rows, owners, columns, values = self._entries(members)
        held = sum_by(columns, members[rows][owners], len(self._holders))
        base = (held.sum() + 1) / (self._holders.sum() + 2)

        def log_ratio(by_members: Floats, holders: Ints) -> Floats:
            return np.asarray(np.log((by_members + _SMOOTHING) / ((holders - 1) * base + _SMOOTHING)))

        total = self._table @ log_ratio(held, self._holders)
        others = np.maximum(held[columns] - members[rows][owners], 0)
        total[rows] = sum_by(owners, values * log_ratio(others, self._holders[columns]), len(rows))
        return np.asarray(total / (self.mass + 1))

    def similarity(self, members: Floats) -> Floats:
        """Return the cosine between each term and the mean member, rare features counting most."""
        if self._lengths is None:
            self._lengths = np.sqrt(self._table.power(2) @ self._rarity**2) + 1e-9
        rows, owners, columns, values = self._entries(members)
        weighted = values * self._rarity[columns] * (members[rows] / self._lengths[rows])[owners]
        centre = sum_by(columns, weighted, len(self._holders))
        products = self._table @ (centre * self._rarity) / self._lengths
        products[rows] -= members[rows] * (self.mass[rows] > 0)
        return np.asarray(np.maximum(products, 0) / np.maximum(members.sum() - members, 0.5))

    def _entries(self, members: Floats) -> tuple[Ints, Ints, Ints, Floats]:
        rows = np.flatnonzero(members)
        places, owners = spread(self._table.indptr[rows], self._table.indptr[rows + 1])
        return rows, owners, self._table.indices[places], self._table.data[places]


def usual(values: Floats | Ints | Mask, members: Floats) -> float:
    """Return the members' mean value."""
    return float(values @ members / max(members.sum(), 1))


def relative(values: Floats, members: Floats, floor: float) -> Floats:
    """Express values as a share of the typical member's, which is taken to be at least `floor`."""
    known = (members > 0) & (values != 0)
    typical = max(weighted_median(values[known], members[known] ** 2), floor) if known.any() else floor
    return np.asarray(np.clip(values / typical, -1.0, 1.3))
