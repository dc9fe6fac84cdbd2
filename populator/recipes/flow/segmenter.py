"""Pointwise word segmentation: each gap between two characters is classified on its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from populator.learning.arrays import Floats
from populator.learning.features import Keys, Templates, codes
from populator.learning.linear import LinearModel, Training, fit
from populator.recipes.flow.gaps import JOINED, PARTED, Gaps
from populator.recipes.flow.words import character_type
from populator.text.spans import Span

_LONGEST_WORD = 8
_FOLDS = 10
_TRAINING = Training(epochs=15, rate=0.15, dropout=0.4)

# Row 0 is the character before the gap, and row 1 the one after it.
_TEMPLATES = Templates(
    " ".join(
        "+".join(f"{name}[{at}]" for at in range(start, start + size))
        for name in ("char", "type")
        for size in (1, 2, 3)
        for start in range(-2, 5 - size)
    )
    + """
    char+type[1] type+char[1] type[-1]+char+type[1] type+char[1]+type[2] type[-1]+type+char[1]
    char+type[1]+type[2] type+char[1]+char[2] char[-1]+char+type[1] type[-1]+type+type[1]+type[2]
    ends begins inside ends+begins+inside ends+type+type[1] begins+type+type[1] inside+type+type[1]
    ends+begins+type+type[1] before+after+type+type[1] before+type+char[1] char+after+type[1]
    """
)


@dataclass(frozen=True)
class Segmenter:
    words: Sequence[str]
    model: LinearModel

    @classmethod
    def train(cls, examples: Sequence[Gaps]) -> Self:
        # Each text is looked up in the words of the others, or the dictionary would seem never to fail.
        folds = [examples[fold::_FOLDS] for fold in range(_FOLDS)]
        words = [{gaps.text[a:b] for gaps in fold for a, b in gaps.whole_words()} for fold in folds]
        keys, marks = [], []
        for number, fold in enumerate(folds):
            others = frozenset[str]().union(*words[:number], *words[number + 1 :])
            keys += [_keys(gaps.text, others)[:-1] for gaps in fold]
            marks += [gaps.marks[:-1] for gaps in fold]
        right = np.concatenate(marks)[:, None] == [JOINED, PARTED]
        return cls(sorted(set[str]().union(*words)), fit(np.concatenate(keys), right, _TRAINING))

    @cached_property
    def _dictionary(self) -> frozenset[str]:
        return frozenset(self.words)

    def probabilities(self, text: str) -> Floats:
        """How likely a word is to end after each character."""
        parted = np.exp(self.model.log_probabilities(_keys(text, self._dictionary))[:, PARTED])
        spaces = np.array([character.isspace() for character in f"{text} "])
        parted[spaces[:-1] | spaces[1:]] = 1
        return parted

    def segment(self, text: str) -> list[Span]:
        cuts = [0, *(np.flatnonzero(self.probabilities(text) > 0.5) + 1).tolist()]
        return [(start, end) for start, end in pairwise(cuts) if not text[start].isspace()]


def _keys(text: str, dictionary: frozenset[str]) -> Keys:
    # Bit n says that a known word of n characters ends at, begins at or spans the gap.
    ends, begins, inside = ([0] * len(text) for _ in range(3))
    for size in range(1, _LONGEST_WORD + 1):
        bit = 1 << min(size, 4)
        for start in [at for at in range(len(text) - size + 1) if text[at : at + size] in dictionary]:
            ends[start + size - 1] |= bit
            begins[start - 1] |= bit
            for at in range(start, start + size - 1):
                inside[at] |= bit
    types = codes(map(character_type, text))
    changes = np.flatnonzero(np.diff(types, prepend=-1, append=-1))
    runs, places = np.diff(changes), np.arange(len(text))
    columns = {
        "char": codes(text),
        "type": types,
        "ends": np.array(ends),
        "begins": np.array(begins),
        "inside": np.array(inside),
        # How far the run of one type of character reaches on each side of the gap.
        "before": np.minimum(places - changes[:-1].repeat(runs), 4),
        "after": np.roll(np.minimum(changes[1:].repeat(runs) - places, 5), -1),
    }
    return _TEMPLATES.keys(columns)
