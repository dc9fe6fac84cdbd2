"""Documents from the user's files and folders, read as a stream."""

import io
import logging
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from pkgutil import resolve_name

from populator.errors import InputError
from populator.files import user_path
from populator.text.documents.document import Document, Reader, Source
from populator.text.documents.files import FORMATS, DocumentFile, find_files

__all__ = ["Document", "Progress", "documents_in", "read_documents"]

Progress = Callable[[int, int], None]
"""Gets the bytes read so far and the bytes in all."""

_log = logging.getLogger(__name__)

# By name, so that a parser is imported only when a file needs it.
_READERS = {
    "text": "plain:read_plain",
    "markdown": "markup:read_markdown",
    "html": "markup:read_html",
    "json_lines": "json_lines:read_json_lines",
    "mediawiki": "mediawiki:read_mediawiki",
}


def read_documents(
    inputs: Iterable[Path], progress: Progress | None = None, *, skip_malformed: bool = False
) -> Iterator[Document]:
    """Yield the documents in files and folders. A malformed one is an error, or else a warning."""
    # Not part of the generator, so that a wrong path is refused before any work starts.
    files = find_files(map(user_path, inputs))
    return _documents(files, progress, skip_malformed)


def documents_in(content: bytes, address: str, suffix: str) -> Iterator[Document]:
    """Read a page or an upload: as HTML or Markdown if its suffix says so, and otherwise as text."""
    format = FORMATS[suffix] if FORMATS.get(suffix) in ("html", "markdown") else "text"
    for item in _reader(format)(Source(address, io.BytesIO(content), address, address)):
        if isinstance(item, InputError):
            raise item
        yield Document(_without_typesetting(item.text), item.title, address)


def _documents(
    files: list[DocumentFile], progress: Progress | None, skip_malformed: bool
) -> Iterator[Document]:
    sizes = [file.path.stat().st_size for file in files]
    done, total = 0, sum(sizes)
    for file, size in zip(files, sizes, strict=True):
        for item, position in _read(file):
            if isinstance(item, Document):
                yield item._replace(text=_without_typesetting(item.text))
            elif skip_malformed:
                _log.warning("Skipped: %s", item)
            else:
                raise InputError(f"{item} To go on without it, add --skip-malformed.") from item
            if progress:
                progress(done + position, total)
        done += size
    if progress:
        progress(total, total)


def _without_typesetting(text: str) -> str:
    """Drop hints on where to break a line, and compose accents: entities and escapes come after decoding."""
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").replace("\xad", "").replace("\u200b", ""))


def _reader(format: str) -> Reader:
    reader: Reader = resolve_name(f"{__name__}.{_READERS[format]}")
    return reader


def _read(file: DocumentFile) -> Iterator[tuple[Document | InputError, int]]:
    """Yield each document or fault, with how far the file has been read."""
    reader = _reader(file.format)
    try:
        with file.path.open("rb") as raw:
            for item in reader(Source(file.path, file.decompressed(raw), file.title, file.address)):
                yield item, raw.tell()
    except InputError as fault:
        yield fault, 0
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        yield InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}.", file.path), 0
