"""SPARQL to start from, written for the classes and relations that have most facts."""

from collections.abc import Iterator
from typing import NamedTuple

from populator.knowledge.rdf.naming import Naming
from populator.knowledge.store import Tally
from populator.ontology.model import Ontology
from populator.ontology.rdf_vocabulary import DEFAULT_NAMESPACE


class Example(NamedTuple):
    title: str
    sparql: str
    annotated: bool = False


_RECIPE_EXAMPLES = [
    Example(
        "Chicken, no dairy",
        "SELECT DISTINCT ?title {\n  ?recipe :title ?title ; :uses/a :Chicken .\n"
        "  FILTER NOT EXISTS { ?recipe :contains/a :Dairy }\n}",
    ),
    Example(
        "Within half an hour",
        "SELECT ?title ?minutes {\n  ?recipe :title ?title ; :totalMinutes ?minutes .\n"
        "  FILTER (?minutes <= 30)\n} ORDER BY ?minutes",
    ),
]


def example_queries(ontology: Ontology, tallies: list[Tally]) -> list[Example]:
    filled = [one.target for one in sorted(tallies, key=lambda one: -one.count) if not one.rejected_by]
    return list(_examples(ontology, filled))


def _examples(ontology: Ontology, filled: list[str]) -> Iterator[Example]:
    naming = Naming(ontology, DEFAULT_NAMESPACE, ())

    def term(name: str, own_iri: str | None) -> str:
        node = naming.term(name)
        return str(node) if own_iri else ":" + node.value.removeprefix(DEFAULT_NAMESPACE)

    if "Recipe" in filled and "uses" in filled:
        yield from _RECIPE_EXAMPLES
    classes = [ontology.classes[name] for name in filled if name in ontology.classes]
    for known in [one for one in classes if not one.datatype][:1]:
        members = f"?thing a {term(known.name, known.iri)} ; rdfs:label ?name"
        yield Example(f"Every {known.name}", f"SELECT ?name {{\n  {members}\n}} ORDER BY ?name")
    for relation in [ontology.relations[name] for name in filled if name in ontology.relations][:1]:
        pair = (
            f"  ?x {term(relation.name, relation.iri)} ?y ; rdfs:label ?subject .\n"
            "  OPTIONAL { ?y rdfs:label ?label }\n  BIND (coalesce(?label, ?y) AS ?object)"
        )
        yield Example(
            f"Pairs of {relation.name}", f"SELECT ?subject ?object {{\n{pair}\n}} ORDER BY ?subject"
        )
        yield Example(
            "Most frequent values",
            f"SELECT ?object (count(*) AS ?facts) {{\n{pair}\n}} GROUP BY ?object ORDER BY DESC(?facts)",
        )
    yield Example(
        "Size of each class",
        "SELECT ?class (count(*) AS ?members) {\n  ?thing a ?class . ?class a owl:Class\n} GROUP BY ?class",
    )
    yield Example(
        "Least certain facts",
        "SELECT ?subject ?value ?confidence {\n"
        "  [ owl:annotatedSource/rdfs:label ?subject ;\n"
        "    owl:annotatedTarget ?value ; pop:confidence ?confidence ]\n"
        "} ORDER BY ?confidence LIMIT 20",
        annotated=True,
    )
