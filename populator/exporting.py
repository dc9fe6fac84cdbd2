"""Choosing an export's format, and writing its file safely."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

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


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Open a file for writing. What it held stays there until the new content is complete."""
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}")
    try:
        with draft.open("w", encoding="utf-8", newline="") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
