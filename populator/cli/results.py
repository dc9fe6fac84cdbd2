"""The commands that read a knowledge base."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

import populator
from populator.cli.options import AsJson, KnowledgeBasePath
from populator.cli.streams import as_text, data_output, read_input, show_json

WithConfidence = Annotated[
    bool, Option("--confidence", help="RDF: annotate each new fact with its confidence.")
]
WithProvenance = Annotated[bool, Option("--provenance", help="RDF: also with its evidence, in PROV-O.")]


def status(path: KnowledgeBasePath, as_json: AsJson = False) -> None:
    """Show what a run has found and spent."""

    found = populator.open(path).status()
    if as_json:
        show_json(found)
    else:
        from populator.cli.display import show_status

        show_status(found)


def explain(
    path: KnowledgeBasePath,
    name: Annotated[str, Argument(help="A term, in any spelling.")],
    other: Annotated[str | None, Argument(metavar="[NAME]", help="The other name of a pair.")] = None,
) -> None:
    """Show why a name was accepted, rejected or never seen."""
    from populator.cli.terminal import printable

    echo(printable(str(populator.open(path).explain(as_text(name), other and as_text(other)))))


def export(
    path: KnowledgeBasePath,
    format: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="csv, jsonl, ttl, nt, rdfxml, jsonld, patterns, or a gazetteer: melita or list. "
            "Default: FILE's extension, or csv.",
        ),
    ] = None,
    all: Annotated[bool, Option("--all", help="Add the rejected candidates.")] = False,
    output: Annotated[Path | None, Option(metavar="FILE", help="Default: standard output.")] = None,
    confidence: WithConfidence = False,
    provenance: WithProvenance = False,
    namespace: Annotated[str | None, Option(metavar="IRI", help="RDF: what new IRIs start with.")] = None,
) -> None:
    """Write the facts or the patterns: as a table, RDF or a list."""
    populator.open(path).export(
        output or data_output(),
        format,
        all=all,
        confidence=confidence,
        provenance=provenance,
        namespace=namespace,
    )


class AnswerFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def query(
    path: KnowledgeBasePath,
    sparql: Annotated[
        str, Argument(help="A query, a .rq or .sparql file that holds one, or - for standard input.")
    ],
    format: Annotated[AnswerFormat, Option(help="How to print the answer.")] = AnswerFormat.table,
    confidence: WithConfidence = False,
    provenance: WithProvenance = False,
) -> None:
    """Run a SPARQL query on the facts."""
    from populator.knowledge.rdf.sparql import run_query
    from populator.knowledge.store import Store
    from populator.tables import write_table

    if sparql == "-" or sparql.lower().endswith((".rq", ".sparql")):
        sparql = read_input(Path(sparql))
    with Store(path) as store:
        columns, rows = run_query(store, sparql, confidence=confidence, provenance=provenance)
    if format == AnswerFormat.csv:
        write_table(data_output(), columns, rows)
    elif format == AnswerFormat.json:
        show_json([dict(zip(columns, row, strict=True)) for row in rows])
    else:
        from populator.cli.terminal import aligned

        echo("\n".join(aligned([columns, *rows])))
