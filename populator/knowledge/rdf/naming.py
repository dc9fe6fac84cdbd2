"""IRIs for classes, relations and individuals. The user's own are kept, and never given to something else."""

import re
from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

from pyoxigraph import NamedNode

from populator.errors import InputError
from populator.ontology.model import Ontology

# Letters of any script are legal in an IRI. A space becomes "_", so "_" itself is escaped and "__" is free.
_ESCAPED = re.compile(r"[^\w .-]|_|(?<= ) |(?<!\w)\.|\.(?!\w)|[\xaa\xb2\xb3\xb5\xb9\xba\xbc-\xbe]")


def local_name(name: str) -> str:
    """Return a distinct, valid end of an IRI for each name."""
    return _ESCAPED.sub(_percent_encoded, name).replace(" ", "_")


def _percent_encoded(character: re.Match[str]) -> str:
    return f"%{ord(character[0]):02X}" if character[0].isascii() else quote(character[0])


class Naming:
    def __init__(self, ontology: Ontology, namespace: str, users_iris: Iterable[str]) -> None:
        try:
            NamedNode(namespace + "name")
        except ValueError as error:
            raise InputError(
                f"the namespace '{namespace}' is not an IRI such as https://example.org/kb/"
            ) from error
        self.namespace = namespace
        self._taken = set(users_iris)
        self._are_disjoint = cache(ontology.are_disjoint)
        self._declared = set(ontology.classes)
        self._terms = {name: known.iri for name, known in ontology.classes.items()}
        self._terms |= {name: relation.iri for name, relation in ontology.relations.items()}
        self._given: dict[str, dict[str, str]] = {}
        for class_name, individuals in ontology.individuals.items():
            for name, iri in individuals.items():
                self._given.setdefault(name, {})[class_name] = iri
        self._exceptions: dict[tuple[str, str], str] = {}

    def term(self, name: str) -> NamedNode:
        """Return the node of a class or a relation. Its local name is also an XML name, for RDF/XML."""
        iri = self._terms.get(name)
        if iri is None:
            local = re.sub(
                r"[^A-Za-z0-9_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3041-\ud7a3-]",
                "_",
                name,
            )
            iri = self._terms[name] = self._unused(local if local[:1].isalpha() else f"_{local}")
            self._taken.add(iri)
        return NamedNode(iri)

    def settle(self, name: str, classes: Iterable[str]) -> dict[str, list[str]]:
        """Decide which individuals a name stands for, and return the classes of each one's IRI.

        It stands for one, unless its classes are disjoint or the user's ontology already has several.
        """
        given = self._given.get(name, {})
        individuals: dict[str, list[str]] = {}
        for class_name, iri in given.items():
            individuals.setdefault(iri, []).append(class_name)
        plain = self.namespace + local_name(name)
        for class_name in classes:
            iri = given.get(class_name) or self._compatible(class_name, individuals) or ""
            if not iri:
                is_free = plain not in self._taken and plain not in individuals
                iri = plain if is_free else self._unused(f"{local_name(name)}__{local_name(class_name)}")
            if class_name not in individuals.setdefault(iri, []):
                individuals[iri].append(class_name)
            if iri != plain:
                self._exceptions[name, class_name] = iri
        return individuals

    def individual(self, name: str, class_name: str) -> NamedNode:
        """Return the node that `settle` chose."""
        return NamedNode(self._exceptions.get((name, class_name)) or self.namespace + local_name(name))

    def _compatible(self, class_name: str, individuals: dict[str, list[str]]) -> str | None:
        for iri, classes in individuals.items():
            rivals = self._declared.intersection(classes) if class_name in self._declared else ()
            if not any(self._are_disjoint(class_name, other) for other in rivals):
                return iri
        return None

    def _unused(self, local: str) -> str:
        iri, number = self.namespace + local, 1
        while iri in self._taken:
            number += 1
            iri = f"{self.namespace}{local}__{number}"
        return iri
