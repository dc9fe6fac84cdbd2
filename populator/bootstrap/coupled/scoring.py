"""From signals to a probability.

Every signal is measured against the run's own accepted facts, so one set of weights serves any task.
`benchmarks/population/fit.py` fits them.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from populator.knowledge.records import Evidence, Grounds
from populator.learning.arrays import Floats, Ints, Mask

WEIGHTS = Path(__file__).with_name("weights")
_SIGNALS_SHOWN = 10
_ROWS_AT_ONCE = 2048

Signals = dict[str, Floats | float]
"""A column of values for each name. One that is the same for all candidates may be a single number."""


class Scorer:
    """A logistic model with one layer of rectified units beside it, which lets signals qualify each other."""

    def __init__(self, stored: dict[str, Any]) -> None:
        """Each signal has its usual value, its direct weight and a weight for each unit."""
        self._names: list[str] = list(stored["signals"])
        table = np.array(list(stored["signals"].values()), np.float32)
        self._usual, self._weights = table[:, 0], table[:, 1:]
        self._at_usual = np.array(stored["at the usual values"], np.float32)
        self._units = np.array(stored["units"], np.float32)

    def probability(self, signals: Signals, is_open: Mask) -> Floats:
        """Return each candidate's probability, and 0 for those that are not open."""
        probability = np.zeros(len(is_open))
        for rows, table in self._tables(signals, np.flatnonzero(is_open)):
            sums = (table - self._usual) @ self._weights + self._at_usual
            probability[rows] = expit((sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self._units).astype(float))
        return probability

    def reasons(self, signals: Signals, candidates: Ints) -> "Reasons":
        """Share out the log-odds among the signals, by what each adds on the way from its usual value."""
        start, parts = self._at_usual[1:], []
        for _, table in self._tables(signals, candidates):
            change = table - self._usual
            moved = change @ self._weights[:, 1:]
            slopes = (np.maximum(start + moved, 0) - np.maximum(start, 0)) / np.where(moved, moved, 1)
            added = change * (self._weights[:, 0] + (slopes * self._units) @ self._weights[:, 1:].T)
            shown = np.argsort(-abs(added), axis=1)[:, :_SIGNALS_SHOWN]
            values, weights = (np.take_along_axis(one, shown, 1).astype(float) for one in (table, added))
            rest = added.sum(axis=1) - weights.sum(axis=1)
            parts.append((shown, values.round(3), weights.round(2), rest.round(2)))
        prior = round(float(self._at_usual[0] + np.maximum(start, 0) @ self._units), 2)
        places = {candidate: place for place, candidate in enumerate(candidates.tolist())}
        return Reasons(self._names, prior, places, *map(np.concatenate, zip(*parts, strict=True)))

    def _tables(self, signals: Signals, candidates: Ints) -> Iterator[tuple[Ints, Floats]]:
        """Yield some candidates at a time, with their signals. A missing one has its usual value."""
        for start in range(0, len(candidates), _ROWS_AT_ONCE):
            rows = candidates[start : start + _ROWS_AT_ONCE]
            table = np.empty((len(self._names), len(rows)), np.float32)
            for line, name, usual in zip(table, self._names, self._usual, strict=True):
                values = signals.get(name, usual)
                line[:] = values[rows] if isinstance(values, np.ndarray) else values
            yield rows, table.T


class Reasons(NamedTuple):
    """For each candidate, the signals that weigh most."""

    names: list[str]
    prior: float
    places: dict[int, int]
    shown: Ints
    values: Floats
    weights: Floats
    rest: Floats

    def grounds(self, candidate: int, counts: dict[str, float], evidence: Sequence[Evidence]) -> Grounds:
        place = self.places[candidate]
        names = [self.names[signal] for signal in self.shown[place].tolist()]
        values, weights = (
            dict(zip(names, one[place].tolist(), strict=True)) for one in (self.values, self.weights)
        )
        weights |= {"other signals": self.rest.item(place), "prior": self.prior}
        return Grounds(counts | values, weights, tuple(evidence))


@cache
def scorer(model: str) -> Scorer:
    return Scorer(json.loads((WEIGHTS / f"{model}.json").read_text(encoding="utf-8")))
