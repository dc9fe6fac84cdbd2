"""Literal patterns, and the searches that they become when one slot is filled."""

import re
from collections.abc import Iterator
from functools import cached_property

from populator.bootstrap.classic.reading import Line, Phrases, Words, folded_words
from populator.bootstrap.pattern_files import END, GAP, SHAPES, SLOTS, START
from populator.text.spans import Span

SUBJECT, OBJECT, LABEL, PLURAL_LABEL = "{x}", "{y}", "{class}", "{classes}"

_OWN_SLOTS = frozenset({SUBJECT, OBJECT, LABEL, PLURAL_LABEL})
_NOT_LITERAL = frozenset({*SLOTS, *SHAPES, GAP, START, END}) - _OWN_SLOTS
_SPACE_AT_MARK = re.compile(r" (?=[,;:.)!?]|'s\b)|(?<=\() ")


def is_literal(pattern: str) -> bool:
    """Whether a pattern has two slots and otherwise only words and marks."""
    tokens = pattern.split()
    return _NOT_LITERAL.isdisjoint(tokens) and sum(token in _OWN_SLOTS for token in tokens) == 2


def other_slot(pattern: str) -> str:
    return next(token for token in pattern.split() if token in _OWN_SLOTS and token != SUBJECT)


def as_phrase(tokens: list[str], names: dict[str, str]) -> str:
    """Write tokens as text, with names in their slots. Marks at either end mean nothing to an engine."""
    wordy = [place for place, token in enumerate(tokens) if any(map(str.isalnum, token))]
    text = _SPACE_AT_MARK.sub("", " ".join(tokens[wordy[0] : wordy[-1] + 1])) if wordy else ""
    return re.sub(r"\{\w+\}", lambda slot: names[slot[0]], text)


class Probe:
    """A pattern with a known name, the anchor, in one slot. The other slot is open."""

    def __init__(self, pattern: str, slot: str, anchor: str) -> None:
        self.pattern, self.slot, self.anchor = pattern, slot, anchor
        self.open_slot = other_slot(pattern) if slot == SUBJECT else SUBJECT
        tokens = pattern.split()
        place = tokens.index(self.open_slot)
        self._sides = tokens[:place], tokens[place + 1 :]
        self.phrases: Phrases = tuple(filter(None, (as_phrase(side, {slot: anchor}) for side in self._sides)))

    @cached_property
    def before(self) -> Words:
        """The words in front of the open slot."""
        return self._words(self._sides[0])

    @cached_property
    def after(self) -> Words:
        return self._words(self._sides[1])

    def openings(self, line: Line) -> Iterator[int]:
        """Yield where the open slot starts; where it ends, if the pattern starts with it."""
        if self.before:
            return (end for _, end in line.find(self.before))
        return (start for start, _ in line.find(self.after))

    def anchor_span(self, opening: int, closing: int) -> Span:
        """Return where the anchor is, given where the open slot starts and ends."""
        is_before = self.slot in self._sides[0]
        side = self._sides[0 if is_before else 1]
        start = opening - len(self.before) if is_before else closing
        start += len(self._words(side[: side.index(self.slot)]))
        return start, start + len(folded_words(self.anchor))

    def _words(self, tokens: list[str]) -> Words:
        return tuple(
            word for token in tokens for word in folded_words(self.anchor if token == self.slot else token)
        )
