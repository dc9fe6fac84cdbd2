"""Documents from the user's files."""

import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson

from populator.text.documents.document import Document

__all__ = ["Document", "read_documents"]


def read_documents(inputs: Iterable[Path]) -> Iterator[Document]:
    for path in inputs:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
            for line in lines:
                record = orjson.loads(line)
                yield Document(record["text"], record.get("title", ""), record.get("url", ""))
