"""SPARQL queries over the graph that an export would hold."""

import re
from contextlib import suppress
from typing import NamedTuple

import pyoxigraph
from pyoxigraph import Literal, NamedNode, Quad, QueryBoolean, QuerySolutions

from populator.errors import InputError
from populator.knowledge.rdf.graph import KnowledgeGraph, RdfOptions
from populator.knowledge.store import Store
from populator.ontology.rdf_vocabulary import term

MAX_NESTING = 100

Value = str | int | float | bool | None

_CONVERSIONS = {
    term("xsd:integer"): int,
    **{term(f"xsd:{name}"): float for name in ("decimal", "double", "float")},
}


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple[Value, ...]]


def run_query(store: Store, sparql: str, *, confidence: bool = False, provenance: bool = False) -> Answer:
    """Answer SELECT with its variables, ASK with one cell, and CONSTRUCT or DESCRIBE with triples."""
    _check_nesting(sparql)
    graph = KnowledgeGraph(store, RdfOptions(confidence=confidence, provenance=provenance))
    database = pyoxigraph.Store()
    database.bulk_extend(Quad(*triple) for triple in graph.triples())
    try:
        result = database.query(sparql, prefixes=graph.prefixes)
        if isinstance(result, QueryBoolean):
            return Answer(["answer"], [(bool(result),)])
        if isinstance(result, QuerySolutions):
            return Answer(
                [variable.value for variable in result.variables], [tuple(map(_value, row)) for row in result]
            )
        return Answer(["subject", "predicate", "object"], [tuple(map(_value, triple)) for triple in result])
    except SyntaxError as error:
        place = re.match(r"error at (\d+):(\d+)", error.msg)
        where = f"near line {place[1]}, column {place[2]}" if place else f"({error.msg})"
        raise InputError(
            f"the query is not valid SPARQL {where}. It must be a SELECT, ASK, CONSTRUCT or DESCRIBE, "
            f"and declare any prefix but these: {' '.join(f'{prefix}:' for prefix in graph.prefixes)}"
        ) from error
    except RuntimeError as error:
        raise InputError(f"the query failed: {error}") from error


def _check_nesting(sparql: str) -> None:
    """The parser is recursive, and would overflow the stack."""
    depth = 0
    for bracket in re.findall(r"[][(){}]", sparql):
        depth = depth + 1 if bracket in "([{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise InputError(f"the query nests brackets more than {MAX_NESTING} deep.")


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
