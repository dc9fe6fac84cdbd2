"""Word boundaries as annotation: what is known of each gap between two characters."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from populator.errors import InputError
from populator.learning.features import Column
from populator.recipes.flow.passages import Passage
from populator.recipes.flow.words import character_type
from populator.text.spans import Span

JOINED, PARTED, UNKNOWN = 0, 1, -1
_MARKS = {"-": JOINED, "|": PARTED, " ": UNKNOWN, "?": UNKNOWN}
_UNSPACED_SCRIPTS = frozenset("CJK HIRAGANA KATAKANA THAI LAO KHMER MYANMAR TIBETAN".split())


class Gaps(NamedTuple):
    text: str
    marks: Column
    """For the gap after each character: JOINED, PARTED or UNKNOWN."""

    @classmethod
    def of(cls, passage: Passage) -> Self:
        marks = np.full(len(passage.text), PARTED)
        for start, end in passage.spans:
            marks[start : end - 1] = JOINED
        return cls(passage.text, marks)

    @property
    def is_annotated(self) -> bool:
        return bool((self.marks[:-1] != UNKNOWN).any())

    def covers(self, start: int, end: int) -> bool:
        """Whether every gap in and around a span is annotated."""
        return UNKNOWN not in self.marks[:-1][max(start - 1, 0) : end]

    def whole_words(self) -> list[Span]:
        cuts = [0, *(np.flatnonzero(self.marks[:-1] == PARTED) + 1).tolist(), len(self.text)]
        return [span for span in pairwise(cuts) if self.covers(*span)]


def has_gap_marks(text: str) -> bool:
    return all(mark in _MARKS for line in text.split("\n") for mark in line.strip()[1::2])


def read_gaps(text: str, source: str) -> list[Gaps]:
    """Read lines such as "弱 火 で|煮-立-て|る", where a space or "?" leaves a gap open."""
    found = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not has_gap_marks(line):
            advice = "Give CoNLL-U, or text with |, - or a space between every two characters."
            raise InputError(f"is not annotated text. {advice}", source, number)
        if line:
            marks = [_MARKS[mark] for mark in line[1::2]]
            found.append(Gaps(line[::2], np.array([*marks, UNKNOWN][: len(line[::2])])))
    return found


def is_unspaced(text: str) -> bool:
    """Whether most letters are of scripts that put no spaces between words."""
    if text.isascii():
        return False
    scripts = [character_type(character) for character in text if character.isalpha()]
    return 2 * sum(script in _UNSPACED_SCRIPTS for script in scripts) > len(scripts)
