"""Grouping operations on NumPy arrays. Millions of rows are too many for Python loops."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Return every position in every range, and the index of the range that it belongs to."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners], owners


def distinct(values: Ints) -> Ints:
    """Return what `np.unique` does. It hashes, which is many times slower than sorting."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def matching(sorted_keys: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Return the two indices of every pair of equal keys."""
    return spread(np.searchsorted(sorted_keys, keys), np.searchsorted(sorted_keys, keys, "right"))


def sum_by(groups: Ints, values: Floats | Ints | Mask, size: int) -> Floats:
    return np.bincount(groups, weights=values, minlength=size).astype(float, copy=False)


def sum_of_others(groups: Ints, values: Floats) -> Floats:
    """Return for each value, none of them negative, the sum of the others in its group."""
    return np.maximum(np.bincount(groups, values)[groups] - values, 0)


def max_by(groups: Ints, values: Floats, size: int) -> Floats:
    """Return the largest value in each group, and 0 for an empty one."""
    largest = np.zeros(size)
    np.maximum.at(largest, groups, values)
    return largest


def max_of_others(groups: Ints, values: Floats, size: int) -> Floats:
    """Return for each value the largest of the others in its group."""
    largest = max_by(groups, values, size)[groups]
    is_sole_best = (values == largest) & (sum_by(groups, values == largest, size) == 1)[groups]
    return np.where(is_sole_best, max_by(groups, values * ~is_sole_best, size)[groups], largest)


def first_by(groups: Ints, values: Ints, size: int) -> Ints:
    """Return the smallest value in each group, and -1 for an empty one."""
    none = np.iinfo(np.int64).max
    smallest = np.full(size, none)
    np.minimum.at(smallest, groups, values.astype(np.int64))
    return np.where(smallest == none, -1, smallest)


def pack(high: Ints, low: Ints) -> Ints:
    """Combine two columns of numbers below 2**31 into one sortable key."""
    return high.astype(np.int64) << 32 | low


def unpack(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


def look_up(sorted_keys: Ints, keys: Ints) -> Ints:
    """Return the index of each key among the sorted keys, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    places = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == keys, places, -1)


def strongest(values: Floats, floor: float, limit: int) -> Ints:
    """Return the indices of at most `limit` values that reach the floor, largest first."""
    eligible = np.flatnonzero(values >= floor)
    return eligible[np.argsort(-values[eligible], kind="stable")[:limit]]


def weighted_median(values: Floats, weights: Floats) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def padded(values: Floats, size: int) -> Floats:
    """Extend with zeros: the number of terms grows from round to round."""
    return np.pad(values, (0, size - len(values)))
