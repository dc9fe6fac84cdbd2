"""How likely a field is to be right, in its column and at both its ends."""

import numpy as np

from populator.fields.records import Labelling, runs
from populator.fields.words import Words
from populator.learning.arrays import Floats, pack

# A logistic regression, fitted on the development tasks of benchmarks/fields.
_BIAS = -0.4
_OWN_ODDS = 0.29
"""The model's log-odds are far too large, because its clues overlap."""
_LENGTH = -0.55
_SCATTERED = -2.5
"""For a column that the record fills in several places."""
_SUREST = 1 - 1e-6
_DIGITS = 3


def likeliest(words: Words, chances: Floats) -> Labelling:
    """Give each word its likeliest label. `chances` has a last column for the remainder."""
    labels = chances.argmax(axis=1)
    starts, ends = runs(words, labels)
    least = np.minimum.reduceat(chances.max(axis=1), starts).astype(float).clip(1 - _SUREST, _SUREST)
    places = pack(words.text_of[starts], labels[starts])
    _, place, pieces = np.unique(places, return_inverse=True, return_counts=True)
    is_scattered = (pieces[place] > 1) & (labels[starts] < chances.shape[1] - 1)
    odds = (
        _OWN_ODDS * np.log(least / (1 - least)) + _LENGTH * np.log(ends - starts) + _SCATTERED * is_scattered
    )
    return Labelling(labels, np.round(1 / (1 + np.exp(-_BIAS - odds)), _DIGITS))
