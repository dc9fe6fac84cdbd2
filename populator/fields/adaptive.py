"""The default method: language models from the table, which then train themselves on unlabelled records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from populator.fields.counts import Counts, Floats, Groups, Tally, one_hot
from populator.fields.evidence import Evidence, P
from populator.fields.examples import Cells, Examples
from populator.fields.foreign import find_foreign
from populator.fields.records import labels_of, runs
from populator.fields.states import FIRST, Order, Shares, as_shares, read
from populator.fields.words import Words
from populator.learning.features import code

_PRIOR_MOVES = 3
_SLACK = 1.5
"""How much more often than in the table a column may be filled before it is held back."""
_MOST_HELD_BACK = 8


@dataclass(frozen=True)
class Adaptive:
    tallies: list[Tally]
    """Of the table, of the corrected records, and then of each half of the unlabelled ones."""
    moves: Order
    """How often each label follows each, by a guess and by the corrected records."""
    log_order: Order
    fill: NDArray[np.float64]
    """The share of rows that fill each column."""

    @classmethod
    def learn(cls, examples: Examples) -> "Adaptive":
        labels = len(examples.columns) + 1
        cells = Cells.of(list(examples.respelled()))
        # A value in a hundred rows says less about new records than a hundred values do.
        weights = np.minimum(cells.counts, np.sqrt(cells.counts))
        shares = Shares.known(cells.words, cells.labels, weights, labels)
        table = Evidence(cells.words).tally(shares, whole_records=False)
        rates = one_hot(np.zeros_like(cells.labels), cells.counts / len(examples.rows), 1)
        table["words a row"] = Counts.by(Groups.of(cells.words.traits.word), rates)
        corrected, moves = _from_corrected(examples)
        moves += _PRIOR_MOVES * _guess_order(examples.is_filled)
        return cls([table, corrected], moves, np.log(as_shares(moves)), examples.is_filled.mean(axis=0))

    def adapted(self, texts: Sequence[str], columns: Sequence[str]) -> "Adaptive":
        """Expectation maximisation, in which each half of the records is read with the other's counts.

        No record sees its own counts, so a mistake cannot confirm itself.
        """
        halves = [Evidence(Words([text for text in texts if code(text) % 2 == half])) for half in (0, 1)]
        foreign = find_foreign([half.words for half in halves], self.tallies[0]["words a row"], columns)
        given, learned = self.tallies[:2], [Tally(), Tally()]
        moves, restraint = np.zeros((2, *self.moves.shape)), np.zeros(len(self.moves))
        log_order = np.log(as_shares(self.moves))
        for step in range(2 * P["rounds"]):
            this, other = step % 2, 1 - step % 2
            words = halves[this].words
            scores = halves[this].scores([*given, learned[other]], len(columns) + 1)
            if step < 2:
                marked = foreign[this].is_striking
                scores[marked, :, -1] = scores[marked].max(axis=2) + P["margin"]
                scores[:, : FIRST + 1, :-1] += P["margin"] * foreign[this].announces[:, None, :]
            chances, moves[this] = read(words, scores * P["trust"], log_order)
            # The remainder learns no word that the table has, or it would become a rival to its columns.
            chances[~foreign[this].is_foreign, :, -1] = 0
            learned[this] = halves[this].tally(Shares.expected(chances), whole_records=True)
            excess = (moves[this, :, :-2].sum(axis=0) + 1) / (self.fill * len(words.texts) + 1) / _SLACK
            restraint[:-2] = (restraint[:-2] + P["bal"] * np.log(excess)).clip(0, _MOST_HELD_BACK)
            log_order = np.log(as_shares(self.moves + moves.sum(axis=0))) - restraint
        return replace(self, tallies=given + learned, log_order=log_order)

    def chances(self, words: Words) -> Floats:
        scores = Evidence(words).scores(self.tallies, len(self.fill) + 1)
        return np.asarray(read(words, scores * P["trust"], self.log_order).chances.sum(axis=1))


def _guess_order(is_filled: NDArray[np.bool_]) -> Order:
    """Any column may come next, as often as it is filled. The table's own order is a hint."""
    fill = is_filled.mean(axis=0)
    anywhere = np.tile([*fill, P["oprior"] * fill.sum(), 1], (len(fill) + 2, 1))
    anywhere[np.diag_indices(len(fill) + 1)] *= 0.05
    as_in_table = np.zeros_like(anywhere)
    for pattern, rows in zip(*np.unique(is_filled, axis=0, return_counts=True), strict=True):
        visited = [-1, *np.flatnonzero(pattern), -1]
        as_in_table[visited[:-1], visited[1:]] += rows
    return (1 - P["hint"]) * as_shares(anywhere) + P["hint"] * as_shares(as_in_table)


def _from_corrected(examples: Examples) -> tuple[Tally, Order]:
    width = len(examples.columns) + 1
    words = Words([record.source for record in examples.corrected])
    labels = labels_of(examples.corrected, words, examples.columns)
    starts, ends = runs(words, labels)
    moves = np.zeros((width + 1, width + 1))
    np.add.at(moves, (np.where(words.is_first, -1, np.roll(labels, 1))[starts], labels[starts]), 1)
    np.add.at(moves, (labels[words.is_last], -1), 1)
    shares = Shares.known(words, labels, np.ones(len(words)), width)
    return Evidence(words).tally(shares, whole_records=True), moves
