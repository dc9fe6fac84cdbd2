"""Numbers in text, with the words that bound them: "27.5 billion", "twenty five", "more than 50"."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from populator.lexicon.clauses import word_at

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_DIGITS = re.compile(r"((?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d+)?)(?:st|nd|rd|th)?")
_ROUGHLY = 0.15
# The words before a number, and the multiples of it that they allow.
_BOUNDS = {
    **dict.fromkeys(("more than", "at least", "over", "above"), (1, math.inf)),
    **dict.fromkeys(("less than", "fewer than", "at most", "up to", "under", "below"), (0, 1)),
    **dict.fromkeys(("about", "around", "roughly", "approximately"), (1 - _ROUGHLY, 1 + _ROUGHLY)),
    **dict.fromkeys(("nearly", "almost"), (1 - _ROUGHLY, 1)),
}


class Quantity(NamedTuple):
    value: float
    low: float
    high: float
    start: int
    end: int
    """Its words, bound included, are `words[start:end]`."""

    def implies(self, other: "Quantity") -> bool:
        """80 implies "more than 50", and "about 80" implies 80. "More than 80" does not imply "under 80"."""
        within = other.low <= self.low and self.high <= other.high
        return within or (self.value == other.value and other.low == other.high)

    def excludes(self, other: "Quantity") -> bool:
        return not self.implies(other) and (self.high <= other.low or other.high <= self.low)


def find_quantities(words: Sequence[str]) -> list[Quantity]:
    """Return the numbers among lower-cased tokens."""
    found: list[Quantity] = []
    for position in range(len(words)):
        if (not found or position >= found[-1].end) and (number := _read_number(words, position)):
            value, end = number
            before = word_at(words, position - 1)
            bound = next(filter(_BOUNDS.get, (f"{word_at(words, position - 2)} {before}", before)), "")
            low, high = _BOUNDS.get(bound, (1, 1))
            upper = high if math.isinf(high) else high * value
            found.append(Quantity(value, low * value, upper, position - len(bound.split()), end))
    return found


def _read_number(words: Sequence[str], start: int) -> tuple[float, int] | None:
    """Return the value of the number that starts here, and where it ends."""
    digits = _DIGITS.fullmatch(words[start])
    if not (digits or words[start] in _VALUES or words[start] in _SCALES):
        return None
    total, group, end = 0.0, float(digits[1].replace(",", "")) if digits else 0.0, start + bool(digits)
    while True:
        word, before = word_at(words, end), word_at(words, end - 1)
        if word in _SCALES and _SCALES[word] < 1000 and group < 100:
            group = (group or 1) * _SCALES[word]
        elif word in _SCALES and (group or end == start):
            total, group = total + (group or 1) * _SCALES[word], 0
        elif word in _VALUES and (end == start or _can_follow(before, word)):
            group += _VALUES[word]
        elif not (word == "and" and before in _SCALES and word_at(words, end + 1) in _VALUES):
            return round(total + group, 9), end
        end += 1


def _can_follow(before: str, word: str) -> bool:
    return before in _SCALES or before == "and" or (_VALUES.get(before, 0) >= 20 and _VALUES[word] < 10)
