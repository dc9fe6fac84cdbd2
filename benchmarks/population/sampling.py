"""Drawing candidates, with their signals, from a run as it goes."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.population import truth
from benchmarks.population.suites import gold
from populator.bootstrap.coupled.classes import ClassLearner
from populator.bootstrap.coupled.coupling import Learners
from populator.bootstrap.coupled.relations import RelationLearner
from populator.bootstrap.coupled.scoring import Signals


class Sample(NamedTuple):
    """What one scorer had to judge at one step. It has no labels yet, so the gold may still change."""

    model: str
    task: str
    class_name: str
    """For a relation, that of its subjects."""
    names: list[tuple[str, ...]]
    signals: dict[str, np.ndarray]
    stands_for: np.ndarray
    """How many candidates each one represents."""
    scores: np.ndarray


def samples(task: str, learners: Learners) -> Iterator[Sample]:
    for learner in learners.classes.values():
        if truth.listing_task(task, learner.name):
            yield _members(task, learner)
    for relation in learners.relations.values():
        yield _pairs(task, relation)
        best = relation.measures.best_pattern
        for side, terms, _ in relation.sides():
            yield _arguments(task, side, np.bincount(terms, best**3 * (best > 0.5), len(side.fit)))


def _members(task: str, learner: ClassLearner) -> Sample:
    belief = learner.belief
    is_open = (learner.survey.mention_count > 0) & ~belief.is_seed & ~belief.is_rejected
    chance = np.clip(
        25 * np.maximum(belief.score, learner.previous_confidence), 1000 / (is_open.sum() + 1000), 1
    )
    rows, stands_for = _draw(chance * is_open, 3000 if gold(task).classes else 800)
    names = [(learner.spelling(term),) for term in rows.tolist()]
    return Sample(
        "class", task, learner.name, names, _at(learner.signals, rows), stands_for, belief.score[rows]
    )


def _arguments(task: str, side: ClassLearner, stakes: np.ndarray) -> Sample:
    """`stakes` is how firmly patterns put each term in the slot."""
    stakes = np.minimum(stakes, 1) * ~side.belief.is_seed
    fits = truth.argument_truth(task, side.name)
    drawn = np.random.default_rng(0).permutation(np.flatnonzero(stakes)).tolist()
    rows = np.array([term for term in drawn if fits(side.spelling(term)) is not None][:500], int)
    names = [(side.spelling(term),) for term in rows.tolist()]
    return Sample(
        "argument", task, side.name, names, _at(side.signals, rows), np.sqrt(stakes[rows]), side.fit[rows]
    )


def _pairs(task: str, relation: RelationLearner) -> Sample:
    matches, score, best = relation.matches, relation.belief.score, relation.measures.best_pattern
    subject, object_ = (cache(side.spelling) for side in (relation.domain, relation.range))
    typed = relation.domain.fit[matches.subjects] * relation.range.fit[matches.objects]
    chance = np.clip(
        np.maximum(20 * score, 0.7 * best**4 * np.sqrt(typed)), np.where(score > 0.001, 0.06, 0.015), 1
    )
    chance *= (best > 0) & (typed > 0) & ~relation.belief.is_seed
    if gold(task).listed_subjects_only:
        fits = truth.argument_truth(task, relation.domain.name)
        terms = np.unique(matches.subjects).tolist()
        told = [
            term for term in terms if truth.is_listed(task, subject(term)) or fits(subject(term)) is not None
        ]
        chance *= np.isin(matches.subjects, told)
    rows, stands_for = _draw(chance, 5000)
    sides = map(subject, matches.subjects[rows].tolist()), map(object_, matches.objects[rows].tolist())
    names: list[tuple[str, ...]] = list(zip(*sides, strict=True))
    return Sample(
        "relation", task, relation.domain.name, names, _at(relation.signals, rows), stands_for, score[rows]
    )


def _draw(chance: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    chance = chance * min(1, limit / (chance.sum() + 1))
    rows = np.flatnonzero(np.random.default_rng(0).random(len(chance)) < chance)
    return rows, 1 / chance[rows]


def _at(signals: Signals, rows: np.ndarray) -> dict[str, np.ndarray]:
    return {
        name: values[rows].astype(np.float32) if np.ndim(values) else np.full(len(rows), values, np.float32)
        for name, values in signals.items()
    }
