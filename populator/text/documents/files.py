"""Which files to read, and how to open them."""

import bz2
import gzip
import logging
import lzma
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from populator.errors import InputError

_log = logging.getLogger(__name__)

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
FORMATS = {
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".jsonl", ".ndjson"], "json_lines"),
    ".xml": "mediawiki",
}
# In a folder, files like these are seldom documents.
_FORMATS_WHEN_NAMED = {"": "text", ".json": "json_lines"}
_SUPPORTED = f"Supported: {', '.join(FORMATS)}; each also as {', '.join(_DECOMPRESSORS)}."
_DUMP_PART = re.compile(r"-p\d+p\d+$")


class DocumentFile(NamedTuple):
    path: Path
    format: str

    @property
    def title(self) -> str:
        return _uncompressed(Path(self.address)).stem.replace("_", " ")

    @property
    def address(self) -> str:
        """The path as valid text, which a file's name need not be."""
        return os.fsencode(self.path.as_posix()).decode(errors="replace")

    def decompressed(self, raw: IO[bytes]) -> IO[bytes]:
        decompressor = _DECOMPRESSORS.get(self.path.suffix.lower())
        return decompressor(raw) if decompressor else raw


def find_files(inputs: Iterable[Path]) -> list[DocumentFile]:
    """List each file once, in the order given and by name within a folder."""
    found: dict[Path, DocumentFile] = {}
    for path in inputs:
        for file in _files_in(path) if path.is_dir() else [_named_file(path)]:
            found.setdefault(file.path.resolve(), file)
    return list(found.values())


def _named_file(path: Path) -> DocumentFile:
    if not path.is_file():
        raise InputError("no such file or folder.", path)
    if format := (FORMATS | _FORMATS_WHEN_NAMED).get(_suffix(path)):
        return DocumentFile(path, format)
    raise InputError(f"{_suffix(path)} files cannot be read. {_SUPPORTED}", path)


def _files_in(folder: Path) -> list[DocumentFile]:
    paths = sorted(files_below(folder))
    files = [DocumentFile(path, FORMATS[_suffix(path)]) for path in paths if _suffix(path) in FORMATS]
    if not files:
        raise InputError(f"this folder holds no documents. {_SUPPORTED}", folder)
    if others := Counter(_suffix(path) or "no suffix" for path in paths if _suffix(path) not in FORMATS):
        kinds = ", ".join(f"{suffix} ({number})" for suffix, number in others.most_common(8))
        _log.info("Leaving out files of other kinds in %s: %s.", folder, kinds)
    return files


def files_below(folder: Path) -> Iterator[Path]:
    """Yield the files below a folder, except hidden ones and those behind a link to a folder."""
    for path in folder.iterdir():
        if path.name.startswith("."):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from files_below(path)


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path


def _suffix(path: Path) -> str:
    return _DUMP_PART.sub("", _uncompressed(path).suffix.lower())
