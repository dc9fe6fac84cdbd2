"""From signals to a probability.

Every signal is measured against the run's own accepted facts, so one set of weights serves any task.
`benchmarks/population/fit.py` fits them.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from populator.errors import InputError, unknown_name
from populator.knowledge.records import Evidence, Grounds
from populator.learning.arrays import Floats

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
FAMILIARITY = "familiarity"


def check_parts(names: Sequence[str]) -> frozenset[str]:
    for name in names:
        if name not in PARTS:
            raise InputError(unknown_name("part of the method", name, PARTS))
    return frozenset(names)


class Scorer:
    """A logistic model over named signals, with its own weights for each step.

    Each weight has two values, for a candidate seen once and for one seen often, and the signal `FAMILIARITY`
    mixes them: a frequent name must look just like a member, and a rare one cannot.
    """

    def __init__(self, model: str) -> None:
        self.steps: list[dict[str, list[float]]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[model]

    def probability(self, signals: Signals, step: int) -> Floats:
        weights, familiarity = self.steps[step], signals[FAMILIARITY]
        used = [name for name in signals if name in weights]
        if_rare, if_frequent = (
            sum(
                (weights[name][end] * signals[name] for name in used if weights[name][end]),
                weights["prior"][end],
            )
            for end in (0, 1)
        )
        return np.asarray(expit(if_rare * (1 - familiarity) + if_frequent * familiarity))

    def grounds(
        self, signals: Signals, row: int, counts: dict[str, float], evidence: Sequence[Evidence]
    ) -> Grounds:
        """Explain the last step's judgement of one candidate."""
        weights, familiarity = self.steps[-1], float(signals[FAMILIARITY][row])
        values = {
            name: value for name, column in signals.items() if name in weights and (value := column.item(row))
        }
        added = {
            name: round(value * (weights[name][0] * (1 - familiarity) + weights[name][1] * familiarity), 2)
            for name, value in (values | {"prior": 1.0}).items()
        }
        scores = counts | {name: round(value, 3) for name, value in values.items() if added[name]}
        return Grounds(scores, {name: part for name, part in added.items() if part}, tuple(evidence))
