"""The classes and relations as people write them in gold files and verdicts."""

from functools import cache

from populator.errors import unknown_name
from populator.knowledge.rows import Triple
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.tables import heading_key


class TargetNames:
    """Finds the class or relation that a cell names, whatever its case and spacing."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        labelled = {heading_key(label): name for name, c in ontology.classes.items() for label in c.labels}
        self.classes = labelled | {heading_key(name): name for name in ontology.classes}
        self._relations = {heading_key(name): name for name in ontology.relations}
        self.find = cache(self._find)

    def _find(self, predicate: str, class_name: str) -> str | None:
        if is_membership(predicate):
            exact = class_name in self._ontology.classes
            return class_name if exact else self.classes.get(heading_key(class_name))
        exact = predicate in self._ontology.relations
        return predicate if exact else self._relations.get(heading_key(predicate))

    def respelt(self, subject: str, predicate: str, value: str) -> Triple:
        """Return a fact with its class or relation as the ontology spells it, if it has one."""
        if is_membership(predicate):
            return subject, MEMBERSHIP, self.find(predicate, value) or value
        return subject, self.find(predicate, "") or predicate, value

    def complaint(self, predicate: str, class_name: str) -> str:
        if is_membership(predicate):
            return unknown_name("class", class_name, self._ontology.classes)
        return unknown_name("predicate", predicate, [MEMBERSHIP, *self._ontology.relations])


def is_membership(predicate: str) -> bool:
    return predicate.casefold() in (MEMBERSHIP, "rdf:type")
