"""The method of Canisius and Sporleder (2007).

Bigram models of the columns cut a record into segments. A hidden Markov model labels the segments, and
Baum-Welch fits its field order to unlabelled records.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from populator.fields.counts import Counts, Estimate, Events, Groups, Tally, look_up, one_hot
from populator.fields.examples import Cells, Examples
from populator.fields.records import Labelling
from populator.fields.states import FIRST, Order, as_shares, chain_of
from populator.fields.words import Keys, Words, is_word, joined
from populator.learning.arrays import Floats, Ints
from populator.learning.decoding import Chain, best_paths, posterior

_EDGE = 0
"""The symbol before a value's first token and after its last."""
_UNSEEN = 1e-4
_RARE = 1.5
"""A word with a smaller count is known only by its shape."""
_ITERATIONS = 10
_PRIOR_MOVES = 1.0


@dataclass(frozen=True)
class Published:
    tallies: list[Tally]
    fill: Floats
    order: Order

    @classmethod
    def learn(cls, examples: Examples) -> "Published":
        # A record puts commas between its fields, and a table has none.
        values = [
            value._replace(text=value.text + comma, cells=value.cells / 2)
            for value in examples.respelled()
            for comma in ("", ",")
        ]
        tokens, labels, counts = Cells.of(values, marks=True)
        tally = {"words": Counts.by(Groups.of(tokens.traits.word), one_hot(labels * 0, counts, 1))}
        symbols = _symbols(tokens, tally)
        shares = one_hot(
            np.tile(labels, 2), np.append(counts, counts * tokens.is_last), len(examples.columns)
        )
        following, before = np.append(symbols, symbols * _EDGE), np.append(tokens.before(symbols), symbols)
        tally |= Events(following).tally("unigrams", shares)
        tally |= Events(following, before).tally("bigrams", shares)
        fill = examples.is_filled.mean(axis=0)
        return cls([tally], fill, _any_order(fill))

    def adapted(self, texts: Sequence[str], columns: Sequence[str]) -> "Published":
        """Baum-Welch on the initial and transition probabilities alone."""
        tokens = Words(texts, marks=True)
        scores, starts = self._segments(tokens)
        lengths, order = np.bincount(tokens.text_of[starts]), self.order
        for _ in range(_ITERATIONS):
            found = posterior(scores, lengths, _chain(order))
            order = _PRIOR_MOVES * _any_order(self.fill)
            order[:-1, :-1] += found.transition_counts
            order[-1, :-1] += found.marginals[tokens.is_first[starts]].sum(axis=0)
            order = as_shares(order)
        return replace(self, order=order)

    def label(self, words: Words) -> Labelling:
        tokens = Words(words.texts, marks=True)
        scores, starts = self._segments(tokens)
        labels = best_paths(scores, np.bincount(tokens.text_of[starts]), _chain(self.order))
        labels = np.repeat(labels, np.diff(starts, append=len(tokens)))
        return Labelling(labels[list(map(is_word, tokens.written))])

    def _segments(self, tokens: Words) -> tuple[Floats, Ints]:
        """Cut by Viterbi. Return each segment's log probability under each column, and where it starts."""
        symbols = _symbols(tokens, self.tallies[0])
        edge = symbols * _EDGE
        opening, closing = self._bigrams(symbols, edge), self._bigrams(edge, symbols)
        following = self._bigrams(symbols, tokens.before(symbols))
        scores = np.stack([opening + closing, opening, following, following + closing], axis=1)
        chain = chain_of(np.log(np.tile([*self.fill / self.fill.sum(), 1], (len(self.fill) + 1, 1))))
        states = best_paths(scores.reshape(len(tokens), len(chain.initial)), tokens.lengths, chain)
        states //= len(self.fill)
        starts = np.flatnonzero(states <= FIRST)
        return np.add.reduceat(scores[np.arange(len(tokens)), states], starts), starts

    def _bigrams(self, symbols: Keys, before: Keys) -> Floats:
        unigrams = Estimate(Events(symbols), "unigrams", self.tallies, len(self.fill))
        bigrams = Estimate(Events(symbols, before), "bigrams", self.tallies, len(self.fill))
        return np.log(bigrams.over(unigrams.over(unigrams.pooled(_UNSEEN))))


def _symbols(tokens: Words, tally: Tally) -> Keys:
    """A number stands for its count of digits, and a rare word for its shape."""
    traits = tokens.traits
    is_rare = look_up([tally["words"]], traits.word, 1)[:, 0] < _RARE
    is_number = np.array([token.isdigit() for token in tokens.written], bool)
    return np.where(is_rare | is_number, joined(traits.kind, traits.case), traits.word)


def _any_order(fill: Floats) -> Order:
    return as_shares(np.tile([*fill, 0], (len(fill) + 1, 1)))


def _chain(order: Order) -> Chain:
    moves = np.log(order[:, :-1])
    return Chain(moves[:-1], moves[-1], np.zeros(len(order) - 1))
