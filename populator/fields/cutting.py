"""From a label for each word to fields, with the punctuation that belongs to each."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from populator.fields.examples import Examples
from populator.fields.records import Field, Labelling, Record, runs
from populator.fields.words import Words, is_word

_DELIMITERS = " \t\n,;:.|/\\-‐‑‒–—―•·()[]{}<>\"'`“”„‘’«»…!"
_CLOSERS = dict(zip("([{“«‘", ")]}”»’", strict=True))
_PLAIN_GAPS = frozenset({"", " ", ", ", ". ", "; ", "."})
_BRACKET = re.compile(r'[()\[\]{}“”«»‘"]')
_SIGN = re.compile(r"(?<![^\s(])[-−+.]$")
_USUAL, _USUAL_STOP = 0.02, 0.25


class Punctuation(NamedTuple):
    """The marks that a column's values begin and end with, longest first."""

    leading: list[str]
    trailing: list[str]


def usual_punctuation(examples: Examples) -> list[Punctuation]:
    found = [(Counter[str](), Counter[str]()) for _ in examples.columns]
    for text, label, cells in examples.values:
        found[label][0][_marks_opening(text)] += int(cells)
        found[label][1][_marks_opening(text[::-1])[::-1].rstrip(" ,;:")] += int(cells)

    def usual(marks: Counter[str]) -> list[str]:
        # A full stop is mostly a delimiter, so it takes more to keep one.
        total, stops = marks.total(), marks.pop(".", 0)
        kept = [mark for mark, cells in marks.items() if mark and cells >= _USUAL * total]
        return sorted(kept + ["."] * (stops >= _USUAL_STOP * total), key=len, reverse=True)

    return [Punctuation(usual(leading), usual(trailing)) for leading, trailing in found]


def _marks_opening(text: str) -> str:
    return "".join(takewhile(lambda character: not is_word(character), text))


def cut(
    words: Words, found: Labelling, columns: list[str], punctuation: list[Punctuation]
) -> Iterator[Record]:
    """Make a field, or a piece of the remainder, of each run of words with one label."""
    starts, ends = runs(words, found.labels)
    parts = np.broadcast_arrays(starts, ends, found.labels[starts], found.confidence)
    segments = list(zip(*(part.tolist() for part in parts), strict=True))
    names, usual = [*columns, None], [*punctuation, Punctuation([], [])]
    edges = starts.searchsorted(words.edges).tolist()
    for number, text in enumerate(words.texts):
        fields, remainder, done = list[Field](), list[Field](), 0
        for first, stop, label, confidence in segments[edges[number] : edges[number + 1]]:
            start, end = words.spans[first][0], words.spans[stop - 1][1]
            before, after = text[done:start], words.gaps[stop + number]
            if before not in _PLAIN_GAPS or after not in _PLAIN_GAPS or usual[label].trailing:
                leading, trailing = _own_marks(before, text[start:end], after, usual[label], not done)
                remainder += _stray_marks(text, done, start - leading)
                start, end = start - leading, end + trailing
            field, done = Field(names[label], text[start:end], start, end, confidence), end
            (fields if field.column is not None else remainder).append(field)
        remainder += _stray_marks(text, done, len(text), _DELIMITERS if done else " ")
        yield Record(text, tuple(fields), tuple(remainder))


def _own_marks(before: str, text: str, after: str, usual: Punctuation, opens_record: bool) -> tuple[int, int]:
    """How many characters of the gaps on either side belong to a field."""
    # A minus sign, a percentage and a measure in feet or minutes mean something else without their mark.
    sign = _SIGN.search(before if opens_record else f"x{before}") if text[0].isdigit() else None
    unit = re.match(r" ?[%‰]|[′″+]", after) if text[-1].isdigit() else None
    leading = next(
        (len(mark) for mark in usual.leading if before.endswith(mark)), len(sign[0]) if sign else 0
    )
    trailing = next(
        (len(mark) for mark in usual.trailing if after.startswith(mark)), unit.end() if unit else 0
    )
    if _BRACKET.search(whole := before[len(before) - leading :] + text + after[:trailing]):
        for opener, closer in _CLOSERS.items():
            unclosed = whole.count(opener) - whole.count(closer)
            if unclosed > 0:
                trailing = max(trailing, after.find(closer) + 1)
            elif unclosed < 0 and opener in before:
                leading = max(leading, len(before) - before.rfind(opener))
        if whole.count('"') % 2 and '"' in after:
            trailing = max(trailing, after.find('"') + 1)
    return leading, trailing


def _stray_marks(text: str, start: int, end: int, delimiters: str = _DELIMITERS) -> list[Field]:
    """Marks between fields that do more than separate them, such as a question mark."""
    if not (marks := text[start:end].strip(delimiters)):
        return []
    start = text.index(marks, start)
    return [Field(None, marks, start, start + len(marks))]
