"""Reading the records that are to be cut."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from os import PathLike
from pathlib import Path

from populator.errors import InputError
from populator.learning.features import code
from populator.tables import FilePath, decode_text

Texts = FilePath | Iterable[str]
"""A text file, or the records themselves."""

MAX_RECORD_CHARACTERS = 20_000
_BLOCK_BYTES, _MOST_BYTES_AT_ONCE = 1 << 18, 1 << 26
_SAMPLE_RECORDS, _SAMPLE_CHARACTERS = 1000, 150_000
_BATCH_CHARACTERS = 80_000


def read_records(path: FilePath, *, paragraphs: bool = False) -> Iterator[str]:
    """Stream a file's records: one a line, or with `paragraphs` those between blank lines."""
    return split_records(_lines(path), path, paragraphs=paragraphs)


def _lines(path: FilePath) -> Iterator[str]:
    try:
        with Path(path).open("rb") as stream:
            while block := stream.read(_BLOCK_BYTES):
                # UTF-16, which has zero bytes, cannot be cut at a line feed.
                block += (stream.read if b"\0" in block else stream.readline)(_MOST_BYTES_AT_ONCE)
                if len(block) >= _BLOCK_BYTES + _MOST_BYTES_AT_ONCE:
                    raise InputError("is too large for its encoding or line ends. Save it as UTF-8.", path)
                yield from decode_text(block, path).removesuffix("\n").split("\n")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from error


def split_records(lines: Iterable[str], name: FilePath, *, paragraphs: bool = False) -> Iterator[str]:
    numbered = enumerate(map(str.strip, lines), 1)
    for _, group in groupby(numbered, lambda line: bool(line[1]) if paragraphs else line[0]):
        record = ""
        for number, line in group:
            record = checked(f"{record}\n{line}" if record else line, name, number)
        if record:
            yield record


def texts_of(texts: Texts) -> Iterator[str]:
    return read_records(texts) if isinstance(texts, str | PathLike) else map(checked, texts)


def checked(record: object, name: FilePath | None = None, line: int | None = None) -> str:
    if not isinstance(record, str):
        raise InputError(f"A record must be text, and {record!r} is not.")
    if len(record) > MAX_RECORD_CHARACTERS:
        limit = f"{MAX_RECORD_CHARACTERS:,} characters"
        raise InputError(f"A record is over the limit of {limit}. Put each on a line of its own.", name, line)
    return record


def sample(texts: Iterable[str]) -> list[str]:
    """Draw enough distinct records to learn from. Their order in the file does not matter."""
    chosen = dict[str, None]()
    for batch in batches(texts):
        drawn = heapq.nsmallest(
            _SAMPLE_RECORDS, chosen | dict.fromkeys(batch), lambda text: (code(text), text)
        )
        chosen = dict.fromkeys(drawn)
    sizes = accumulate(map(len, chosen))
    return [text for text, size in zip(chosen, sizes, strict=True) if size <= _SAMPLE_CHARACTERS]


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
