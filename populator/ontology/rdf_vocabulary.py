"""The standard RDF vocabularies, and Populator's own."""

from functools import cache

from pyoxigraph import NamedNode

DEFAULT_NAMESPACE = "http://example.org/populator/"
PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "prov": "http://www.w3.org/ns/prov#",
    "pop": "urn:populator:",
}


@cache
def term(prefixed_name: str) -> NamedNode:
    """Return the node for a name such as `rdfs:label`."""
    prefix, name = prefixed_name.split(":")
    return NamedNode(PREFIXES[prefix] + name)


def split_iri(iri: str) -> tuple[str, str]:
    """Return the namespace and the local name."""
    cut = max(map(iri.rstrip("/#").rfind, "#/:")) + 1
    return iri[:cut], iri[cut:].rstrip("/#")
