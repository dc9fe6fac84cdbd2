"""Writing the graph as Turtle, N-Triples, RDF/XML or JSON-LD."""

import codecs
import re
from typing import IO, TextIO, cast

from pyoxigraph import RdfFormat, serialize

from populator.errors import InputError
from populator.knowledge.rdf.graph import KnowledgeGraph
from populator.text.escaping import NOT_IN_XML

_SYNTAXES = {
    "ttl": RdfFormat.TURTLE,
    "nt": RdfFormat.N_TRIPLES,
    "rdfxml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}
_ENDS_IN_XML_NAME = re.compile(r"[^\W\d][\w.-]*$")


def write_rdf(graph: KnowledgeGraph, stream: TextIO, format: str) -> None:
    is_xml = format == "rdfxml"
    for triple in graph.axioms if is_xml else ():
        if not _ENDS_IN_XML_NAME.search(triple.predicate.value):
            raise InputError(f"RDF/XML cannot name the property {triple.predicate}. Export as ttl instead.")
    sink = cast(IO[bytes], _TextSink(stream, is_xml))
    serialize(graph.triples(), sink, _SYNTAXES[format], prefixes=graph.prefixes)
    if format in ("rdfxml", "jsonld"):
        stream.write("\n")


class _TextSink:
    """Takes the serialiser's bytes, which for XML still hold characters that XML forbids or changes."""

    def __init__(self, stream: TextIO, is_xml: bool) -> None:
        self._stream = stream
        self._is_xml = is_xml
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def write(self, chunk: bytes) -> int:
        text = self._decoder.decode(chunk)
        self._stream.write(NOT_IN_XML.sub("\ufffd", text).replace("\r", "&#13;") if self._is_xml else text)
        return len(chunk)

    def flush(self) -> None:
        self._stream.flush()
