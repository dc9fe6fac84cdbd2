"""The states of a sequence model over fields, and the moves between them.

Each label has four states. A word is a whole field, or its first, a middle or its last word.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from populator.fields.counts import one_hot
from populator.fields.records import Labels, runs
from populator.fields.words import Words
from populator.learning.arrays import Floats
from populator.learning.decoding import Chain, posterior

STATES = 4
WHOLE, FIRST, MIDDLE, LAST = range(STATES)
_OPENING, _CLOSING = [WHOLE, FIRST], [WHOLE, LAST]
_NEGLIGIBLE = 0.02

Order = Floats
"""From the label of a row to that of a column. One more row and column stand for a record's start and end."""


class Shares(NamedTuple):
    """For each state, how much of each word belongs to each label."""

    whole: csr_array
    first: csr_array
    middle: csr_array
    last: csr_array

    @classmethod
    def known(cls, words: Words, labels: Labels, weights: NDArray[np.generic], width: int) -> "Shares":
        starts, ends = runs(words, labels)
        state = np.full(len(words), MIDDLE)
        state[ends - 1] = LAST
        state[starts] = np.where(ends - starts == 1, WHOLE, FIRST)
        return cls(*(one_hot(labels, np.where(state == each, weights, 0), width) for each in range(STATES)))

    @classmethod
    def expected(cls, chances: Floats) -> "Shares":
        """`chances` are by word, state and label."""
        word, state, label = np.nonzero(chances > _NEGLIGIBLE)
        found, shape = chances[word, state, label], (len(chances), chances.shape[2])
        in_each_state = (state == each for each in range(STATES))
        return cls(*(csr_array((found[it], (word[it], label[it])), shape) for it in in_each_state))


class Reading(NamedTuple):
    chances: Floats
    """By word, state and label."""
    moves: Order
    """How often each is expected."""


def chain_of(log_order: Order) -> Chain:
    """A field runs to its last word, and only then may another begin."""
    labels = len(log_order) - 1
    transitions = np.full((STATES, labels, STATES, labels), -np.inf)
    initial, final = np.full((2, STATES, labels), -np.inf)
    transitions[np.ix_(_CLOSING, range(labels), _OPENING)] = log_order[:-1, None, :-1]
    for state in (FIRST, MIDDLE):
        transitions[state, range(labels), MIDDLE:, range(labels)] = 0
    initial[_OPENING], final[_CLOSING] = log_order[-1, :-1], log_order[:-1, -1]
    return Chain(transitions.reshape(STATES * labels, -1), initial.ravel(), final.ravel())


def read(words: Words, scores: Floats, log_order: Order) -> Reading:
    """Weigh every way to cut and label the texts. `scores` are by word, state and label."""
    labels = scores.shape[2]
    found = posterior(scores.reshape(len(words), STATES * labels), words.lengths, chain_of(log_order))
    chances = found.marginals.astype(np.float32).reshape(scores.shape)
    moves = np.zeros_like(log_order)
    moves[:-1, :-1] = found.transition_counts.reshape(STATES, labels, STATES, labels)[:, :, _OPENING].sum(
        axis=(0, 2)
    )
    moves[-1, :-1] = chances[words.is_first].sum(axis=(0, 1))
    moves[:-1, -1] = chances[words.is_last].sum(axis=(0, 1))
    return Reading(chances, moves)


def as_shares(counts: Order) -> Order:
    """Scale each row to a sum of one, unless it is empty."""
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-12))
