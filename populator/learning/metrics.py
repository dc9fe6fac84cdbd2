"""Precision, recall, curves, calibration and intervals. As in scikit-learn, a share of nothing is 0."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from populator.learning.arrays import Floats, Ints

RESAMPLES = 10_000


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Curve(NamedTuple):
    """One point for each distinct score, from the highest down."""

    threshold: Floats
    found: Ints
    precision: Floats
    recall: Floats
    f1: Floats


class Reliability(NamedTuple):
    """The bins of confidence that hold something."""

    size: Ints
    confidence: Floats
    precision: Floats


def scores(*, right: int, found: int, expected: int, recalled: int | None = None) -> Scores:
    """`recalled` is how many of the right answers were expected, where that is not all of them."""
    precision = right / found if found else 0.0
    recall = (right if recalled is None else recalled) / expected if expected else 0.0
    return Scores(precision, recall, float(_f1(precision, recall)))


def ranking_curve(
    score: ArrayLike, right: ArrayLike, expected: int, recalled: ArrayLike | None = None
) -> Curve:
    """Score every cut of a ranking. Recall counts from `expected`, so what was never ranked is missed."""
    values = np.asarray(score, dtype=np.float64)
    order = np.argsort(-values, kind="stable")
    ranked = values[order]
    last_of_ties = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], len(ranked) > 0))
    found = last_of_ties.astype(np.int64) + 1

    def so_far(flags: ArrayLike) -> Floats:
        return np.cumsum(np.asarray(flags, dtype=np.float64)[order])[last_of_ties]

    precision = so_far(right) / found
    recall = so_far(right if recalled is None else recalled) / max(expected, 1)
    return Curve(ranked[last_of_ties], found, precision, recall, _f1(precision, recall))


def average_precision(curve: Curve) -> float:
    """The area under the curve's steps, without interpolation."""
    return float(np.diff(curve.recall, prepend=0) @ curve.precision)


def recall_at_precision(curve: Curve, precision: float) -> float:
    return float(curve.recall[curve.precision >= precision].max(initial=0))


def precision_at(right_by_rank: ArrayLike, k: int) -> float:
    """The share of the first k ranks that hold a right answer. An empty rank holds none."""
    return float(np.asarray(right_by_rank)[:k].sum() / k)


def window_diff(
    expected: ArrayLike, found: ArrayLike, lengths: ArrayLike, window: int | None = None
) -> float:
    """Pevzner and Hearst's WindowDiff: the share of windows in which two segmentations cut unequally often.

    The flags say which tokens start a segment. Sequences of `lengths` lie end to end, and no window
    straddles two. A window spans `window` gaps, by default half the mean length of an expected segment.
    """
    expected, found = np.asarray(expected, np.int64), np.asarray(found, np.int64)
    window = window or max(1, round(len(expected) / max(int(expected.sum()), 1) / 2))
    sizes = np.asarray(lengths, np.int64)
    sequence, surplus = np.repeat(np.arange(len(sizes)), sizes), np.cumsum(found - expected)
    differs = (surplus[window:] != surplus[:-window])[sequence[window:] == sequence[:-window]]
    return float(differs.mean()) if len(differs) else 0.0


def reliability(confidence: ArrayLike, right: ArrayLike, bins: int = 10) -> Reliability:
    values = np.asarray(confidence, dtype=np.float64)
    bin_of = np.clip((values * bins).astype(np.int64), 0, bins - 1)
    size = np.bincount(bin_of)
    filled = size > 0

    def mean_by_bin(weights: ArrayLike) -> Floats:
        return np.bincount(bin_of, np.asarray(weights, dtype=np.float64))[filled] / size[filled]

    return Reliability(size[filled], mean_by_bin(values), mean_by_bin(right))


def calibration_error(bins: Reliability) -> float:
    """The mean gap between confidence and precision; NaN when there is nothing to compare."""
    if not bins.size.any():
        return float("nan")
    return float(np.average(np.abs(bins.confidence - bins.precision), weights=bins.size))


def proportion_interval(
    right: int, judged: int, population: int | None = None, level: float = 0.95
) -> Interval:
    """Wilson's interval, narrowed when the sample is a good part of a finite `population`."""
    if not judged:
        return Interval(float("nan"), 0.0, 1.0)
    share = right / judged
    spread = NormalDist().inv_cdf((1 + level) / 2) ** 2 / judged
    if population is not None:
        spread *= (population - judged) / max(population - 1, 1)
    centre = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Interval(share, min(share, max(0.0, centre - margin)), max(share, min(1.0, centre + margin)))


def resampled_counts(counts: ArrayLike) -> Ints:
    """Bootstrap items that fall into a few kinds, given how many are of each. One row a resample."""
    sizes = np.asarray(counts, dtype=np.int64)
    return np.random.default_rng(0).multinomial(sizes.sum(), sizes / max(sizes.sum(), 1), RESAMPLES)


def tally_scores(tallies: ArrayLike) -> Floats:
    """Turn the last axis into precision, recall and F1.

    It counts the answers that are expected and found, right but not expected, wrong, and missed.
    """
    recalled, extra, wrong, missed = np.moveaxis(np.asarray(tallies, dtype=np.float64), -1, 0)
    precision = (recalled + extra) / np.maximum(recalled + extra + wrong, 1)
    recall = recalled / np.maximum(recalled + missed, 1)
    return np.stack([precision, recall, _f1(precision, recall)], axis=-1)


def resampled_means(values: ArrayLike) -> Floats:
    sample = np.asarray(values, dtype=np.float64)
    return np.asarray(np.random.default_rng(0).choice(sample, (RESAMPLES, len(sample))).mean(axis=1))


def percentile_interval(estimate: float, resampled: ArrayLike, level: float = 0.95) -> Interval:
    low, high = np.quantile(np.asarray(resampled), [(1 - level) / 2, (1 + level) / 2])
    return Interval(float(estimate), float(low), float(high))


def paired_p_value(differences: ArrayLike) -> float:
    """Two-sided sign-flip permutation test of a zero mean difference; exact for up to 13 pairs."""
    observed = np.asarray(differences, dtype=np.float64)
    pairs = len(observed)
    if 2**pairs <= RESAMPLES:
        flips = (np.arange(2**pairs)[:, None] >> np.arange(pairs)) & 1
    else:
        flips = np.random.default_rng(0).integers(2, size=(RESAMPLES, pairs))
        flips[0] = 0  # The observed signs are one of the permutations, so p is never 0.
    return float(np.mean(np.abs((1 - 2 * flips) @ observed) >= abs(observed.sum()) - 1e-12))


def _f1(precision: float | Floats, recall: float | Floats) -> Floats:
    return np.asarray(2 * precision * recall / np.maximum(precision + recall, np.finfo(float).tiny))
