"""What the things in an RDF file are called in text."""

import re
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from populator.ontology.rdf_file import Graph, Node
from populator.ontology.rdf_vocabulary import split_iri

_CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?<!Mc)(?<!Mac)(?<!^[a-z])(?=[A-Z])")


def name_of(graph: Graph, node: Node) -> str:
    """Return a value as it is, or an individual's label, or else the words of its local name."""
    if isinstance(node, Literal):
        return " ".join(node.value.split())
    if labels := labels_of(graph, node):
        return labels[0]
    local = local_name_of(node)
    return " ".join((local.replace("_", " ") if "_" in local else _CAMEL_CASE_BREAK.sub(" ", local)).split())


def labels_of(graph: Graph, node: Node) -> list[str]:
    """Return the English and untagged labels, the preferred ones first."""
    return [
        " ".join(label.value.split())
        for link in ("skos:prefLabel", "rdfs:label", "skos:altLabel")
        for label in graph.objects(node, link)
        if isinstance(label, Literal)
        and (label.language or "en").split("-")[0] == "en"
        and label.value.strip()
    ]


def iri_of(node: Node) -> str | None:
    return node.value if isinstance(node, NamedNode) else None


def local_name_of(node: Node) -> str:
    return unquote(split_iri(iri_of(node) or "")[1])
