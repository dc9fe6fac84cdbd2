"""The patterns that connect two places in a sentence, from the literal to the loose.

A pattern is a row of symbols, and is handled by its hash; its text is worked out only to be shown.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from populator.bootstrap.coupled.symbols import (
    END,
    GAP,
    NAME,
    NOTHING,
    START,
    X_TITLE,
    Y_TITLE,
    Symbols,
    X,
    Y,
)
from populator.learning.arrays import Ints, Mask, spread

LONGEST_LITERAL = 6
LONGEST_GAP = 22
HAS_KEYWORD, HAS_GAP = 1, 2
"""The lowest bits of a pattern's hash."""
_TAIL = 4
_LOOK_BACK_FOR_KEYWORD = 6
_MULTIPLIER = np.int64(0x1E37_79B9_7F4A_7C15)

Columns = list[Ints]


class Links(NamedTuple):
    """Pairs of places in the symbol stream, the first before the second, and the slots that they fill."""

    first_left: Ints
    first_right: Ints
    second_left: Ints
    second_right: Ints
    first_slot: Ints
    second_slot: Ints

    def select(self, rows: Ints) -> "Links":
        return Links(*(column[rows] for column in self))


class PatternMaker:
    def __init__(self, symbols: Symbols, stream: Ints, keywords: Mask, with_gaps: bool = True) -> None:
        self._symbols = symbols
        self._stream = stream
        self._keywords = keywords
        self._with_gaps = with_gaps
        self._is_content = symbols.content_words()

    def hashes(self, links: Links, literal_only: bool = False) -> tuple[Ints, Ints]:
        """Return a link's index and a hash for every pattern that matches."""
        made = [
            (rows.astype(np.int32), self._hash(columns))
            for rows, columns in self._templates(links, literal_only)
        ]
        return np.concatenate([rows for rows, _ in made]), np.concatenate([hashes for _, hashes in made])

    def texts(self, links: Links, wanted: Ints) -> list[str]:
        """Return the text of one pattern for each link, given the pattern's hash."""
        texts = [""] * len(wanted)
        for rows, columns in self._templates(links, literal_only=False):
            hits = np.flatnonzero(self._hash(columns) == wanted[rows])
            table = np.stack([column[hits] for column in columns], axis=1).tolist()
            for row, symbols in zip(rows[hits].tolist(), table, strict=True):
                texts[row] = " ".join(self._symbols.texts[symbol] for symbol in symbols if symbol)
        return texts

    def hash_of(self, symbols: list[int]) -> int:
        return int(self._hash([np.array([symbol]) for symbol in symbols])[0])

    def keyword_beside(self, left: Ints, right: Ints) -> Mask:
        near = (left - 2, left - 1, right, right + 1)
        return np.asarray(np.any([self._keywords[self._stream[place]] for place in near], axis=0))

    def catch_alls(self) -> list[int]:
        """Return the patterns that ask for nothing but a shared sentence."""
        return [
            self.hash_of([first, GAP, second])
            for first, second in ((X, Y), (Y, X), (X_TITLE, Y), (Y_TITLE, X))
        ]

    def _hash(self, columns: Columns) -> Ints:
        state = np.zeros(len(columns[0]), np.int64)
        has_keyword, has_gap = np.zeros((2, len(state)), bool)
        for column in columns:
            state = np.where(column, (state + column) * _MULTIPLIER, state)
            has_keyword |= self._keywords[column]
            has_gap |= column == GAP
        return np.asarray((state >> 32) & ~3 | has_keyword * HAS_KEYWORD | has_gap * HAS_GAP, np.int32)

    def _templates(self, links: Links, literal_only: bool) -> Iterator[tuple[Ints, Columns]]:
        lengths = links.second_left - links.first_right
        for length in range(LONGEST_LITERAL + 1):
            rows = np.flatnonzero(lengths == length)
            for subset, columns in self._literal(links.select(rows), length, literal_only):
                yield rows[subset], columns
        if self._with_gaps and not literal_only:
            rows = np.flatnonzero((lengths >= 1) & (lengths <= LONGEST_GAP))
            for subset, columns in self._gapped(links.select(rows)):
                yield rows[subset], columns

    def _literal(self, links: Links, length: int, bare_only: bool) -> Iterator[tuple[Ints, Columns]]:
        stream = self._stream
        every = np.arange(len(links.first_left))
        core = [links.first_slot, *(stream[links.first_right + k] for k in range(length)), links.second_slot]
        yield every, core
        if bare_only:
            return
        yield every, [*core, stream[links.second_right]]
        # A title stands nowhere, so nothing comes before it.
        rows = np.flatnonzero(links.first_right > links.first_left)
        core, left = [column[rows] for column in core], links.first_left[rows]
        yield rows, [stream[left - 1], *core]
        inside = np.flatnonzero(stream[left - 1] > END)
        yield rows[inside], [column[inside] for column in (stream[left - 2], stream[left - 1], *core)]
        reach = inside
        for distance in range(2, _LOOK_BACK_FOR_KEYWORD + 1 if self._with_gaps else 0):
            reach = reach[~np.isin(stream[left[reach] - distance], (START, END))]
            hits = reach[self._keywords[stream[left[reach] - distance]]]
            gap = np.full(len(hits), GAP)
            yield rows[hits], [stream[left[hits] - distance], gap, *(column[hits] for column in core)]

    def _gapped(self, links: Links) -> Iterator[tuple[Ints, Columns]]:
        stream = self._stream
        start, end = links.first_right, links.second_left
        places, owners = spread(start, end)
        words = stream[places]
        gap = np.full(len(start), GAP)
        after = stream[links.second_right]
        yield np.arange(len(start)), [links.first_slot, gap, links.second_slot]
        yield np.arange(len(start)), [links.first_slot, stream[start], gap, links.second_slot, after]

        # Marks and numbers alone can tell two slots apart, as in "( ... - <name> <number> , {y}".
        rows = np.flatnonzero(end - start > LONGEST_LITERAL)
        tail = stream[end[rows, None] - np.arange(_TAIL, 0, -1)]
        is_bare = ~self._is_content[tail].any(axis=1)
        rows, tail = rows[is_bare], tail[is_bare]
        yield rows, [links.first_slot[rows], stream[start[rows]], gap[rows], *tail.T, links.second_slot[rows]]

        # A name in a gap is a rival for the slot beside it, so such a gap makes a pattern of its own.
        names = np.concatenate([[0], np.cumsum(words == NAME)])
        hits = np.flatnonzero(self._is_content[words])
        rows, place = owners[hits], places[hits]
        before = _gap(names[hits] > names[hits - (place - start[rows])])
        behind = _gap(names[hits + (end[rows] - place)] > names[hits])
        head = [links.first_slot[rows], *before, words[hits]]
        yield rows, [*head, *behind, links.second_slot[rows]]
        near = np.flatnonzero(end[rows] - place == 2)
        yield rows[near], [c[near] for c in (*head, stream[place + 1], links.second_slot[rows])]
        far = np.flatnonzero(end[rows] - place > 2)
        yield rows[far], [c[far] for c in (*head, *behind, stream[end[rows] - 1], links.second_slot[rows])]


def untouched_by(patterns: list[int], links: Ints, hashes: Ints) -> Mask:
    """Mark the matches whose link none of these patterns matches."""
    return ~np.isin(links, links[np.isin(hashes, patterns)])


def _gap(holds_name: Mask) -> Columns:
    return [
        np.full(len(holds_name), GAP),
        np.where(holds_name, NAME, NOTHING),
        np.where(holds_name, GAP, NOTHING),
    ]
