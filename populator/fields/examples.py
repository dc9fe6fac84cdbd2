"""What a table shows about each of its columns."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from populator.fields import dates
from populator.fields.records import Labels, Record
from populator.fields.words import Words
from populator.learning.arrays import Floats

Row = Mapping[str, str]

_DATES_RESPELLED, _LEAST_WEIGHT = 50, 0.3


class Value(NamedTuple):
    text: str
    label: int
    cells: float
    """How many cells hold it."""


class Cells(NamedTuple):
    """Values as words, with each word's label and the number of cells that it stands for."""

    words: Words
    labels: Labels
    counts: Floats

    @classmethod
    def of(cls, values: Sequence[Value], *, marks: bool = False) -> "Cells":
        words = Words([value.text for value in values], marks=marks)
        labels = np.array([value.label for value in values])
        counts = np.array([value.cells for value in values], float)
        return cls(words, labels[words.text_of], counts[words.text_of])


class Examples:
    """The rows of a table and any corrected records. The labels are the columns that hold a word."""

    def __init__(self, header: Sequence[str], rows: Sequence[Row], corrected: Sequence[Record] = ()) -> None:
        self.corrected = corrected
        self.rows = [*rows, *(record.values() for record in corrected)]
        self.columns = [
            name for name in header if any(Words([row[name]]) for row in self.rows if row.get(name))
        ]
        self.is_filled = np.array([[bool(row.get(name)) for name in self.columns] for row in self.rows])

    @cached_property
    def values(self) -> list[Value]:
        """Each distinct value once."""
        cells = Counter(
            (row.get(name), label) for row in self.rows for label, name in enumerate(self.columns)
        )
        return [Value(text, label, count) for (text, label), count in cells.items() if text]

    def respelled(self) -> Iterator[Value]:
        """The values, and some of the dates among them in every other spelling too."""
        yield from self.values
        dated: dict[int, list[tuple[date, float]]] = {}
        for text, label, cells in self.values:
            if days := dates.readings(text):
                dated.setdefault(label, []).append((min(days), cells))
        for label, found in dated.items():
            chosen = sorted(found)[:: ceil(len(found) / _DATES_RESPELLED)]
            # Together they weigh as much as the table's own spelling, but each enough to be remembered.
            share = sum(cells for _, cells in found) / len(chosen)
            for day, _ in chosen:
                others = dates.spellings(day)
                yield from (Value(text, label, max(share / len(others), _LEAST_WEIGHT)) for text in others)
