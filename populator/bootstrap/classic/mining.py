"""Mining: a pattern is the text between the two names of an example, inside one sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from populator.bootstrap.classic.patterns import LABEL, SUBJECT, is_literal
from populator.bootstrap.classic.reading import Line, folded_words
from populator.text.spans import Span

_MAX_TOKENS_BETWEEN = 8


class Occurrence(NamedTuple):
    pattern: str
    line: Line
    subject: Span
    other: Span
    """The object, or the label of the class."""


def mine(line: Line, subject: str, other: str, other_slot: str) -> Iterator[Occurrence]:
    others = list(line.find(folded_words(other)))
    for here in line.find(folded_words(subject)) if others else ():
        for there in others:
            (left, first), (right, second) = sorted([(here, SUBJECT), (there, other_slot)])
            if not 0 <= right[0] - left[1] <= _MAX_TOKENS_BETWEEN:
                continue
            between = [token.lower().replace("’", "'") for token in line.tokens[left[1] : right[0]]]
            pattern = " ".join([first, *between, second])
            # Engines ignore marks, so "{x} , {y}" would be a search for a bare name.
            is_usable = other_slot == LABEL or (any(map(str.isalpha, between)) and line.is_whole(there))
            if is_usable and line.is_whole(here) and is_literal(pattern) and "{" not in between:
                yield Occurrence(pattern, line, here, there)
