"""What patterns are learned for: a class, whose other side is its labels, or a relation."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from populator.bootstrap.classic.instances import Instances, Term
from populator.bootstrap.classic.mining import Occurrence
from populator.bootstrap.classic.patterns import LABEL, OBJECT, PLURAL_LABEL, SUBJECT, Probe, other_slot
from populator.bootstrap.classic.scoring import PatternScore
from populator.bootstrap.classic.support import Support
from populator.ontology.model import Relation
from populator.text.names import fold


class Example(NamedTuple):
    subject: str
    other: str
    is_seed: bool


class Target(ABC):
    other_slot: str
    share_of_best_precision = 0.0

    def __init__(self, name: str, sides: dict[str, Instances], given: Sequence[str]) -> None:
        self.name = name
        self.sides = sides
        """The class whose instances fill each slot."""
        self.given = list(given)
        self.patterns = list(given)
        """Those in use now."""
        self.scores: dict[str, PatternScore] = {}
        self.switched_off: set[str] = set()
        self.used: set[str] = set()
        self.learned_from = 0
        """How many examples there were when patterns were last learned."""
        self._probed: set[tuple[str, str, str]] = set()

    def take_unused_probes(self) -> list[Probe]:
        """Return each combination of pattern and known name that has not been taken before."""
        combinations = [
            (pattern, slot, anchor) for pattern in self.patterns for slot, anchor in self.anchors(pattern)
        ]
        unused = {
            (pattern, slot, fold(anchor)): Probe(pattern, slot, anchor)
            for pattern, slot, anchor in combinations
            if (pattern, slot, fold(anchor)) not in self._probed
        }
        self._probed.update(unused)
        self.used.update(self.patterns)
        return list(unused.values())

    def _precision(self, pattern: str) -> float:
        return self.scores[pattern].precision if pattern in self.scores else 0.0

    @abstractmethod
    def examples(self) -> list[Example]:
        """The known facts, as the two names that a sentence would hold."""

    @abstractmethod
    def anchors(self, pattern: str) -> Iterator[tuple[str, str]]:
        """Yield each slot and known name that the pattern can be searched with."""

    @abstractmethod
    def test_set(self, pattern: str, examples: Sequence[Example]) -> list[tuple[str, str]]:
        """Return the slots and names that the pattern is scored with."""

    @abstractmethod
    def record(self, found: Occurrence) -> None: ...


class ClassTarget(Target):
    other_slot = LABEL

    def __init__(self, instances: Instances, given: Sequence[str]) -> None:
        super().__init__(instances.declared.name, {SUBJECT: instances}, given)
        self._instances = instances
        self._labels = list(dict.fromkeys([*instances.declared.labels, instances.plural_label]))

    def examples(self) -> list[Example]:
        return [
            Example(term.name, label, term.is_seed)
            for term in self._instances.accepted
            for label in self._labels
        ]

    def anchors(self, pattern: str) -> Iterator[tuple[str, str]]:
        slot = other_slot(pattern)
        labels = [self._instances.plural_label] if slot == PLURAL_LABEL else self._labels
        return ((slot, label) for label in labels)

    def test_set(self, pattern: str, examples: Sequence[Example]) -> list[tuple[str, str]]:
        return list(self.anchors(pattern))

    def record(self, found: Occurrence) -> None:
        self._instances.note(found, found.subject, found.other, self._precision(found.pattern))


@dataclass(slots=True)
class Pair:
    subject: Term
    object: Term
    is_seed: bool = False
    is_counterexample: bool = False
    support: Support = field(default_factory=Support)


class RelationTarget(Target):
    other_slot = OBJECT
    share_of_best_precision = 0.1
    """A few pairs yield fewer good patterns than are kept. "{y} in {x}" must not fill a free place, because
    each pattern is searched with every known name."""
    _TEST_NAMES = 10

    def __init__(
        self,
        relation: Relation,
        domain: Instances,
        range: Instances,
        given: Sequence[str],
        min_confidence: float,
    ) -> None:
        super().__init__(relation.name, {SUBJECT: domain, OBJECT: range}, given)
        self._is_symmetric = relation.symmetric
        self._min_confidence = min_confidence
        self._counterexamples = {self._key(*pair) for pair in relation.counterexamples}
        self.pairs = {
            self._key(x, y): Pair(domain.terms[fold(x)], range.terms[fold(y)], is_seed=True)
            for x, y in relation.pairs
        }

    def judge(self, pair: Pair) -> tuple[float, str | None]:
        """Return a pair's confidence and what rejects it. It stands or falls with its two names."""
        if pair.is_seed:
            return 1.0, None
        if pair.is_counterexample:
            return 0.0, "counterexample"
        sentences = len(pair.support.sentences)
        confidence = sentences / (sentences + 1)
        for term in (pair.subject, pair.object):
            if term.rejected_by:
                return confidence * term.confidence, term.rejected_by
        return confidence, "confidence" if confidence < self._min_confidence else None

    def find(self, subject: str, value: str) -> Pair:
        return self.pairs[self._key(subject, value)]

    def examples(self) -> list[Example]:
        return [
            Example(pair.subject.name, pair.object.name, pair.is_seed)
            for pair in self.pairs.values()
            if self.judge(pair)[1] is None
        ]

    def anchors(self, pattern: str) -> Iterator[tuple[str, str]]:
        for slot, side in self.sides.items():
            # Any number passes as a value, so searching with new ones would never end.
            yield from ((slot, term.name) for term in side.accepted if term.is_seed or not side.holds_values)

    def test_set(self, pattern: str, examples: Sequence[Example]) -> list[tuple[str, str]]:
        """Search with one side, and look for the side whose instances are better known."""
        domain, range = ((side.declared.complete, len(side.accepted)) for side in self.sides.values())
        if domain > range:
            names = [(OBJECT, example.other) for example in examples]
        else:
            names = [(SUBJECT, example.subject) for example in examples]
        return list(dict.fromkeys(names))[: self._TEST_NAMES]

    def record(self, found: Occurrence) -> None:
        subject = self.sides[SUBJECT].note(found, found.subject)
        value = self.sides[OBJECT].note(found, found.other)
        if subject is value:
            return
        key = self._key(subject.name, value.name)
        if key not in self.pairs:
            self.pairs[key] = Pair(subject, value, is_counterexample=key in self._counterexamples)
        pair = self.pairs[key]
        is_turned = fold(pair.subject.name) != fold(subject.name)
        spans = (found.other, found.subject) if is_turned else (found.subject, found.other)
        pair.support.add(found, *spans, self._precision(found.pattern))

    def _key(self, subject: str, value: str) -> tuple[str, str]:
        first, second = fold(subject), fold(value)
        return (second, first) if self._is_symmetric and second < first else (first, second)
