"""Numbers for words and for the other things that patterns are made of."""

from collections.abc import Iterable

import numpy as np

from populator.learning.arrays import Mask
from populator.lexicon.stopwords import STOPWORDS

_RESERVED = ("", "^", "$", "...", "<name>", "<number>", "{x}", "{y}", "{x:title}", "{y:title}", "{class}")
NOTHING, START, END, GAP, NAME, NUMBER, X, Y, X_TITLE, Y_TITLE, CLASS = range(len(_RESERVED))
_SAME_MARK = dict.fromkeys("–—−", "-") | dict.fromkeys("“”", '"') | {"an": "a"}


class _Numbering(dict[str, int]):
    def __init__(self) -> None:
        super().__init__((text, number) for number, text in enumerate(_RESERVED))
        self.texts = list(_RESERVED)
        self.is_content = [False] * len(_RESERVED)

    def __missing__(self, word: str) -> int:
        if word in _SAME_MARK:
            number = self[_SAME_MARK[word]]
        elif word[0].isdigit() and not word[-1].isalpha():
            number = NUMBER
        else:
            number = len(self.texts)
            self.texts.append(word)
            self.is_content.append(word[0].isalpha() and word not in STOPWORDS)
        self[word] = number
        return number


class Symbols:
    def __init__(self) -> None:
        self._numbers = _Numbering()
        self.number = self._numbers.__getitem__
        self.texts = self._numbers.texts

    def __len__(self) -> int:
        return len(self.texts)

    def of_words(self, words: Iterable[str]) -> list[int]:
        return list(map(self.number, words))

    def content_words(self) -> Mask:
        return np.array(self._numbers.is_content)

    def among(self, words: Iterable[str]) -> Mask:
        """Return a table that says of each symbol whether it is one of the words."""
        numbers = self.of_words(words)
        table = np.zeros(len(self), bool)
        table[numbers] = True
        return table
