"""How large an ontology a run can search. The methods compare every class with every other."""

import logging
from dataclasses import replace

from populator.errors import InputError
from populator.ontology.model import Ontology

MAX_TARGETS = 1000
MAX_ANCESTORS = 100
MAX_CLASSES_WITHOUT_PRUNING = 100

_log = logging.getLogger(__name__)


def pruned(ontology: Ontology) -> Ontology:
    """Of a large ontology, search only the part that has seeds. Exports still hold all of it."""
    if len(ontology.classes) <= MAX_CLASSES_WITHOUT_PRUNING:
        return ontology
    seeded = [name for name, known in ontology.classes.items() if known.instances]
    if not seeded:
        return ontology
    kept = {above for name in seeded for above in ontology.ancestors(name)}
    _log.info("Searching for the %d of %d classes that have seeds.", len(kept), len(ontology.classes))
    classes = {
        name: replace(known, disjoint_with=tuple(other for other in known.disjoint_with if other in kept))
        for name, known in ontology.classes.items()
        if name in kept
    }
    relations = {name: relation for name, relation in ontology.relations.items() if relation.pairs}
    return replace(ontology, classes=classes, relations=relations)


def check_searchable(ontology: Ontology, task: str) -> None:
    if (size := len(ontology.targets)) > MAX_TARGETS:
        raise InputError(
            f"has {size:,} classes and relations to search, and the limit is {MAX_TARGETS:,}. "
            "Give seeds to just those that you want filled, and the rest of an RDF file is passed over.",
            task,
        )
    for name in ontology.classes:
        if (above := len(ontology.ancestors(name)) - 1) > MAX_ANCESTORS:
            raise InputError(f"{name} has {above} classes above it, and the limit is {MAX_ANCESTORS}.", task)
