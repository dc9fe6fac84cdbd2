"""An ontology as the rest of the package sees it, whatever file it came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from populator.json_text import with_tuples
from populator.text.names import identity

MEMBERSHIP = "type"
"""The predicate of "this name is an instance of that class"."""

_Node = TypeVar("_Node")


@dataclass(frozen=True)
class OntologyClass:
    name: str
    labels: tuple[str, ...]
    """How text names the class, singular and plural. Never empty."""
    instances: tuple[str, ...] = ()
    """The seeds, those that come from the pairs of relations too."""
    counterexamples: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    """Gazetteers whose entries cannot be instances: built-in names or absolute paths."""
    complete: bool = False
    subclass_of: tuple[str, ...] = ()
    disjoint_with: tuple[str, ...] = ()
    regex: str | None = None
    iri: str | None = None
    datatype: str | None = None
    """The IRI of an RDF datatype, if the instances are values such as years rather than things."""


@dataclass(frozen=True)
class Relation:
    name: str
    domain: str
    range: str
    labels: tuple[str, ...]
    """How text states the relation. Never empty."""
    pairs: tuple[tuple[str, str], ...] = ()
    counterexamples: tuple[tuple[str, str], ...] = ()
    functional: bool = False
    inverse_functional: bool = False
    symmetric: bool = False
    iri: str | None = None


@dataclass(frozen=True)
class Ontology:
    classes: dict[str, OntologyClass]
    relations: dict[str, Relation] = field(default_factory=dict)
    namespace: str | None = None
    """What the IRIs of new instances start with."""
    prefixes: dict[str, str] = field(default_factory=dict)
    axioms: str = ""
    """The user's own RDF, as N-Triples, which exports repeat."""
    individuals: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each class, the IRIs that the user's RDF gives to its seeds."""

    @classmethod
    def from_json(cls, stored: dict[str, Any] | None) -> Self:
        """Rebuild an ontology from its fields as JSON holds them. None gives an empty one."""
        stored = stored or {"classes": {}, "relations": {}}
        parts: dict[str, Any] = {
            part: {
                name: kind(**{key: with_tuples(value) for key, value in fields.items()})
                for name, fields in stored[part].items()
            }
            for part, kind in (("classes", OntologyClass), ("relations", Relation))
        }
        return cls(**stored | parts)

    @property
    def targets(self) -> list[str]:
        """The names of the classes, then of the relations."""
        return [*self.classes, *self.relations]

    def seeds(self) -> Iterator[tuple[str, str, str]]:
        """Yield every given fact as subject, predicate and object."""
        for name, known in self.classes.items():
            yield from ((instance, MEMBERSHIP, name) for instance in known.instances)
        for name, relation in self.relations.items():
            yield from ((subject, name, value) for subject, value in relation.pairs)

    def sides(self, predicate: str) -> tuple[str, str]:
        """Return a relation's domain and range; empty if it is not declared."""
        relation = self.relations.get(predicate)
        return (relation.domain, relation.range) if relation else ("", "")

    def typed_names(self, subject: str, predicate: str, value: str) -> list[tuple[str, str]]:
        """Return each name in a fact with its class."""
        if predicate == MEMBERSHIP:
            return [(subject, value)]
        return list(zip((subject, value), self.sides(predicate), strict=True))

    def memberships(self, subject: str, predicate: str, value: str) -> list[tuple[str, str, str]]:
        """Return what a pair implies about the classes of its two names."""
        relation = self.relations.get(predicate)
        return (
            [(subject, MEMBERSHIP, relation.domain), (value, MEMBERSHIP, relation.range)] if relation else []
        )

    def is_symmetric(self, predicate: str) -> bool:
        return predicate in self.relations and self.relations[predicate].symmetric

    def fact_key(self, subject: str, predicate: str, value: str) -> tuple[str, str, str]:
        """Return a key that two statements by the user share only if they state the same fact."""
        if predicate == MEMBERSHIP:
            return identity(subject), predicate, value
        first, second = identity(subject), identity(value)
        if second < first and self.is_symmetric(predicate):
            first, second = second, first
        return first, predicate, second

    def ancestors(self, name: str) -> list[str]:
        """Return the class itself, then every class above it, nearest first."""
        return reachable(name, lambda below: self.classes[below].subclass_of)

    def descendants(self, name: str) -> list[str]:
        """Return the class itself and every class below it."""
        return [other for other in self.classes if name in self.ancestors(other)]

    def are_disjoint(self, first: str, second: str) -> bool:
        """Disjointness holds both ways and is inherited."""
        lines = set(self.ancestors(first)), set(self.ancestors(second))
        return any(
            not other.isdisjoint(self.classes[name].disjoint_with)
            for one, other in (lines, lines[::-1])
            for name in one
        )


def reachable(start: _Node, following: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
    """Return `start` and all that it leads to, nearest first. Cycles do no harm."""
    found, seen = [start], {start}
    for node in found:
        for other in following(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found
