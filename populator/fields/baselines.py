"""The five baselines of Canisius and Sporleder (2007), which only look words up in the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from populator.fields.counts import Counts, Groups, Tally, look_up, one_hot
from populator.fields.examples import Cells, Examples
from populator.fields.records import Labelling, Labels
from populator.fields.words import Keys, Words, joined

_LONGEST_CELL = 60
"""In words."""


@dataclass(frozen=True)
class Majority:
    """Every word gets the column that holds most words."""

    tallies: list[Tally]

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        cells = Cells.of(examples.values)
        shares = one_hot(cells.labels, cells.counts, len(examples.columns))
        return cls(
            [{name: Counts.by(Groups.of(keys), shares) for name, keys in cls._grams(cells.words).items()}]
        )

    def adapted(self, texts: Sequence[str], columns: Sequence[str]) -> Self:
        return self

    def label(self, words: Words) -> Labelling:
        return Labelling(self._labels(words))

    @property
    def _width(self) -> int:
        return self.tallies[0]["any"].rows.shape[1]

    @staticmethod
    def _grams(words: Words) -> dict[str, Keys]:
        """What is looked up for each word. The last that the table has decides."""
        return {"any": np.zeros(len(words), np.uint64)}

    def _labels(self, words: Words) -> Labels:
        labels = np.zeros(len(words), np.intp)
        for name, keys in self._grams(words).items():
            counts = look_up([self.tallies[0][name]], keys, self._width)
            labels = np.where(counts.any(axis=1), counts.argmax(axis=1), labels)
        return labels


class Exact(Majority):
    """Runs of words that equal a whole cell get its column, longest first."""

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        model, cells = super().learn(examples), Cells.of(examples.values)
        wholes = np.zeros(len(cells.words), np.uint64)
        for length, keys in _runs_of_each_length(cells.words):
            wholes = np.where(cells.words.position == length - 1, keys, wholes)
        shares = one_hot(cells.labels, cells.counts * cells.words.is_last, len(examples.columns))
        model.tallies[0]["cells"] = Counts.by(Groups.of(wholes), shares)
        return model

    def _labels(self, words: Words) -> Labels:
        matches = []
        for length, keys in _runs_of_each_length(words):
            counts = look_up([self.tallies[0]["cells"]], keys, self._width)
            matches += [
                (-length, end + 1, counts[end].argmax()) for end in np.flatnonzero(counts.any(axis=1))
            ]
        labels, taken = super()._labels(words), np.zeros(len(words), bool)
        for back, end, label in sorted(matches):
            if not taken[end + back : end].any():
                labels[end + back : end], taken[end + back : end] = label, True
        return labels


def _runs_of_each_length(words: Words) -> Iterator[tuple[int, Keys]]:
    """For each length, the key of the run that ends at each word."""
    keys = words.traits.word
    for length in range(1, _LONGEST_CELL + 1):
        yield length, keys
        keys = joined(keys, words.before(words.traits.word, length))


class Unigram(Majority):
    """A word gets the column in which it is commonest."""

    @staticmethod
    def _grams(words: Words) -> dict[str, Keys]:
        return Majority._grams(words) | {"word": words.traits.word}


class Trigram(Majority):
    """Likewise for the word with both its neighbours; failing that, with one or alone."""

    @staticmethod
    def _grams(words: Words) -> dict[str, Keys]:
        word = words.traits.word
        last, coming = words.before(word), words.before(word, -1)
        pairs = {"right": joined(word, coming), "left": joined(last, word)}
        return Unigram._grams(words) | pairs | {"both": joined(last, word, coming)}


class VotedTrigram(Trigram):
    """The three trigrams that hold a word vote, and its own breaks a tie."""

    def _labels(self, words: Words) -> Labels:
        labels = super()._labels(words)
        left, right = np.roll(labels, 1), np.roll(labels, -1)
        return np.where((left == right) & ~words.is_first & ~words.is_last, left, labels)
