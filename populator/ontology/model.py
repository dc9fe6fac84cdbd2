"""An ontology as the rest of the package sees it, whatever file it came from."""

from dataclasses import dataclass, field

MEMBERSHIP = "type"
"""The predicate of "this name is an instance of that class"."""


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


@dataclass(frozen=True)
class Ontology:
    classes: dict[str, OntologyClass]
    relations: dict[str, Relation] = field(default_factory=dict)

    def ancestors(self, name: str) -> list[str]:
        """Return the class itself, then every class above it, nearest first."""
        found = [name]
        for below in found:
            found += [above for above in self.classes[below].subclass_of if above not in found]
        return found

    def descendants(self, name: str) -> list[str]:
        """Return the class itself and every class below it."""
        return [other for other in self.classes if name in self.ancestors(other)]

    def are_disjoint(self, first: str, second: str) -> bool:
        """Disjointness holds both ways and is inherited."""
        return any(
            one in self.classes[other].disjoint_with or other in self.classes[one].disjoint_with
            for one in self.ancestors(first)
            for other in self.ancestors(second)
        )
