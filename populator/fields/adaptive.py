"""The default method: language models from the table, which then train themselves on unlabelled records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from populator.fields.captions import Captions, find_captions, rates_in
from populator.fields.confidence import likeliest
from populator.fields.counts import Tally
from populator.fields.evidence import Evidence
from populator.fields.examples import Cells, Examples
from populator.fields.records import Labelling, labels_of, runs
from populator.fields.states import Order, Shares, as_shares, read
from populator.fields.weighing import weigh
from populator.fields.words import Words
from populator.learning.arrays import Floats, Mask

_ROUNDS = 5
_PRIOR_MOVES = 3
_REMAINDER, _REPEAT, _HINT = 0.08, 0.05, 0.3
"""The first guess: pieces of remainder for each field, a label's following itself, and the table's order."""
_SLACK = 1.5
"""How much more often than in the table a column may be filled before it is held back."""
_MOST_RESTRAINT = 8


@dataclass(frozen=True)
class Adaptive:
    tallies: list[Tally]
    """Of the table, of the corrected records, and then of each half of the unlabelled ones."""
    moves: Order
    """How often each label follows each, by a guess and by the corrected records."""
    log_order: Order
    fill: Floats
    """The share of rows that fill each column."""

    @classmethod
    def learn(cls, examples: Examples) -> "Adaptive":
        labels = len(examples.columns) + 1
        cells = Cells.of(list(examples.respelled()))
        # A value in a hundred rows says less about new records than a hundred values do.
        weights = np.minimum(cells.counts, np.sqrt(cells.counts))
        shares = Shares.known(cells.words, cells.labels, weights, labels)
        table = Evidence(cells.words).tally(shares, whole_records=False)
        table |= rates_in(cells, len(examples.rows))
        corrected, moves = _from_corrected(examples)
        moves += _PRIOR_MOVES * _guess_order(examples.is_filled)
        return cls([table, corrected], moves, np.log(as_shares(moves)), examples.is_filled.mean(axis=0))

    def adapted(self, texts: Sequence[str], columns: Sequence[str]) -> "Adaptive":
        """Expectation maximisation, in which each half of the records is read with the other's counts.

        No record sees its own counts, so a mistake cannot confirm itself.
        """
        given, learned, labels = self.tallies[:2], [Tally(), Tally()], len(columns) + 1
        moves, restraint = np.zeros((2, *self.moves.shape)), np.zeros(len(self.moves))
        log_order, words = np.log(as_shares(self.moves)), Words(texts)
        fill = dict(zip(columns, self.fill, strict=True))
        found = find_captions(words, fill, given[0], weigh(Evidence(words), given, labels), log_order)
        halves = [Evidence(Words(texts[half::2])) for half in (0, 1)]
        captions = [Captions(*(flags[words.text_of % 2 == half] for flags in found)) for half in (0, 1)]
        for round_, half in product(range(_ROUNDS), (0, 1)):
            scores = weigh(halves[half], [*given, learned[1 - half]], labels)
            if round_ == 0:
                scores = captions[half].favour(scores)
            chances, moves[half] = read(halves[half].words, scores, log_order)
            # The remainder learns no word that the table has, or it would become a rival to its columns.
            chances[~captions[half].is_foreign, :, -1] = 0
            learned[half] = halves[half].tally(Shares.expected(chances), whole_records=True)
            excess = self._excess(moves[half], len(halves[half].words.texts))
            restraint[: len(columns)] = (restraint[: len(columns)] + 2 * excess).clip(0, _MOST_RESTRAINT)
            log_order = np.log(as_shares(self.moves + moves.sum(axis=0))) - restraint
        return replace(self, tallies=given + learned, log_order=log_order)

    def label(self, words: Words) -> Labelling:
        scores = weigh(Evidence(words), self.tallies, len(self.fill) + 1)
        return likeliest(words, read(words, scores, self.log_order).chances.sum(axis=1))

    def _excess(self, moves: Order, records: int) -> Floats:
        """How far each column outgrows its share of the table, as a rare one does by taking the unusual."""
        entered = moves.sum(axis=0) - moves.diagonal()
        ratios = (entered[: len(self.fill)] + 1) / (self.fill * records + 1)
        # Records may simply be fuller than the rows.
        return np.asarray(np.log(ratios / max(np.median(ratios), 1) / _SLACK))


def _guess_order(is_filled: Mask) -> Order:
    """Any column may come next, as often as it is filled. The table's own order is a hint."""
    fill = is_filled.mean(axis=0)
    anywhere = np.tile([*fill, _REMAINDER * fill.sum(), 1], (len(fill) + 2, 1))
    anywhere[np.diag_indices(len(fill) + 1)] *= _REPEAT
    as_in_table = np.zeros_like(anywhere)
    for pattern, rows in zip(*np.unique(is_filled, axis=0, return_counts=True), strict=True):
        visited = [-1, *np.flatnonzero(pattern), -1]
        as_in_table[visited[:-1], visited[1:]] += rows
    return (1 - _HINT) * as_shares(anywhere) + _HINT * as_shares(as_in_table)


def _from_corrected(examples: Examples) -> tuple[Tally, Order]:
    width = len(examples.columns) + 1
    words = Words([record.source for record in examples.corrected])
    labels = labels_of(examples.corrected, words, examples.columns)
    starts, _ = runs(words, labels)
    moves = np.zeros((width + 1, width + 1))
    np.add.at(moves, (np.where(words.is_first, -1, np.roll(labels, 1))[starts], labels[starts]), 1)
    np.add.at(moves, (labels[words.is_last], -1), 1)
    shares = Shares.known(words, labels, np.ones(len(words)), width)
    return Evidence(words).tally(shares, whole_records=True) if examples.corrected else {}, moves
