"""Suggesting where a class sits in a hierarchy: in WordNet's, and among the other classes of its task."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from populator.lexicon.lookup import find_senses
from populator.lexicon.similarity.measures import wu_palmer
from populator.lexicon.taxonomy import ancestors, descendants, max_depth
from populator.lexicon.wordnet import Sense

_INSTANCES_USED = 200
# The share of the instances known to WordNet that a sense must cover to count as theirs.
_MOST = 0.75
# A rarer sense of the label must fit the instances this much better than a commoner one.
_MARGIN = 0.1


class Described(Protocol):
    """A class, as far as placing it goes."""

    @property
    def labels(self) -> Sequence[str]: ...

    @property
    def instances(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Placement:
    name: str
    sense: Sense | None
    """What WordNet has for the class or, failing that, directly above it. None if it knows nothing of it."""
    hypernyms: tuple[Sense, ...]
    """All that is above the sense, nearest first."""
    subclass_of: tuple[str, ...]
    """The other classes that seem to lie directly above this one."""
    known: int
    """How many instances WordNet knows."""
    covered: int
    """How many of those it has under the sense."""

    def __str__(self) -> str:
        if self.sense is None:
            return f"{self.name}: WordNet knows neither its labels nor enough of its instances"
        lines = [
            f"{self.name}: {self.sense.label}, {self.sense.definition}",
            f"  covers: {self.covered} of the {self.known} instances that WordNet knows",
            f"  below: {', '.join(above.names[0] for above in self.hypernyms) or 'nothing'}",
        ]
        return "\n".join(lines + [f"  subclass_of: [{', '.join(self.subclass_of)}]"] * bool(self.subclass_of))


@dataclass(frozen=True)
class _Reading:
    sense: Sense | None
    is_exact: bool
    """Whether the sense is that of a whole label. "pizza restaurant" is only somewhere below "restaurant"."""
    instances: list[list[Sense]]

    def count_under(self, sense: Sense | None) -> int:
        return sum(any(sense in ancestors(own) for own in senses) for senses in self.instances)


def place_classes(classes: Mapping[str, Described]) -> list[Placement]:
    """Suggest a place for each class, from its labels and instances. Nothing is changed."""
    readings = {name: _read(described) for name, described in classes.items()}
    above = {
        name: [other for other in readings if other != name and _lies_below(reading, readings[other])]
        for name, reading in readings.items()
    }
    return [
        Placement(
            name,
            reading.sense,
            tuple(ancestors(reading.sense))[1:] if reading.sense else (),
            tuple(parent for parent in above[name] if not any(parent in above[via] for via in above[name])),
            len(reading.instances),
            reading.count_under(reading.sense),
        )
        for name, reading in readings.items()
    ]


def _read(described: Described) -> _Reading:
    found = (find_senses(name, "noun") for name in described.instances[:_INSTANCES_USED])
    instances = list(filter(None, found))
    labels = [label.split() for label in described.labels]
    for dropped in range(max(map(len, labels), default=0)):
        heads = (" ".join(words[dropped:]) for words in labels if words[dropped:])
        if senses := [sense for head in heads for sense in find_senses(head, "noun")]:
            return _Reading(_best_fitting(senses, instances), not dropped, instances)
    return _Reading(_lowest_cover(instances), False, instances)


def _best_fitting(senses: list[Sense], instances: list[list[Sense]]) -> Sense:
    """Choose the sense of "element" that is most like "oxygen" and "iron"."""

    def fit(sense: Sense) -> float:
        likeness = (
            max(1.0 if sense in ancestors(s) else wu_palmer(sense, s) / 2 for s in own) for own in instances
        )
        return sum(likeness) / max(len(instances), 1)

    fits = list(map(fit, senses))
    return next(sense for sense, value in zip(senses, fits, strict=True) if value >= max(fits) - _MARGIN)


def _lowest_cover(instances: list[list[Sense]]) -> Sense | None:
    if len(instances) < 2:
        return None
    covered = Counter(above for own in instances for above in {a for sense in own for a in ancestors(sense)})
    covers = (sense for sense, count in covered.items() if count >= _MOST * len(instances))
    return max(covers, key=lambda sense: (max_depth(sense), covered[sense], -sense.offset), default=None)


def _lies_below(lower: _Reading, upper: _Reading) -> bool:
    if not (lower.sense and upper.sense and upper.is_exact):
        return False
    if upper.sense in ancestors(lower.sense):
        return upper.sense is not lower.sense or not lower.is_exact
    # WordNet does not make a capital a kind of city, but it files each capital under both.
    if len(lower.instances) < 2 or lower.count_under(upper.sense) < _MOST * len(lower.instances):
        return False
    return len(descendants([upper.sense])) > len(descendants([lower.sense]))
