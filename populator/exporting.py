"""Choosing an export's format."""

from pathlib import Path

from populator.errors import InputError, unknown_name

RDF_FORMATS = ("ttl", "nt", "rdfxml", "jsonld")
FORMATS = ("csv", "jsonl", *RDF_FORMATS, "patterns")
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
