"""Words that records repeat and the table lacks, such as "Collector" and "tel.": the likely remainder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from populator.fields.counts import Counts, Groups, look_up
from populator.fields.words import Words, plain
from populator.lexicon.stopwords import STOPWORDS
from populator.ontology.labels import words_of

Flags = NDArray[np.bool_]

_FOREIGN, _STRIKING = 20, 100
"""How many times as common in the records as in the table."""
_STRIKING_RATE, _STRIKING_COUNT = 0.03, 4
_SHORTEST_ABBREVIATION = 3


class Foreign(NamedTuple):
    is_foreign: Flags
    is_striking: Flags
    """Frequent as well, or a function word after one that is, as in "Gift of"."""
    announces: Flags
    """For each word and column, whether striking words that abbreviate its heading come just before."""


def find_foreign(parts: Sequence[Words], words_a_row: Counts, columns: Sequence[str]) -> list[Foreign]:
    """Compare all the parts together with the table, and answer for each."""
    distinct = Groups.of(np.concatenate([words.traits.word for words in parts]))
    records = sum(len(words.texts) for words in parts)
    counts = np.bincount(distinct.members)
    expected = look_up([words_a_row], distinct.keys, 1)[:, 0] * records
    foreign = (counts > 1) & (counts > _FOREIGN * expected)
    striking = (counts >= max(_STRIKING_COUNT, _STRIKING_RATE * records)) & (counts > _STRIKING * expected)
    members = np.split(distinct.members, np.cumsum([len(words) for words in parts])[:-1])
    return [
        _in_context(words, foreign[own], striking[own], columns)
        for words, own in zip(parts, members, strict=True)
    ]


def _in_context(words: Words, foreign: Flags, striking: Flags, columns: Sequence[str]) -> Foreign:
    # A number that the table lacks is a new value, not a caption.
    is_text = np.array([not any(map(str.isdigit, word)) for word in words.written], bool)
    striking = striking & is_text
    names = np.zeros((len(words), len(columns)), bool)
    headings = [words_of(plain(column)).split() + words_of(column).split() for column in columns]
    for number in np.flatnonzero(striking):
        if len(word := plain(words.written[number])) >= _SHORTEST_ABBREVIATION:
            names[number] = [any(part.startswith(word) for part in heading) for heading in headings]
    trailing = words.before(striking) & np.array([word.lower() in STOPWORDS for word in words.written], bool)
    names[trailing] = words.before(names)[trailing]
    return Foreign(foreign & is_text | striking | trailing, striking | trailing, words.before(names))
