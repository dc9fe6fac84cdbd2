"""Joining two ontologies, so that several extractors can share a knowledge base."""

from dataclasses import replace

from populator.errors import InputError
from populator.ontology.model import Ontology, OntologyClass, Relation

ANYTHING = OntologyClass("Thing", ("thing",), iri="http://www.w3.org/2002/07/owl#Thing")
TEXT = OntologyClass("Text", ("text",), datatype="http://www.w3.org/2001/XMLSchema#string")


def merge(first: Ontology, second: Ontology) -> Ontology:
    """Return `first` with what `second` adds. A name means one thing, and `first` decides its traits."""
    classes = dict(first.classes)
    for name, known in second.classes.items():
        classes[name] = _merged_class(classes.get(name, known), known)
    relations = dict(first.relations)
    for name, relation in second.relations.items():
        relations[name] = _merged_relation(relations.get(name, relation), relation, classes)
    return replace(
        first,
        classes=classes,
        relations=relations,
        namespace=first.namespace or second.namespace,
        prefixes=second.prefixes | first.prefixes,
    )


def _merged_class(first: OntologyClass, second: OntologyClass) -> OntologyClass:
    if bool(first.datatype) != bool(second.datatype):
        raise _clash(first.name)
    return replace(
        first,
        subclass_of=tuple(dict.fromkeys(first.subclass_of + second.subclass_of)),
        disjoint_with=tuple(dict.fromkeys(first.disjoint_with + second.disjoint_with)),
        datatype=first.datatype if first.datatype == second.datatype else TEXT.datatype,
    )


def _merged_relation(first: Relation, second: Relation, classes: dict[str, OntologyClass]) -> Relation:
    """A domain or range on which the two differ is widened, so that the facts of both stay true."""

    def covering(one: str, other: str) -> str:
        datatypes = {classes[one].datatype, classes[other].datatype}
        if one == other or (len(datatypes) == 1 and None not in datatypes):
            return one
        if len(datatypes) > 1 and None in datatypes:
            raise _clash(first.name)
        wider = ANYTHING if None in datatypes else TEXT
        classes[wider.name] = _merged_class(classes.get(wider.name, wider), wider)
        return wider.name

    domain, range_ = covering(first.domain, second.domain), covering(first.range, second.range)
    return replace(first, domain=domain, range=range_)


def _clash(name: str) -> InputError:
    return InputError(
        f"'{name}' would stand both for things and for plain values in this knowledge base. "
        "Rename it, or use another knowledge base."
    )
