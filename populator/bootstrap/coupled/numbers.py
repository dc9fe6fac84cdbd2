"""Whether a number could be a value of a class whose seeds are numbers."""

import math
from array import array

import numpy as np

from populator.bootstrap.coupled.terms import Terms
from populator.learning.arrays import Floats, Ints

_FIT_WITHIN_RANGE = 0.85
_LEEWAY = 0.3
"""In powers of ten."""


class Magnitudes:
    """The company that a number keeps tells its value and not its type, so its size speaks for it instead."""

    def __init__(self) -> None:
        self._logarithms = array("d")

    def fit(self, terms: Terms, seeds: Ints, size: int) -> Floats:
        """Return for each term how near it is to the seeds' range, and 0 if it is no number."""
        self._logarithms.extend(map(_logarithm, terms.first_spellings[len(self._logarithms) :]))
        values = np.array(self._logarithms[:size])
        known = values[seeds][~np.isnan(values[seeds])]
        if not len(known):
            return np.zeros(size)
        distance = values - np.clip(values, known.min(), known.max())
        return np.asarray(np.nan_to_num(_FIT_WITHIN_RANGE * np.exp(-((distance / _LEEWAY) ** 2))))


def _logarithm(spelling: str) -> float:
    digits = spelling.replace(",", "")
    return math.log10(float(digits) + 1) if digits.replace(".", "", 1).isdecimal() else math.nan
