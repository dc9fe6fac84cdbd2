"""Words that records repeat and the table lacks.

Some are captions, such as "Collector" or "tel.", and belong in the remainder. Others are new values, such as
the one collector of a whole field book.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from populator.fields.counts import Counts, Floats, Groups, look_up
from populator.fields.states import FIRST, Order, read
from populator.fields.words import Words, plain
from populator.lexicon.stopwords import STOPWORDS
from populator.ontology.labels import words_of

Flags = NDArray[np.bool_]

_FOREIGN, _STRIKING = 20, 100
"""How many times as common in the records as in the table."""
_FREQUENT_RATE, _FREQUENT_COUNT = 0.03, 4
_LEAN = 3.0
"""In log-odds: about what it costs to cut off one more piece."""
_SHORTEST_ABBREVIATION = 3


class Captions(NamedTuple):
    """What is known about each word."""

    is_foreign: Flags
    """The remainder may learn it."""
    is_caption: Flags
    is_announced: Flags
    """For each column, whether the caption before the word abbreviates its heading."""

    def favour(self, scores: Floats) -> Floats:
        """Lean towards reading the captions as remainder, and what follows them as they say."""
        scores = _leaning(scores, self.is_caption)
        scores[:, : FIRST + 1, :-1] += _LEAN * self.is_announced[:, None, :]
        return scores


def find_captions(
    words: Words, columns: Sequence[str], rates: Counts, scores: Floats, log_order: Order
) -> Captions:
    """`rates` is how often a row has each word. `scores` and `log_order` come from the table alone."""
    distinct, records = Groups.of(words.traits.word), len(words.texts)
    counts = np.bincount(distinct.members)[distinct.members]
    expected = look_up([rates], distinct.keys, 1)[distinct.members, 0] * records
    # A number that the table lacks is a new value.
    is_text = np.array([not any(map(str.isdigit, word)) for word in words.written], bool)
    is_foreign = is_text & (counts > 1) & (counts > _FOREIGN * expected)
    is_frequent = is_text & (counts >= max(_FREQUENT_COUNT, _FREQUENT_RATE * records))
    names = _headings_named(words, is_frequent, columns)
    has_colon = np.array([":" in gap for gap in words.gaps])[np.arange(len(words)) + words.text_of + 1]
    is_suspect = is_frequent & (
        (counts > _STRIKING * expected) | has_colon & (is_foreign | names.any(axis=1))
    )
    # As in "Gift of".
    trails = words.before(is_suspect) & np.array([word.lower() in STOPWORDS for word in words.written], bool)
    is_suspect |= trails
    names[trails] = words.before(names)[trails]
    # A caption can go without leaving a field unfinished, or its record without a field.
    goes = read(words, _leaning(scores, is_suspect), log_order).chances[:, :, -1].sum(axis=1)
    mostly_goes = np.bincount(distinct.members, (goes - 0.5) * is_suspect) > 0
    is_caption = is_suspect & mostly_goes[distinct.members]
    return Captions(
        is_caption | is_foreign & ~is_suspect, is_caption, words.before(names & is_caption[:, None])
    )


def _leaning(scores: Floats, chosen: Flags) -> Floats:
    """Let the remainder fit the chosen words better than any column does."""
    scores = scores.copy()
    scores[chosen, :, -1] = scores[chosen].max(axis=2) + _LEAN
    return scores


def _headings_named(words: Words, chosen: Flags, columns: Sequence[str]) -> Flags:
    """For each chosen word and each column, whether a word of the heading begins with it."""
    headings = [[part for part in plain(words_of(name)).split() if part not in STOPWORDS] for name in columns]
    named = {
        word: [any(part.startswith(plain(word)) for part in heading) for heading in headings]
        for word in {words.written[number] for number in np.flatnonzero(chosen)}
        if len(word) >= _SHORTEST_ABBREVIATION
    }
    none = [False] * len(columns)
    return np.array([named.get(word, none) for word in words.written], bool).reshape(len(words), len(columns))
