"""From a sample to labelled examples, each with the weight that it has in the fit."""

import numpy as np

from benchmarks.population import truth
from benchmarks.population.network import Examples
from benchmarks.population.sampling import Sample
from benchmarks.population.suites import gold

_WORTH_OF_RESPELLING, _WORTH_OF_OBSCURE = 0.15, 0.6
_WORTH_OF_ARGUMENT_CLASS = 0.12
_WORTH_OF_RIGHT = {"class": 0.9, "argument": 1.25, "relation": 1.2}
"""Makes up for true facts that no gold lists. A class is held back, as its errors teach the next step."""


def examples(sample: Sample) -> Examples:
    if sample.model == "argument":
        fits = truth.argument_truth(sample.task, sample.class_name)
        labels, weights = [fits(name) for (name,) in sample.names], sample.stands_for
    else:
        labels, weights = _by_the_gold(sample)
    is_known = np.array([label is not None for label in labels], bool)
    is_right, weights, scores = np.array(labels, bool)[is_known], weights[is_known], sample.scores[is_known]
    # A task with ten times the facts counts for only a little more.
    weights = weights / max(30, weights @ is_right, 0.3 * weights @ (scores > 0.5)) ** 0.85
    weights[is_right] *= _WORTH_OF_RIGHT[sample.model]
    if sample.model == "class" and not gold(sample.task).classes:
        weights *= _WORTH_OF_ARGUMENT_CLASS
    return Examples(
        {name: values[is_known] for name, values in sample.signals.items()}, is_right, weights, scores
    )


def _by_the_gold(sample: Sample) -> tuple[list[bool | None], np.ndarray]:
    if sample.model == "class":
        listing = truth.listing_task(sample.task, sample.class_name)
        verdicts = [truth.member_verdict(listing, name) for (name,) in sample.names]
    else:
        verdicts = [truth.verdict(sample.task, *pair) for pair in sample.names]
    labels = [truth.is_right(verdict) for verdict, _ in verdicts]
    weights, seen = sample.stands_for.copy(), set()
    for place in np.argsort(-sample.scores, kind="stable").tolist():
        verdict, fact = verdicts[place]
        if labels[place]:
            worth = (
                _WORTH_OF_RESPELLING if fact in seen else 1 if verdict == "expected" else _WORTH_OF_OBSCURE
            )
            weights[place] = min(weights[place], 20 * worth) * worth
            seen.add(fact)
    if sample.model == "relation" and gold(sample.task).listed_subjects_only:
        _add_ill_typed(sample, labels, weights)
    return labels, weights


def _add_ill_typed(sample: Sample, labels: list[bool | None], weights: np.ndarray) -> None:
    """A gold of listed subjects lets any other subject pass, even one that is plainly of the wrong class."""
    fits = truth.argument_truth(sample.task, sample.class_name)
    subjects = [subject for subject, _ in sample.names]
    is_listed = np.array([truth.is_listed(sample.task, subject) for subject in subjects], bool)
    is_fit, is_unfit = (np.array([fits(subject) is so for subject in subjects], bool) for so in (True, False))
    # The unfit stand to the listed subjects as they stand to the fit ones among the labelled names.
    weights[is_unfit & ~is_listed] *= np.clip(
        weights[is_listed].sum() / max(weights[is_fit].sum(), 1), 0.1, 2
    )
    for place in np.flatnonzero(is_unfit & ~is_listed).tolist():
        labels[place] = False
