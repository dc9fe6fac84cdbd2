"""Choosing an export's format, and writing it."""

from pathlib import Path
from typing import TextIO

from populator.bootstrap.pattern_files import by_target, write_patterns
from populator.errors import InputError, unknown_name
from populator.knowledge.reports import export
from populator.knowledge.store import Store

RDF_FORMATS = ("ttl", "nt", "rdfxml", "jsonld")
FORMATS = ("csv", "jsonl", *RDF_FORMATS, "patterns", "melita", "list")
_OTHER_NAMES = {"turtle": "ttl", "rdf": "rdfxml", "owl": "rdfxml", "xml": "rdfxml", "json-ld": "jsonld"}


def choose_format(named: str | None, output: Path | None) -> str:
    """Take the format that is named, or else the one that the file's extension names, or else CSV."""
    name = (named or (output.suffix[1:] if output else "") or "csv").lower()
    name = _OTHER_NAMES.get(name, name)
    if name not in FORMATS:
        raise InputError(
            unknown_name("format", name, FORMATS) + ("" if named else " Choose one with --format.")
        )
    return name


def write_export(
    store: Store,
    stream: TextIO,
    format: str,
    *,
    all: bool = False,
    confidence: bool = False,
    provenance: bool = False,
    namespace: str | None = None,
) -> None:
    """Write one of `FORMATS`. The options are those of `KnowledgeBase.export`."""
    if format in RDF_FORMATS:
        from populator.knowledge.rdf.graph import KnowledgeGraph, RdfOptions
        from populator.knowledge.rdf.syntaxes import write_rdf

        write_rdf(KnowledgeGraph(store, RdfOptions(all, confidence, provenance, namespace)), stream, format)
    elif format in ("melita", "list"):
        from populator.lexicon.gazetteer_files import merged, write_list, write_melita

        if all:
            raise InputError("a gazetteer cannot mark a name as rejected. Leave out --all.")
        (write_melita if format == "melita" else write_list)(stream, merged([export.instance_counts(store)]))
    elif format == "patterns":
        write_patterns(stream, by_target(pattern for pattern in store.patterns() if pattern.used or all))
    else:
        (export.write_csv if format == "csv" else export.write_json_lines)(store, stream, all=all)
