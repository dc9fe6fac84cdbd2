"""The one sequence decoder: best paths and marginals of a first-order chain, for many sequences at once.

Sequences lie end to end: `scores` has a row for each token and a column for each label, and `lengths` says
how many rows each sequence has. All scores are logarithms, and `-inf` forbids a label or a transition.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from populator.learning.arrays import Floats, Ints


class Chain(NamedTuple):
    transitions: Floats
    """From the row's label to the column's."""
    initial: Floats
    final: Floats


class Posterior(NamedTuple):
    marginals: Floats
    """Each token's probability of each label."""
    transition_counts: Floats
    """How often each transition is expected, over all sequences."""


class _Steps:
    """The rows of all first tokens, then of all second ones, and so on, with the longest sequence first."""

    def __init__(self, lengths: ArrayLike) -> None:
        sizes = np.asarray(lengths, np.intp)
        ends = np.cumsum(sizes)
        longest_first = np.argsort(-sizes, kind="stable")
        starts = (ends - sizes)[longest_first]
        running = np.searchsorted(-sizes[longest_first], -np.arange(sizes.max(initial=0)))
        self.rows = [starts[:count] + step for step, count in enumerate(running)]
        self.first, self.last = (ends - sizes)[sizes > 0], ends[sizes > 0] - 1

    def with_ends(self, scores: Floats, chain: Chain) -> Floats:
        scores = scores.copy()
        scores[self.first] += chain.initial
        scores[self.last] += chain.final
        return scores


def best_paths(scores: Floats, lengths: ArrayLike, chain: Chain) -> Ints:
    """Viterbi decoding: the label of each token on its sequence's best path."""
    steps = _Steps(lengths)
    best = steps.with_ends(scores, chain)
    transitions = chain.transitions.astype(best.dtype)
    for rows in steps.rows[1:]:
        # With the previous label first, the maximum is taken over whole rows of memory.
        best[rows] += (best[rows - 1].T[:, :, None] + transitions[:, None, :]).max(axis=0)
    labels = np.zeros(len(best), np.intp)
    labels[steps.last] = best[steps.last].argmax(axis=1)
    for rows in reversed(steps.rows[1:]):
        labels[rows - 1] = (best[rows - 1] + transitions.T[labels[rows]]).argmax(axis=1)
    return labels


def posterior(scores: Floats, lengths: ArrayLike, chain: Chain) -> Posterior:
    """The forward-backward algorithm."""
    steps = _Steps(lengths)
    scores = steps.with_ends(scores.astype(np.float64), chain)
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    transitions = np.exp(chain.transitions.astype(np.float64))
    forward, scales = weights.copy(), np.ones((len(weights), 1))
    for step, rows in enumerate(steps.rows):
        reached = weights[rows] * (forward[rows - 1] @ transitions) if step else weights[rows]
        scales[rows] = np.maximum(reached.sum(axis=1, keepdims=True), np.finfo(float).tiny)
        forward[rows] = reached / scales[rows]
    backward, counts = np.ones_like(weights), np.zeros_like(transitions)
    for rows in reversed(steps.rows[1:]):
        ahead = weights[rows] * backward[rows] / scales[rows]
        backward[rows - 1] = ahead @ transitions.T
        counts += forward[rows - 1].T @ ahead
    return Posterior(forward * backward, counts * transitions)


def bio_chain(types: int) -> Chain:
    """Allow only whole spans. Label 0 is outside; 2k + 1 begins a span of type k, and 2k + 2 goes on."""
    size = 2 * types + 1
    inside = np.arange(2, size, 2)
    transitions, initial = np.zeros((size, size)), np.zeros(size)
    transitions[:, inside] = initial[inside] = -np.inf
    transitions[inside - 1, inside] = transitions[inside, inside] = 0
    return Chain(transitions, initial, np.zeros(size))
