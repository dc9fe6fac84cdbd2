"""Training a first pass so that a second can learn from its mistakes."""

from collections.abc import Sequence

import numpy as np

from populator.learning.arrays import Floats, Ints, Mask
from populator.learning.features import Keys
from populator.learning.linear import LinearModel, Training, fit

_FOLDS = 3


def held_out_scores(
    keys: Sequence[Keys], right: Sequence[Mask], training: Training, sizes: Sequence[Ints] | None = None
) -> tuple[LinearModel, list[Floats]]:
    """Return a model of all passages, and each passage's log probabilities from a model that never saw it."""

    def model_of(passages: Sequence[int]) -> LinearModel:
        return fit(
            np.concatenate([keys[n] for n in passages]),
            np.concatenate([right[n] for n in passages]),
            training,
            None if sizes is None else np.concatenate([sizes[n] for n in passages]),
        )

    everything = range(len(keys))
    scores = {}
    for fold in everything[:_FOLDS]:
        model = model_of([n for n in everything if n % _FOLDS != fold] or everything)
        for n in everything[fold::_FOLDS]:
            scores[n] = model.log_probabilities(keys[n], None if sizes is None else sizes[n])
    return model_of(everything), [scores[n] for n in everything]
