"""The order of results in the indexes that Populator builds.

Relevance ranking favours short sentences that all say the same. A page is more useful as a varied sample:
first the earliest matches in documents titled by a phrase, then the rest in a fixed pseudo-random order.
"""

import hashlib
import unicodedata
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from populator.errors import InputError
from populator.search.engine import MAX_PAGE_SIZE
from populator.text.documents import Document
from populator.text.sentences import split_sentences

TITLED_FIRST = 10

# A sort key is a 23-bit priority above the sentence's 40-bit address, so it has no ties and fits a long.
_ADDRESS_BITS = 40
_PRIORITY_BITS = 23
ADDRESS_MASK = (1 << _ADDRESS_BITS) - 1
_OPENING_SENTENCES = 3
_OPENING_WEIGHT = 4
_GOLDEN_RATIO = 0x9E3779B1


Entry = tuple[str, int, int]
"""A sentence, its rank in the pseudo-random order, and its place when the earliest sentences come first."""


class Contents(NamedTuple):
    documents: int
    sentences: int
    digest: str
    """The same for any rebuild from the same documents."""


class Layout:
    """Lays documents out as lines of one file, so that a sentence's address is the offset of its line.

    A document is a line `title TAB url`, then `bytes back to that line TAB sentence` for each sentence.
    """

    def __init__(self) -> None:
        self._size = self._documents = self._sentences = 0
        self._digest = hashlib.sha256()

    def add(self, document: Document) -> tuple[list[Entry], bytes]:
        """Return the document's sentences and its lines."""
        text = unicodedata.normalize("NFC", document.text)
        heading = f"{' '.join(document.title.split())}\t{' '.join(document.url.split())}\n".encode()
        lines, entries, distance = [heading], [], len(heading)
        # Steps of the golden ratio from a hash of the document spread its sentences evenly over the order.
        state = zlib.crc32(f"{document.title}\n{document.text[:200]}".encode())
        for position, sentence in enumerate(split_sentences(text)):
            state = (state + _GOLDEN_RATIO) & 0xFFFFFFFF
            priority = state >> (32 - _PRIORITY_BITS)
            if position < _OPENING_SENTENCES:
                priority //= _OPENING_WEIGHT
            address = self._size + distance
            entries.append(
                (sentence, priority << _ADDRESS_BITS | address, position << _ADDRESS_BITS | address)
            )
            line = f"{distance}\t{sentence}\n".encode()
            lines.append(line)
            distance += len(line)
        block = b"".join(lines)
        self._digest.update(block)
        self._size += len(block)
        self._documents += 1
        self._sentences += len(entries)
        return entries, block

    def contents(self) -> Contents:
        """Sum up all that was added. An empty index is refused, so that it never replaces a useful one."""
        if not self._sentences:
            raise InputError("There is no text to index: the documents are empty.")
        return Contents(self._documents, self._sentences, self._digest.hexdigest())


def window(page: int) -> range:
    """Return the stretch of the pseudo-random order that `ranks_on_page` needs."""
    return range(max(0, page * MAX_PAGE_SIZE - TITLED_FIRST), (page + 1) * MAX_PAGE_SIZE)


def ranks_on_page(page: int, titled: Sequence[int], sampled: Sequence[int]) -> list[int]:
    """Merge the ranks of the titled matches with those in `window(page)`, showing no sentence twice."""
    rest = [rank for rank in sampled if rank not in titled]
    if page == 0:
        return [*titled, *rest][:MAX_PAGE_SIZE]
    moved_ahead = sum(rank >= sampled[0] for rank in titled) if sampled else 0
    start = TITLED_FIRST - moved_ahead
    return rest[start : start + MAX_PAGE_SIZE]
