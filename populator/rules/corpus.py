"""Documents as columns of token attributes, laid end to end so that a rule is tried on all at once.

A *place* is the gap before a token, and has that token's number. Tags go in places.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import Self, TypeVar

import numpy as np

from populator.learning.arrays import Ints, Mask
from populator.lexicon.categories import categorise, semantic_class
from populator.text.names import identity

_Cell = TypeVar("_Cell")

ATTRIBUTES = ("case", "category", "gazetteer", "word", "lemma", "meaning", "part", "space", "line")
CASES = "lower title upper initial mixed uncased mark break digit digits2 digits3 digits4 digits".split()
SPACES = ("none", "single", "wide")
MAX_WINDOW = 8
LINE_BREAK, BLANK_LINE = "\n", "\n\n"

_UNSPACED = "¼-¾⅐-⅞\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_UNSEEN = "\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff"
# Not the common tokeniser: people put tags inside its words ("18g", "3pm-4pm"), and it drops line breaks.
_PIECE = re.compile(
    rf"((?:[^\W\d_{_UNSPACED}]++[\u0300-\u036f\u0900-\u0963]*+)++|\d+|\n(?:\s*\n)?|[^\s{_UNSEEN}])"
)


class Column:
    """One text value for each row, held as numbers."""

    def __init__(self, codes: Ints, values: Sequence[str]) -> None:
        self.codes = codes
        self.values = values

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        return cls(*_numbered(cells))

    def mapped(self, change: Callable[[str], str]) -> "Column":
        changed = Column.of(map(change, self.values))
        return changed.at(self.codes)

    def at(self, rows: Ints) -> "Column":
        return Column(self.codes[rows], self.values)

    def cells(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    def code(self, value: str) -> int:
        """Return -1 for a value that no row has."""
        return self._numbers.get(value, -1)

    def rows(self, value: str) -> Ints:
        order, bounds = self._index
        code = self.code(value)
        return order[bounds[code] : bounds[code + 1]] if code >= 0 else order[:0]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {value: code for code, value in enumerate(self.values)}

    @cached_property
    def _index(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.codes.astype(np.min_scalar_type(len(self.values))), kind="stable")
        return order, np.searchsorted(self.codes[order], np.arange(len(self.values) + 1))


class Corpus:
    """Line breaks are tokens, and `MAX_WINDOW` of them keep the documents apart."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        # Gaps and tokens take turns in each split, so the sums of their lengths are the offsets.
        splits = [_PIECE.split(text.strip()) for text in texts]
        tokens = [LINE_BREAK] * MAX_WINDOW
        bounds, firsts = [np.zeros(2 * MAX_WINDOW, np.intp)], [MAX_WINDOW]
        for text, split in zip(texts, splits, strict=True):
            offsets = np.fromiter(map(len, split[:-1]), np.intp).cumsum() + len(text) - len(text.lstrip())
            bounds += [offsets, np.full(2 * MAX_WINDOW, len(text))]
            tokens += split[1::2] + [LINE_BREAK] * MAX_WINDOW
            firsts.append(len(tokens))
        self.size = len(tokens)
        self.firsts = np.array(firsts)
        """Each document's first token, and then the end."""
        self.document = np.searchsorted(self.firsts, np.arange(self.size), side="right") - 1
        self.starts, self.ends = np.concatenate(bounds).reshape(-1, 2).T.copy()
        written = Column.of(tokens)
        reading_codes, readings = _numbered(categorise(tokens))
        self.columns = {
            "word": written.mapped(word_of),
            "case": written.mapped(_case),
            "lemma": Column.of(word_of(lemma) for lemma, _ in readings).at(reading_codes),
            "category": Column.of(category for _, category in readings).at(reading_codes),
            "meaning": written.mapped(semantic_class),
        }
        self.is_break: Mask = self.columns["case"].codes == self.columns["case"].code("break")
        self.columns |= {"space": self._spaces(), "line": self._line_openers()}

    def _spaces(self) -> Column:
        """What stands before each token. A line's first token has a single space unless it is indented."""
        width = self.starts - np.roll(self.ends, 1)
        begins_line = np.roll(self.is_break, 1)
        return Column(np.where(self.is_break, 1, np.clip(np.maximum(width, 0) + begins_line, 0, 2)), SPACES)

    def _line_openers(self) -> Column:
        """The first word of each token's line, which in a form or a header is its label."""
        word, rows = self.columns["word"], np.arange(self.size)
        is_word = np.array([value[:1].isalnum() for value in word.values])[word.codes]
        line_start = np.maximum.accumulate(np.where(np.roll(self.is_break, 1), rows, 0))
        stops = np.flatnonzero(is_word | self.is_break)
        return word.at(stops[np.searchsorted(stops, line_start)])

    def tokens_of(self, document: int, start: int, end: int) -> tuple[int, int]:
        """Return the places around the tokens that a stretch of a document's text touches."""
        first, last = self.firsts[document], self.firsts[document + 1] - MAX_WINDOW
        opening = first + self.ends[first:last].searchsorted(start, side="right")
        return int(opening), int(first + self.starts[first:last].searchsorted(end))

    def places(self, closing: bool) -> Mask:
        """Where a tag can go: a span neither starts nor ends with a line break."""
        return np.roll(~self.is_break, int(closing))


def _numbered(cells: Iterable[_Cell]) -> tuple[Ints, list[_Cell]]:
    numbers: dict[_Cell, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, cells), np.intp), list(numbers)


def pieces(text: str) -> list[str]:
    """Return the `word` of each token in the text."""
    return list(map(word_of, _PIECE.findall(text)))


@lru_cache(maxsize=1 << 17)
def word_of(token: str) -> str:
    if token.startswith(LINE_BREAK):
        return LINE_BREAK if token == LINE_BREAK else BLANK_LINE
    word = identity(token)
    return word if _PIECE.fullmatch(word) else token


def _case(token: str) -> str:
    if token.isdecimal():
        return "digit" if len(token) == 1 else f"digits{len(token)}" if len(token) < 5 else "digits"
    if token.isnumeric():
        return "digit"
    if not token[0].isalpha():
        return "break" if token.isspace() else "mark"
    if token.isupper():
        return "initial" if len(token) == 1 else "upper"
    if token.islower():
        return "lower"
    return "title" if token.istitle() else "uncased" if token.lower() == token else "mixed"
