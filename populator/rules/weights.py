"""Weighing the cues for and against a span: a sparse log-linear model on top of the rules' own odds."""

from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from populator.learning.arrays import Floats, Ints, Mask
from populator.rules.corpus import Column, Corpus
from populator.rules.cues import INSIDE, Cues

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Weights = dict[str, dict[str, float]]
"""For each cue, what each of its values adds to the log-odds."""

_L1, _L2 = 0.07, 0.4
_SMALLEST = 0.03
_ITERATIONS = 60
_DAMPING = 0.02
_ENOUGH_EXAMPLES = 10
_MAX_LOG_ODDS = 600  # beyond this the odds overflow


def first_guess(examples: int) -> Weights:
    """A span is likelier if tagging rules propose both its ends. Few examples cannot show that."""
    if examples >= _ENOUGH_EXAMPLES:
        return {}
    return {"any": {"span": 2.0}, "opening.tagging": {"0": -2.0}, "closing.tagging": {"0": -2.0}}


def confidences(weights: Weights, cues: Cues, corpus: Corpus) -> Floats:
    return _chances(_log_odds(weights, cues, corpus), *cues.spans)[0]


def _log_odds(weights: Weights, cues: Cues, corpus: Corpus) -> Floats:
    odds, inside = cues.prior.copy(), np.zeros(corpus.size)
    for name, known in weights.items():
        column = corpus.columns[INSIDE[name]] if name in INSIDE else cues.columns[name]
        table = np.fromiter(map(known.get, column.values, repeat(0.0)), float)
        if name in INSIDE:
            inside += table[column.codes]
        else:
            odds += table[column.codes]
    return odds + _over_spans(inside, *cues.spans)


def fit(cues: Cues, right: Mask, corpus: Corpus) -> Weights:
    """Move the weights from the first guess as far as the examples demand."""
    from scipy.optimize import minimize

    fitted = first_guess(int(right.sum()))
    if not len(right):
        return fitted
    prior, (starts, ends) = _log_odds(fitted, cues, corpus), cues.spans
    # Only the tokens inside some candidate matter, so the spans are renumbered over those.
    covered = _over_tokens(np.ones(len(starts)), starts, ends, corpus.size) > 1e-6
    tokens = np.flatnonzero(covered)
    starts, ends = tokens.searchsorted(starts), tokens.searchsorted(ends)
    names, outer = _indicators(cues.columns)
    inner_names, inner = _indicators({cue: corpus.columns[name].at(tokens) for cue, name in INSIDE.items()})
    split = len(names)
    # Frequent cues take smaller steps, so that all converge together.
    scale = np.concatenate([outer.sum(axis=0), inner.sum(axis=0)]) * _DAMPING + 1
    scale **= -0.5

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        odds = prior + outer @ weights[:split] + _over_spans(inner @ weights[split:], starts, ends)
        chances, log_total = _chances(odds, starts, ends)
        excess = chances - right
        slope = np.concatenate([excess @ outer, _over_tokens(excess, starts, ends, len(tokens)) @ inner])
        size = np.sqrt(weights**2 + 1e-3)  # a smooth absolute value
        value = log_total - odds[right].sum() + (_L1 * size + _L2 / 2 * weights**2).sum()
        return value, (slope + _L1 * weights / size + _L2 * weights) * scale

    best = minimize(
        loss,
        np.zeros(len(scale)),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": _ITERATIONS, "ftol": 1e-4, "maxcor": 5},
    )
    for (cue, value), weight in zip(names + inner_names, (best.x * scale).tolist(), strict=True):
        if abs(weight) >= _SMALLEST:
            of_cue = fitted.setdefault(cue, {})
            of_cue[value] = round(of_cue.get(value, 0) + weight, 2)
    return fitted


def _indicators(columns: dict[str, Column]) -> tuple[list[tuple[str, str]], "csr_array"]:
    """Return the cues' values that occur more than once, and a matrix of which rows have which."""
    from scipy.sparse import csr_array

    names: list[tuple[str, str]] = []
    numbered = []
    for cue, column in columns.items():
        kept = np.flatnonzero(np.bincount(column.codes) > 1)
        numbers = np.full(len(column.values), -1, np.int32)
        numbers[kept] = np.arange(len(kept)) + len(names)
        numbered.append(numbers[column.codes])
        names += [(cue, column.values[code]) for code in kept.tolist()]
    table = np.stack(numbered, axis=1)
    present = table >= 0
    bounds = np.append(0, present.sum(axis=1).cumsum()).astype(np.int32)
    return names, csr_array((np.ones(bounds[-1]), table[present], bounds), (len(table), len(names)))


def _over_spans(of_tokens: Floats, starts: Ints, ends: Ints) -> Floats:
    """Sum over each span's tokens, damped so that a long span is not judged by its length alone."""
    totals = np.append(0, of_tokens.cumsum())
    return np.asarray((totals[ends] - totals[starts]) / np.sqrt(ends - starts))


def _over_tokens(of_spans: Floats, starts: Ints, ends: Ints, size: int) -> Floats:
    """The transpose of `_over_spans`."""
    shares = of_spans / np.sqrt(ends - starts)
    return (np.bincount(starts, shares, size + 1) - np.bincount(ends, shares, size + 1)).cumsum()[:-1]


def _chances(odds: Floats, starts: Ints, ends: Ints) -> tuple[Floats, float]:
    """Return each span's probability, and the logarithm of what that was normalised by.

    The spans that share an opening tag compete with each other and with there being none. So do those
    that share a closing tag, and the two contests are averaged.
    """
    merit = np.exp(np.minimum(odds, _MAX_LOG_ODDS))
    by_start, by_end = np.bincount(starts, merit), np.bincount(ends, merit)
    chances = (merit / (1 + by_start[starts]) + merit / (1 + by_end[ends])) / 2
    return chances, float(np.log1p(by_start).sum() + np.log1p(by_end).sum()) / 2
