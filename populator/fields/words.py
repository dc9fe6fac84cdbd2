"""Records as a run of words. The punctuation and space between two words is the gap that joins them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from populator.fields.dates import MONTH_NUMBERS
from populator.learning.features import code
from populator.lexicon.stopwords import STOPWORDS
from populator.text.spans import Span
from populator.text.tokens import token_offsets

Keys = NDArray[np.uint64]
_Value = TypeVar("_Value", bound=np.generic)

_ACCENTS = re.compile("[\u0300-\u036f]")
_SIGNS = re.compile(r"[^\w\0-\x7f]")
_PLAIN_MARKS = str.maketrans("“”„«»‘’‚‐‑‒–—―−", '"""""\'\'\'-------')
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Traits(NamedTuple):
    """What is counted about each word, as numbers that are the same in every process."""

    word: Keys
    """Without case or accents."""
    kind: Keys
    """A month, a function word, or so many letters or digits."""
    case: Keys
    prefix: Keys
    suffix: Keys


class Words:
    """The words of many texts, end to end. With `marks`, punctuation counts as words too."""

    def __init__(self, texts: Sequence[str], *, marks: bool = False) -> None:
        self.texts = texts
        self.written: list[str] = []
        self.spans: list[Span] = []
        self.gaps: list[str] = []
        """The gap before each word, and one more at the end of each text."""
        lengths = []
        for text in texts:
            before, done = len(self.written), 0
            for span in token_offsets(text):
                start, end = span
                if is_word(token := text[start:end]) or marks:
                    self.written.append(token)
                    self.spans.append(span)
                    self.gaps.append(text[done:start])
                    done = end
            self.gaps.append(text[done:])
            lengths.append(len(self.written) - before)
        self.lengths = np.array(lengths, np.intp)
        self.edges = np.append(0, np.cumsum(self.lengths))
        """Text n has the words from `edges[n]` up to `edges[n + 1]`."""
        self.text_of = np.repeat(np.arange(len(texts)), self.lengths)
        self.position = np.arange(len(self)) - self.edges[self.text_of]
        self.is_first = self.position == 0
        self.is_last = np.roll(self.is_first, -1)

    def __len__(self) -> int:
        return len(self.written)

    def before(self, values: NDArray[_Value], steps: int = 1) -> NDArray[_Value]:
        """For each word, the value of the one so many steps earlier in its text, or else zero."""
        place = self.position - steps
        shifted = np.roll(values, steps, axis=0)
        shifted[(place < 0) | (place >= self.lengths[self.text_of])] = 0
        return shifted

    @cached_property
    def traits(self) -> Traits:
        numbers = {word: number for number, word in enumerate(dict.fromkeys(self.written))}
        distinct = np.array(list(map(_traits_of, numbers)), np.uint64).reshape(-1, len(Traits._fields))
        return Traits(*distinct.T[:, [numbers[word] for word in self.written]])

    @cached_property
    def gap_keys(self) -> tuple[Keys, Keys]:
        """The gaps before and after each word."""
        keys = np.array([gap_key(gap) for gap in self.gaps], np.uint64)
        before = np.arange(len(self)) + self.text_of
        return keys[before], keys[before + 1]


def joined(first: Keys, *others: Keys) -> Keys:
    """One key for a combination of keys."""
    for other in others:
        first = (first + np.uint64(1)) * _MIXER
        first = (first ^ (first >> np.uint64(29))) + other
    return first


@lru_cache(maxsize=1 << 12)
def gap_key(gap: str) -> int:
    return code(re.sub(" +", " ", gap.translate(_PLAIN_MARKS)))


def plain(text: str) -> str:
    """Drop case and accents, and spell signs out: a table has "female" where a record has ♀."""
    if text.isascii():
        return text.lower()
    text = _SIGNS.sub(lambda sign: _name_of(sign[0]), text.translate(_PLAIN_MARKS))
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def _name_of(sign: str) -> str:
    return unicodedata.name(sign, sign).removesuffix(" SIGN") if unicodedata.category(sign) == "So" else sign


@lru_cache(maxsize=1 << 16)
def is_word(token: str) -> bool:
    """Signs such as ♀ and $ mean something, so they count as words."""
    return any(map(str.isalnum, token)) or unicodedata.category(token[0]) in ("So", "Sc")


@lru_cache(maxsize=1 << 16)
def _traits_of(written: str) -> tuple[int, ...]:
    word = plain(written)
    case = "A" if written.isupper() else "Aa" if written[0].isupper() else "a"
    return tuple(map(code, (word, _kind_of(word), case, word[:2], word[-3:] if word.isalpha() else "")))


def _kind_of(word: str) -> str:
    if word.isdigit():
        return "9" * min(len(word), 12)
    if word in MONTH_NUMBERS:
        return "month"
    if len(word) > 1 and word in STOPWORDS:
        return "function word"
    if word.isalpha():
        return "a" * min(len(word), 4)
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", word))[:5]
