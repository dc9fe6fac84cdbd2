"""Documents in batches of an even size."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from populator.rules.corpus import MAX_WINDOW

_SECTION_LENGTH = 200_000


class Section(NamedTuple):
    document: int
    offset: int
    text: str


def batches(texts: Iterable[str]) -> Iterator[list[Section]]:
    """Gather short texts and cut long ones, so that memory does not grow with the input."""
    batch, length = [], 0
    for number, text in enumerate(texts):
        for start, end in _cuts(text):
            batch.append(Section(number, start, text[start:end]))
            length += end - start + MAX_WINDOW
            if length >= _SECTION_LENGTH:
                yield batch
                batch, length = [], 0
    if batch:
        yield batch


def _cuts(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while (limit := start + _SECTION_LENGTH) < len(text):
        gaps = (text.rfind(gap, limit - _SECTION_LENGTH // 2, limit) for gap in ("\n\n", "\n", " "))
        end = next((gap for gap in gaps if gap > 0), limit)
        yield start, end
        start = end
    yield start, len(text)
