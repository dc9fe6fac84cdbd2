"""Annotated documents from files and folders."""

from collections.abc import Iterable
from pathlib import Path

from populator.errors import InputError
from populator.rules.annotations import Annotated, parse_tagged
from populator.tables import FilePath, read_text
from populator.text.documents.document import MAX_DOCUMENT_BYTES
from populator.text.documents.files import files_below


def list_files(inputs: Iterable[FilePath]) -> list[Path]:
    """Return each file once, and those in folders by name. Annotated files come with any extension."""
    files: dict[Path, Path] = {}
    for path in map(Path, inputs):
        if not path.exists():
            raise InputError("no such file or folder.", path)
        found = sorted(files_below(path)) if path.is_dir() else [path]
        if not found:
            raise InputError("this folder holds no files.", path)
        for file in found:
            if file.stat().st_size > MAX_DOCUMENT_BYTES:
                raise InputError(f"is over the limit of {MAX_DOCUMENT_BYTES >> 20} MB. Split it.", file)
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_tagged(*inputs: FilePath) -> list[Annotated]:
    """Read annotated documents from files and folders, one to a file."""
    files = list_files(inputs)
    return parse_tagged(map(read_text, files), list(map(str, files)))
