"""Parse an RDF file. Its content decides the syntax, and nothing is ever fetched."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

import orjson
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from populator.errors import InputError
from populator.ontology.rdf_vocabulary import DEFAULT_NAMESPACE, PREFIXES, term
from populator.processes import Worker, WorkerStoppedError
from populator.tables import decode_text, read_bytes

MAX_BYTES = 100 * 2**20
MAX_TRIPLE_DEPTH = 100

Node = NamedNode | BlankNode | Literal | Triple

_XML = re.compile(r"\s*<([?!]|[\w:.-]+\s)")
_JSON = re.compile(r'\s*(\{|\[\s*[{"])')
_WEB_PAGE = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body)[\s>]", re.I | re.S
)
_UNREAD_SYNTAXES = {
    "OWL functional syntax": re.compile(r"^\s*(Prefix|Ontology)\s*\(", re.M),
    "Manchester syntax": re.compile(r"^\s*(Prefix|Ontology): ", re.M),
    "OBO format": re.compile(r"^format-version:", re.M),
}
_CONVERT = "Save it as Turtle, RDF/XML or JSON-LD, for example from Protégé."


class Graph:
    """A file's triples in the file's order, which keeps runs repeatable."""

    def __init__(self, triples: list[Triple], prefixes: dict[str, str]) -> None:
        self.triples = triples
        self.prefixes = prefixes
        self._objects: dict[Node, dict[Node, list[Node]]] = {}
        for subject, predicate, value in triples:
            self._objects.setdefault(predicate, {}).setdefault(subject, []).append(value)

    def pairs(self, predicate: str | Node) -> Iterator[tuple[Node, Node]]:
        for subject, values in self._by_subject(predicate).items():
            yield from ((subject, value) for value in values)

    def objects(self, subject: Node, predicate: str) -> list[Node]:
        return self._by_subject(predicate).get(subject, [])

    def linked(self, node: Node, predicate: str) -> list[Node]:
        """Follow a symmetric predicate in both directions."""
        return self.objects(node, predicate) + [one for one, other in self.pairs(predicate) if other == node]

    def typed(self, *kinds: str) -> list[Node]:
        wanted = set(map(term, kinds))
        return list(dict.fromkeys(node for node, kind in self.pairs("rdf:type") if kind in wanted))

    def listed(self, subject: Node, predicate: str) -> list[Node]:
        """Return the members of the RDF lists that the predicate leads to."""
        cells = list(self.objects(subject, predicate))
        seen = set(cells)
        for cell in cells:
            rest = [following for following in self.objects(cell, "rdf:rest") if following not in seen]
            cells += rest
            seen.update(rest)
        return [member for cell in cells for member in self.objects(cell, "rdf:first")]

    def _by_subject(self, predicate: str | Node) -> dict[Node, list[Node]]:
        return self._objects.get(term(predicate) if isinstance(predicate, str) else predicate, {})


def read_graph(path: Path) -> Graph:
    text = decode_text(read_bytes(path, MAX_BYTES), path, exact=True)
    opening = text[:4000]
    if _WEB_PAGE.match(opening):
        raise InputError("is a web page (HTML), not an ontology. Download the raw file instead.", path)
    if _XML.match(opening):
        return _parse(_plain_xml(text, path), RdfFormat.RDF_XML, path)
    for syntax, signature in _UNREAD_SYNTAXES.items():
        if signature.search(opening):
            raise InputError(f"is in {syntax}, which Populator does not read. {_CONVERT}", path)
    if _JSON.match(opening) or (path.suffix.lower().startswith(".json") and '"@' in text):
        _check_json(text, path)
        # The parser recurses for each term that is defined by another, until its stack overflows.
        try:
            with Worker(quiet=True) as worker:
                return worker.call(_parse_json_ld, text, path)
        except WorkerStoppedError:
            raise InputError(
                "its @context chains too many terms, or it needs too much memory.", path
            ) from None
    _check_triple_terms(text, path)
    return _parse(text, RdfFormat.TURTLE, path)


def _check_triple_terms(text: str, path: Path) -> None:
    """A triple inside a triple is the one thing in Turtle that can overflow the parser's stack."""
    steps = (1 if mark == "<<(" else -1 for mark in re.findall(r"<<\(|\)>>", text))
    if max(accumulate(steps), default=0) > MAX_TRIPLE_DEPTH:
        raise InputError(f"its triple terms are nested more than {MAX_TRIPLE_DEPTH} deep.", path)


def _plain_xml(text: str, path: Path) -> str:
    """Let expat deal with entities: it limits their expansion and opens no other file."""
    try:
        root = ElementTree.fromstring(text.lstrip())
        if root.tag == f"{{{PREFIXES['owl']}}}Ontology":
            raise InputError(f"is in OWL/XML, which Populator does not read. {_CONVERT}", path)
        return ElementTree.tostring(root, encoding="unicode")
    except ElementTree.ParseError as error:
        raise InputError(f"not valid XML: {ErrorString(error.code)}.", path, error.position[0]) from error
    except RecursionError as error:
        raise InputError("its elements are nested too deeply.", path) from error


def _check_json(text: str, path: Path) -> None:
    try:
        # Writing it back refuses nesting beyond 255 levels, before a recursive parser meets it.
        orjson.dumps(orjson.loads(text))
    except orjson.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}.", path, error.lineno) from error
    except orjson.JSONEncodeError as error:
        raise InputError("its objects are nested too deeply.", path) from error


def _parse_json_ld(text: str, path: Path) -> Graph:
    return _parse(text, RdfFormat.JSON_LD, path)


def _parse(text: str, syntax: RdfFormat, path: Path) -> Graph:
    # The parser names blank nodes at random.
    blanks: dict[Node, BlankNode] = {}

    def numbered(node: BlankNode) -> BlankNode:
        return blanks.setdefault(node, BlankNode(f"b{len(blanks)}"))

    # The file's own address would be the usual base, but it would put a local path into every export.
    parser = parse(text, syntax, base_iri=DEFAULT_NAMESPACE)
    try:
        triples = [
            Triple(
                numbered(quad.subject) if isinstance(quad.subject, BlankNode) else quad.subject,
                quad.predicate,
                numbered(quad.object) if isinstance(quad.object, BlankNode) else quad.object,
            )
            for quad in parser
        ]
    except SyntaxError as error:
        if "remote context" in error.msg:
            message = (
                "its @context is at another address, and nothing is fetched. Paste the context into the file."
            )
            raise InputError(message, path) from error
        cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
        raise InputError(f"not valid {syntax.name}: {cause}.", path, error.lineno) from error
    return Graph(list(dict.fromkeys(triples)), {} if syntax == RdfFormat.RDF_XML else parser.prefixes)
