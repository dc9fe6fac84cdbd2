"""Words that records repeat and the table lacks.

Some are captions or boilerplate, such as "Collector" or "tel.", and belong in the remainder. Others are new
values, such as the one collector of a whole field book.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from populator.fields.counts import Counts, Groups, Tally, look_up, one_hot
from populator.fields.examples import Cells
from populator.fields.records import Labels, runs
from populator.fields.states import FIRST, Order, read
from populator.fields.words import Keys, Words, joined, plain
from populator.learning.arrays import Floats, Ints, Mask
from populator.lexicon.stopwords import STOPWORDS
from populator.ontology.labels import words_of

_FOREIGN, _VERY_FOREIGN, _STRIKING = 10, 20, 100
"""How many times as common in the records as in the table."""
_FREQUENT_RATE, _FREQUENT_COUNT = 0.03, 4
_LEAN, _NEED = 3.0, 6.0
"""In log-odds: the pull of the remainder on a suspect, and that of a column which the records lack."""
_SHORTEST_ABBREVIATION, _SHORTEST_BOILERPLATE = 3, 7


class Captions(NamedTuple):
    """What is known about each word."""

    is_foreign: Mask
    """The remainder may learn it."""
    is_caption: Mask
    is_announced: Mask
    """For each column, whether the caption before the word names it."""

    def favour(self, scores: Floats) -> Floats:
        """Lean towards reading the captions as remainder, and what follows them as they say."""
        scores = _leaning(scores, self.is_caption)
        scores[:, : FIRST + 1, :-1] += _LEAN * self.is_announced[:, None, :]
        return scores


def rates_in(cells: Cells, rows: int) -> Tally:
    """How often a row has each word, and each pair of words."""
    rates = one_hot(np.zeros_like(cells.labels), cells.counts / rows, 1)
    return {name: Counts.by(Groups.of(keys), rates) for name, keys in _grams(cells.words).items()}


def find_captions(
    words: Words, fill: Mapping[str, float], rates: Tally, scores: Floats, log_order: Order
) -> Captions:
    """`fill` is the share of rows that fill each column. `scores` and `log_order` are not yet adapted."""
    (counts, excess), (pairs, pair_excess) = (
        _against_table(keys, rates[name], len(words.texts)) for name, keys in _grams(words).items()
    )
    often = max(_FREQUENT_COUNT, _FREQUENT_RATE * len(words.texts))
    # A number that the table lacks is a new value.
    is_text = np.array([not any(map(str.isdigit, word)) for word in words.written], bool)
    is_foreign, is_frequent = is_text & (counts > 1) & (excess > _FOREIGN), is_text & (counts >= often)
    names = _headings_named(words, is_frequent, list(fill))
    has_colon = np.array([":" in gap for gap in words.gaps])[np.arange(len(words)) + words.text_of + 1]
    # Two signs of three make a caption, whatever the records lack.
    is_certain = is_frequent & (np.sum([has_colon, names.any(axis=1), excess > _VERY_FOREIGN], axis=0) > 1)
    is_suspect = is_certain | is_frequent & (excess > _STRIKING)
    # As in "Gift of".
    trails = words.before(is_suspect) & np.array([word.lower() in STOPWORDS for word in words.written], bool)
    names[trails] = words.before(names)[trails]
    labels = read(words, scores, log_order).chances.sum(axis=1).argmax(axis=1)
    is_fixed = _boilerplate(words, labels, (pairs >= often) & (pair_excess > _VERY_FOREIGN))
    is_suspect |= trails | is_fixed

    # A trial reading: the suspects go to the remainder, unless a field or a record cannot spare them.
    scores = _leaning(scores, is_suspect)
    lacking = _lacking(words, read(words, scores, log_order).chances, np.array(list(fill.values())))
    scores[:, :, :-1] += _NEED * (lacking[words.text_of] * (is_suspect & ~is_certain)[:, None])[:, None, :]
    goes = read(words, scores, log_order).chances[:, :, -1].sum(axis=1)
    alike = Groups.of(words.traits.word + is_fixed).members
    is_caption = is_suspect & (np.bincount(alike, (goes - 0.5) * is_suspect) > 0)[alike]
    announced = words.before(names & is_caption[:, None])
    return Captions(is_caption | is_foreign & ~is_suspect, is_caption, announced)


def _grams(words: Words) -> dict[str, Keys]:
    word = words.traits.word
    return {"word rates": word, "pair rates": joined(words.before(word), word)}


def _against_table(keys: Keys, rates: Counts, records: int) -> tuple[Ints, Floats]:
    """How often each key occurs, and how many times that is of what the table leads one to expect."""
    distinct = Groups.of(keys)
    counts = np.bincount(distinct.members)
    expected = look_up([rates], distinct.keys, 1)[:, 0] * records
    return counts[distinct.members], (counts / np.maximum(expected, 1e-6))[distinct.members]


def _boilerplate(words: Words, labels: Labels, is_tied: Mask) -> Mask:
    """The words of long fields in which each is tied to the one before: a stamp, a letterhead, a scale."""
    starts, ends = runs(words, labels)
    is_tied = is_tied.copy()
    is_tied[starts] = True
    is_fixed = np.logical_and.reduceat(is_tied, starts) & (ends - starts >= _SHORTEST_BOILERPLATE)
    return np.repeat(is_fixed, ends - starts)


def _lacking(words: Words, chances: Floats, fill: Floats) -> Floats:
    """For each record and column, how surely it is missing, if the records lack it far more than the rows."""
    filled = np.zeros((len(words.texts), len(fill)))
    np.maximum.at(filled, words.text_of, chances[:, :, :-1].sum(axis=1))
    missing = 1 - filled
    return np.asarray(missing * (missing.mean(axis=0) > 2 * (1 - fill) + 0.2))


def _leaning(scores: Floats, chosen: Mask) -> Floats:
    """Let the remainder fit the chosen words better than any column does."""
    scores = scores.copy()
    scores[chosen, :, -1] = scores[chosen].max(axis=2) + _LEAN
    return scores


def _headings_named(words: Words, chosen: Mask, columns: list[str]) -> Mask:
    """For each chosen word and each column, whether a word of the heading begins with it."""
    headings = [[part for part in plain(words_of(name)).split() if part not in STOPWORDS] for name in columns]
    named = {
        word: [any(part.startswith(plain(word)) for part in heading) for heading in headings]
        for word in {words.written[number] for number in np.flatnonzero(chosen)}
        if len(word) >= _SHORTEST_ABBREVIATION
    }
    none = [False] * len(columns)
    return np.array([named.get(word, none) for word in words.written], bool).reshape(len(words), len(columns))
