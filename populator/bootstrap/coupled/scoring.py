"""From signals to a probability.

Every signal is measured against the run's own accepted facts, so one set of weights serves any task.
`benchmarks/population/fit.py` fits them.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from populator.bootstrap.coupled.arrays import Floats
from populator.errors import InputError, unknown_name
from populator.knowledge.records import Evidence, Grounds

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
STEPS = 3

PARTS = {
    "lists": "who a name is listed with",
    "kinds": "rival classes found in the text",
    "contexts": "the words around a name",
    "spelling": "the words and letters of a name",
    "checks": "a search for each candidate, and hit counts",
    "boundaries": "names with words like 'of' inside",
    "aliases": "merging the spellings of one thing",
    "titles": "a page's title as an argument",
    "gaps": "patterns with gaps",
    "keywords": "the relation's name and labels",
    "synonyms": "other forms and synonyms of those words",
    "types": "argument types",
    "competition": "rival values under functional relations",
    "factuality": "ignoring what is denied, planned or past",
    "growth": "learning from found facts as well as from the seeds",
}
"""What `--set without=...` can switch off."""

Signals = dict[str, Floats]


def check_parts(names: Sequence[str]) -> frozenset[str]:
    for name in names:
        if name not in PARTS:
            raise InputError(unknown_name("part of the method", name, PARTS))
    return frozenset(names)


class Scorer:
    """A logistic model over named signals, with its own weights for each step."""

    def __init__(self, model: str) -> None:
        self.steps: list[dict[str, float]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[model]
        self._weights = self.steps[0]

    def probability(self, signals: Signals, step: int) -> Floats:
        self._weights = self.steps[step]
        total = sum(self._weights.get(name, 0.0) * values for name, values in signals.items())
        return np.asarray(expit(total + self._weights["prior"]))

    def grounds(
        self, signals: Signals, row: int, counts: dict[str, float], evidence: Sequence[Evidence]
    ) -> Grounds:
        values = {name: float(column[row]) for name, column in signals.items() if column[row]}
        weights = {name: round(self._weights.get(name, 0.0) * value, 2) for name, value in values.items()}
        scores = counts | {name: round(value, 3) for name, value in values.items()}
        return Grounds(scores, weights | {"prior": self._weights["prior"]}, tuple(evidence))
