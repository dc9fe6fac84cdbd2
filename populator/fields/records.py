"""A record once it is cut into fields."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from populator.fields.words import Words
from populator.learning.arrays import Floats, Ints

Labels = Ints
"""Each word's column by number. The number after the last column is the remainder."""


class Labelling(NamedTuple):
    labels: Labels
    confidence: Floats | float = 1.0
    """For each run of words with one label, or for all."""


SEPARATOR = "; "
"""Stands between the parts of a column that a record fills in several places."""


class Field(NamedTuple):
    """`source[start:end]` is `text`. A piece of the remainder has no column."""

    column: str | None
    text: str
    start: int
    end: int
    confidence: float = 1.0


class Record(NamedTuple):
    source: str
    fields: tuple[Field, ...]
    """In the order of the text."""
    remainder: tuple[Field, ...] = ()

    @property
    def confidence(self) -> float:
        """That of its least certain part."""
        return min((part.confidence for part in self.fields + self.remainder), default=1.0)

    def values(self) -> dict[str, str]:
        """The text of each column that is filled."""
        parts: dict[str, list[str]] = {}
        for field in self.fields:
            parts.setdefault(str(field.column), []).append(field.text)
        return {column: SEPARATOR.join(texts) for column, texts in parts.items()}


def runs(words: Words, labels: Labels) -> tuple[Labels, Labels]:
    """Where each run of words with one label starts, and where it ends."""
    edges = np.append(np.flatnonzero(words.is_first | (labels != np.roll(labels, 1))), len(words))
    return edges[:-1], edges[1:]


def labels_of(records: Iterable[Record], words: Words, columns: list[str]) -> Labels:
    """Label each word by the field in which it starts."""
    labels = np.full(len(words), len(columns))
    starts = np.array([start for start, _ in words.spans], np.intp)
    for record, (first, stop) in zip(records, pairwise(words.edges), strict=True):
        for field in record.fields:
            inside = first + starts[first:stop].searchsorted([field.start, field.end])
            labels[slice(*inside)] = columns.index(str(field.column))
    return labels
