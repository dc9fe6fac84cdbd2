"""What every reader takes and yields."""

from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from populator.errors import InputError
from populator.tables import FilePath

MAX_DOCUMENT_BYTES = 16 * 2**20


class Document(NamedTuple):
    """Plain text in which a line break ends a sentence."""

    text: str
    title: str = ""
    url: str = ""


class Source(NamedTuple):
    """An open file, decompressed."""

    path: FilePath
    stream: IO[bytes]
    title: str
    """The file's name as words, for a document that has no title of its own."""
    address: str

    def document(self, text: str, title: str = "", url: str = "") -> Document:
        return Document(text, title or self.title, url or self.address)

    def whole(self) -> bytes:
        content = self.stream.read(MAX_DOCUMENT_BYTES + 1)
        if len(content) > MAX_DOCUMENT_BYTES:
            raise self.too_large()
        return content

    def too_large(self, line: int | None = None) -> InputError:
        limit = MAX_DOCUMENT_BYTES // 2**20
        return InputError(f"is over the limit of {limit} MB for one document. Split it.", self.path, line)


Reader = Callable[[Source], Iterator[Document | InputError]]
"""Yields a fault that it can read past, and raises one that it cannot."""
