"""Columns that look along a passage."""

import numpy as np

from populator.learning.features import Column


def previous_place(marked: Column, groups: Column | None = None) -> Column:
    """For each row, the nearest marked row before it in its group, or -1."""
    places = np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))
    places = np.append(-1, places)[:-1]
    return places if groups is None else np.where(groups[places] == groups, places, -1)


def next_place(marked: Column, groups: Column | None = None) -> Column:
    places = previous_place(marked[::-1], None if groups is None else groups[::-1])[::-1]
    return np.where(places < 0, -1, len(marked) - 1 - places)


def at_places(values: Column, places: Column) -> Column:
    return np.where(places < 0, -1, values[places])


def latest(values: Column, marked: Column, groups: Column | None = None) -> Column:
    """For each row, the value of the nearest marked row before it in its group, or -1."""
    return at_places(values, previous_place(marked, groups))


def next_value(values: Column, marked: Column, groups: Column | None = None) -> Column:
    return at_places(values, next_place(marked, groups))


def rough(counts: Column) -> Column:
    """Keep the sign and small counts, and lump larger ones."""
    return np.asarray(np.sign(counts) * np.digitize(np.abs(counts), [1, 2, 3, 4, 5, 7, 10, 15, 25, 45]))
