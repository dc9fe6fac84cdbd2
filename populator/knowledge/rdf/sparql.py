"""SPARQL queries over the graph that an export would hold."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import pyoxigraph
from pyoxigraph import Literal, NamedNode, Quad, QueryBoolean, QuerySolutions

from populator.errors import InputError
from populator.knowledge.rdf.graph import KnowledgeGraph, RdfOptions
from populator.knowledge.store import Store
from populator.ontology.rdf_vocabulary import term

MAX_NESTING = 100
MAX_OPERATORS = 2000
_TEXT = re.compile(r""""[^"\n]*"|'[^'\n]*'|<[^\s<>]*>""")
_OPERATOR = re.compile(r"[-+*/!^;}]|\|+|&&|\.(?!\w)|\b(?:bind|filter)\b", re.IGNORECASE)
_SERVICE = re.compile(r"(?<=ser)v(?=ice)", re.IGNORECASE | re.ASCII)
_ESCAPE = re.compile(r"\\\\|\\(?:u|U0000)00([4-7][0-9A-Fa-f])")

Value = str | int | float | bool | None

_CONVERSIONS = {
    term("xsd:integer"): int,
    **{term(f"xsd:{name}"): float for name in ("decimal", "double", "float")},
}


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple[Value, ...]]


class QueryGraph:
    """The graph in memory, where any number of queries can be put to it."""

    def __init__(self, store: Store, *, confidence: bool = False, provenance: bool = False) -> None:
        graph = KnowledgeGraph(store, RdfOptions(confidence=confidence, provenance=provenance))
        self._prefixes = graph.prefixes
        self._database = pyoxigraph.Store()
        self._database.bulk_extend(Quad(*triple) for triple in graph.triples())

    def answer(self, sparql: str, max_rows: int | None = None) -> Answer:
        """Answer SELECT with its variables, ASK with one cell, and CONSTRUCT or DESCRIBE with triples."""
        _check_nesting(sparql)
        sparql = _ESCAPE.sub(_plain_letter, sparql)
        try:
            _check_no_service(sparql, self._prefixes)
            result = self._database.query(sparql, prefixes=self._prefixes)
            if isinstance(result, QueryBoolean):
                return Answer(["answer"], [(bool(result),)])
            columns = ["subject", "predicate", "object"]
            if isinstance(result, QuerySolutions):
                columns = [variable.value for variable in result.variables]
            return Answer(columns, [tuple(map(_value, row)) for row in islice(result, max_rows)])
        except SyntaxError as error:
            place = re.match(r"error at (\d+):(\d+)", error.msg)
            where = f"near line {place[1]}, column {place[2]}" if place else f"({error.msg})"
            service = " SERVICE is switched off, because it contacts other machines." * bool(
                _SERVICE.search(sparql)
            )
            raise InputError(
                f"the query is not valid SPARQL {where}.{service} "
                "It must be a SELECT, ASK, CONSTRUCT or DESCRIBE, "
                f"and declare any prefix but these: {' '.join(f'{prefix}:' for prefix in self._prefixes)}"
            ) from error
        except (RuntimeError, ValueError) as error:
            raise InputError(f"the query failed: {error}") from error


def run_query(store: Store, sparql: str, *, confidence: bool = False, provenance: bool = False) -> Answer:
    return QueryGraph(store, confidence=confidence, provenance=provenance).answer(sparql)


def _check_no_service(sparql: str, prefixes: dict[str, str]) -> None:
    """Let the real parser decide where "service" is a keyword: only there does misspelling it matter.

    The letters put in occur nowhere else, so no two names become one.
    """
    if not _SERVICE.search(sparql):
        return
    used = set(sparql).union(*prefixes)
    spare = (letter for letter in map(chr, range(0x4E00, 0xD7FF)) if letter not in used)
    letters = {letter: next(spare, "?") for letter in "vV"}

    def misspelt(text: str) -> str:
        return _SERVICE.sub(lambda found: letters[found[0]], text)

    pyoxigraph.Store().query(
        misspelt(sparql), prefixes={misspelt(name): iri for name, iri in prefixes.items()}
    )


def _plain_letter(escape: re.Match[str]) -> str:
    """The standard lets a code point stand for a letter even inside a keyword."""
    character = chr(int(escape[1], 16)) if escape[1] else ""
    return character if character.isalpha() else escape[0]


def _check_nesting(sparql: str) -> None:
    """The parser is recursive, and would overflow the stack."""
    depth = 0
    for bracket in re.findall(r"[][(){}]", sparql):
        depth = depth + 1 if bracket in "([{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise InputError(f"the query nests brackets more than {MAX_NESTING} deep.")
    if len(_OPERATOR.findall(_TEXT.sub("", sparql))) > MAX_OPERATORS:
        raise InputError(
            f"the query has over {MAX_OPERATORS:,} operators and patterns. List values in VALUES."
        )


def _value(node: object) -> Value:
    if isinstance(node, Literal):
        if node.datatype == term("xsd:boolean"):
            return node.value == "true"
        with suppress(KeyError, ValueError):
            number: float = _CONVERSIONS[node.datatype](node.value)
            return number
    if isinstance(node, Literal | NamedNode):
        return node.value
    return None if node is None else str(node)
