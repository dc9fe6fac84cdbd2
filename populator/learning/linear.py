"""Logistic models over sparse features, for classifying and for ranking.

Both are one thing: a softmax over the cells of a group of rows. A classifier's group is one row with a cell
for each label. A ranker's group has a row for each candidate.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from populator.learning.arrays import Floats, Ints, Mask, spread
from populator.learning.features import Keys, Vocabulary

_ROWS_AT_ONCE = 2048
_FEWEST_BATCHES = 24


class Training(NamedTuple):
    epochs: int = 10
    rate: float = 0.1
    dropout: float = 0.3
    """The share of a row's features that is hidden each time, so that the general ones must learn too."""
    min_count: int = 1
    """Rarer features are left out."""
    batch: int = 128
    """Groups in each update."""
    l1: float = 0
    """Each update pulls its weights towards zero as a gradient of this size would."""


@dataclass(frozen=True)
class LinearModel:
    vocabulary: Vocabulary
    weights: Floats
    """A column for each label; a row for each feature, and a last one of zeros for unknown features."""

    def scores(self, keys: Keys) -> Floats:
        scores = np.empty((len(keys), self.weights.shape[1]), np.float32)
        for start in range(0, len(keys), _ROWS_AT_ONCE):
            numbers = self.vocabulary.numbers(keys[start : start + _ROWS_AT_ONCE])
            scores[start : start + _ROWS_AT_ONCE] = self.weights.take(numbers.T, axis=0).sum(axis=0)
        return scores

    def log_probabilities(self, keys: Keys, sizes: Ints | None = None) -> Floats:
        """`sizes` says how many rows each group has; by default one."""
        return log_softmax(self.scores(keys), sizes)

    def rounded(self, step: float) -> Self:
        """Round the weights and drop the features that are left with none. Such a model packs far smaller."""
        weights = np.round(self.weights / step) * np.float32(step) + np.float32(0)  # no negative zeros
        kept = weights[:-1].any(axis=1)
        return type(self)(Vocabulary(self.vocabulary.known[kept]), weights[np.append(kept, True)])

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        """What `write_model` should store."""
        return {f"{name}.keys": self.vocabulary.known, f"{name}.weights": self.weights.astype(np.float16)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], name: str) -> Self:
        keys, weights = arrays[f"{name}.keys"], arrays[f"{name}.weights"]
        if keys.dtype != np.uint32 or weights.ndim != 2 or len(weights) != len(keys) + 1:
            raise ValueError(f"the keys and weights of {name} do not match")
        return cls(Vocabulary(keys), weights.astype(np.float32))


def log_softmax(scores: Floats, sizes: Ints | None = None) -> Floats:
    if sizes is None:
        lowered = scores - scores.max(axis=1, keepdims=True)
        return np.asarray(lowered - np.log(np.exp(lowered).sum(axis=1, keepdims=True)))
    starts = np.cumsum(sizes) - sizes
    lowered = scores - np.maximum.reduceat(scores.max(axis=1), starts).repeat(sizes)[:, None]
    totals = np.add.reduceat(np.exp(lowered).sum(axis=1), starts)
    return np.asarray(lowered - np.log(totals).repeat(sizes)[:, None])


def fit(keys: Keys, right: Mask, training: Training, sizes: Ints | None = None) -> LinearModel:
    """Learn to share each group's probability among its `right` cells. A group with none is not annotated.

    The method is AdaGrad on batches in a seeded order, so the same examples give the same model.
    """
    sizes = np.ones(len(keys), np.intp) if sizes is None else sizes
    answers = np.add.reduceat(right.sum(axis=1), np.cumsum(sizes) - sizes)
    annotated = (answers > 0).repeat(sizes)
    targets = (right[annotated] / answers.repeat(sizes)[annotated, None]).astype(np.float32)
    keys, sizes = keys[annotated], sizes[answers > 0]

    random = np.random.default_rng(0)
    vocabulary = Vocabulary.of(keys, training.min_count)
    weights = np.zeros((len(vocabulary) + 1, right.shape[1]), np.float32)
    squares = np.full_like(weights, 0.1)
    batches = list(_batches(keys, sizes, vocabulary, training.batch, random))
    # A window on one long mask is as good as a new mask, and costs nothing.
    longest = max((batch.matrix.nnz for batch in batches), default=0)
    mask = (random.random(3 * longest) >= training.dropout) / np.float32(1 - training.dropout)
    for epoch in range(training.epochs):
        rate = np.float32(training.rate * min(1, 2 - 2 * epoch / training.epochs))
        for number in random.permutation(len(batches)):
            rows, groups, features, matrix = batches[number]
            matrix.data = mask[random.integers(2 * longest) :][: matrix.nnz]
            used = weights.take(features, axis=0)
            gradient = matrix.T @ (np.exp(log_softmax(matrix @ used, groups)) - targets[rows])
            squares[features] = summed = squares.take(features, axis=0) + gradient * gradient
            steps = rate / np.sqrt(summed)
            used -= steps * gradient
            steps *= training.l1
            weights[features] = used - np.maximum(np.minimum(used, steps), -steps)
            weights[-1] = 0
    return LinearModel(vocabulary, weights)


class _Batch(NamedTuple):
    rows: Ints
    sizes: Ints
    features: Ints
    matrix: Any
    """Sparse, with a column for each of `features`."""


def _batches(
    keys: Keys, sizes: Ints, vocabulary: Vocabulary, batch: int, random: np.random.Generator
) -> Iterator[_Batch]:
    from scipy.sparse import csr_array

    ends = np.cumsum(sizes)
    place = np.zeros(len(vocabulary) + 1, np.int32)
    count = max(len(sizes) // batch, _FEWEST_BATCHES)
    for groups in filter(len, np.array_split(random.permutation(len(sizes)), count)):
        chosen = sizes[groups]
        rows, _ = spread(ends[groups] - chosen, ends[groups])
        numbers = vocabulary.numbers(keys[rows]).ravel()
        ordered = np.sort(numbers)
        features = ordered[np.append(True, ordered[1:] != ordered[:-1])].astype(np.intp)
        place[features] = np.arange(len(features))
        row_starts = np.arange(0, len(numbers) + 1, keys.shape[1], dtype=np.int32)
        ones = np.ones(len(numbers), np.float32)
        yield _Batch(rows, chosen, features, csr_array((ones, place.take(numbers), row_starts)))
