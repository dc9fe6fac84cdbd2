"""The OWL axioms of classes and relations that did not come from RDF."""

from collections.abc import Iterator, Set

from pyoxigraph import Literal, NamedNode, Triple

from populator.knowledge.rdf.naming import Naming
from populator.ontology.merging import ANYTHING
from populator.ontology.model import Ontology, OntologyClass, Relation
from populator.ontology.rdf_vocabulary import term


def schema_triples(ontology: Ontology, naming: Naming) -> Iterator[Triple]:
    yield Triple(NamedNode(naming.namespace.rstrip("#")), term("rdf:type"), term("owl:Ontology"))
    yield from term_triples(ontology, set(ontology.targets), naming)


def term_triples(ontology: Ontology, names: Set[str], naming: Naming) -> Iterator[Triple]:
    """Declare the named classes and relations."""
    for known in ontology.classes.values():
        if known.name in names and not known.datatype and known.iri != ANYTHING.iri:
            yield from class_triples(known, naming)
    for relation in ontology.relations.values():
        if relation.name in names:
            yield from _relation_triples(relation, ontology.classes[relation.range].datatype, naming)


def class_triples(known: OntologyClass, naming: Naming) -> Iterator[Triple]:
    node = naming.term(known.name)
    yield Triple(node, term("rdf:type"), term("owl:Class"))
    yield Triple(node, term("rdfs:label"), Literal(known.name))
    yield from (Triple(node, term("skos:altLabel"), Literal(label)) for label in known.labels)
    yield from (Triple(node, term("rdfs:subClassOf"), naming.term(name)) for name in known.subclass_of)
    yield from (Triple(node, term("owl:disjointWith"), naming.term(name)) for name in known.disjoint_with)


def _relation_triples(relation: Relation, datatype: str | None, naming: Naming) -> Iterator[Triple]:
    node = naming.term(relation.name)
    kinds = {
        "owl:DatatypeProperty" if datatype else "owl:ObjectProperty": True,
        "owl:FunctionalProperty": relation.functional,
        "owl:InverseFunctionalProperty": relation.inverse_functional and not datatype,
        "owl:SymmetricProperty": relation.symmetric and not datatype,
    }
    yield from (Triple(node, term("rdf:type"), term(kind)) for kind, holds in kinds.items() if holds)
    yield from (Triple(node, term("rdfs:label"), Literal(label)) for label in relation.labels)
    yield Triple(node, term("rdfs:domain"), naming.term(relation.domain))
    yield Triple(node, term("rdfs:range"), NamedNode(datatype) if datatype else naming.term(relation.range))
