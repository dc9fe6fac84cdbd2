"""Decide whether a fact is right, given the gold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from populator.evaluation.gold import ANY_NAME, CORRECT, EXPECTED, GoldFact
from populator.knowledge.rows import Triple
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.text.names import fold

WRONG, SEED, UNJUDGED = "wrong", "seed", "unjudged"
SCORED = (EXPECTED, CORRECT, WRONG)
OUTCOMES = (*SCORED, SEED, UNJUDGED)


class AnswerKey:
    """Facts are compared as keys: folded main names, in a fixed order if the relation is symmetric."""

    def __init__(
        self, gold: Sequence[GoldFact], ontology: Ontology, *, listed_only: bool = False, alone: bool = False
    ) -> None:
        """`listed_only` judges only subjects with an expected fact. `alone` ignores other relations."""
        self.ontology = ontology
        self.targets = list(dict.fromkeys(fact.target for fact in gold))
        self._listed_only = listed_only
        self._symmetric = {name for name in ontology.relations if ontology.is_symmetric(name)}
        self._relations = [name for name in self.targets if name in ontology.relations and not alone]
        self._covered = set(self.targets)
        self._owners = _owners_of_aliases(gold)
        self._outcomes: dict[Triple, str] = {}
        self._disputed: set[Triple] = set()
        self.expected: dict[Triple, GoldFact] = {}
        """What recall counts, which the seeds are not part of."""
        self._learn(gold)

    def _learn(self, gold: Sequence[GoldFact]) -> None:
        for fact in gold:
            key = self._key(*folded(fact.subject[0], fact.predicate, fact.object[0]))
            if fact.status == EXPECTED:
                self.expected.setdefault(key, fact)
            elif fact.status == CORRECT:
                self._outcomes[key] = CORRECT
            else:
                self._disputed.add(key)
        self._listed = {(key[side], key[1]) for key in self.expected for side in self._subject_sides(key[1])}
        for seed in self.ontology.seeds():
            for reading in self._readings(*folded(*seed)):
                self._outcomes[reading] = SEED
                self.expected.pop(reading, None)
        self._outcomes.update(dict.fromkeys(self.expected, EXPECTED))

    def judge(self, subject: str, predicate: str, value: str) -> tuple[str, str]:
        """Return the outcome of a `folded` fact, and a label that all its spellings share."""
        outcome, key = self._judge(subject, predicate, value)
        return outcome, label_of(key)

    def _judge(self, subject: str, predicate: str, value: str) -> tuple[str, Triple]:
        readings = self._readings(subject, predicate, value)
        if (value if predicate == MEMBERSHIP else predicate) not in self._covered:
            return self._judge_uncovered(readings[0]), readings[0]
        if known := [(self._outcomes[key], key) for key in readings if key in self._outcomes]:
            return min(known, key=lambda reading: _PREFERENCE[reading[0]]) if known[1:] else known[0]
        for key in readings if self._disputed else ():
            wild = self._key(ANY_NAME, predicate, key[2]), self._key(key[0], predicate, ANY_NAME)
            if not self._disputed.isdisjoint((key, *wild)):
                return UNJUDGED, key
        if self._listed_only and not any(
            (name, predicate) in self._listed for name in self.meanings(subject)
        ):
            return UNJUDGED, readings[0]
        return WRONG, readings[0]

    def meanings(self, folded_name: str) -> list[str]:
        """Return the name itself, then the names that have it as an alias."""
        return [folded_name, *self._owners.get(folded_name, ())]

    def _judge_uncovered(self, key: Triple) -> str:
        """The gold cannot judge a relation that it leaves out, except for a gold pair filed under it."""
        if self._outcomes.get(key) == SEED:
            return SEED
        others = () if key[1] == MEMBERSHIP else self._relations
        misfiled = any(self._judge(key[0], other, key[2])[0] in (EXPECTED, CORRECT) for other in others)
        return WRONG if misfiled else UNJUDGED

    def _readings(self, subject: str, predicate: str, value: str) -> list[Triple]:
        if subject not in self._owners and value not in self._owners:
            return [self._key(subject, predicate, value)]
        values = [value] if predicate == MEMBERSHIP else self.meanings(value)
        return [self._key(first, predicate, second) for first in self.meanings(subject) for second in values]

    def _key(self, subject: str, predicate: str, value: str) -> Triple:
        if predicate in self._symmetric and value < subject:
            return value, predicate, subject
        return subject, predicate, value

    def _subject_sides(self, predicate: str) -> tuple[int, ...]:
        return (0, 2) if predicate in self._symmetric else (0,)


_PREFERENCE = {EXPECTED: 0, SEED: 1, CORRECT: 2}
"""An alias of several names gets the kindest reading."""


def folded(subject: str, predicate: str, value: str) -> Triple:
    """Fold the names of a fact. A class name is exact already."""
    return fold(subject), predicate, value if predicate == MEMBERSHIP else fold(value)


def label_of(key: Triple) -> str:
    return "\t".join(key)


def _owners_of_aliases(gold: Iterable[GoldFact]) -> dict[str, list[str]]:
    owners = defaultdict(set)
    for fact in gold:
        for names in (fact.subject, fact.object):
            for alias in names[1:]:
                owners[fold(alias)].add(names[0])
    return {alias: [fold(name) for name in sorted(names)] for alias, names in owners.items()}
