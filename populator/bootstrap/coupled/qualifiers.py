"""The words that narrow a class's label: "Shakespeare" in "Shakespeare play".

Text seldom has the whole label, but it has these words near the members, and not near other plays.
"""

import re
from array import array

import numpy as np

from populator.bootstrap.coupled.profiles import usual
from populator.bootstrap.coupled.scoring import Signals
from populator.bootstrap.coupled.state import Shared
from populator.learning.arrays import Floats, Ints, max_by, sum_by
from populator.lexicon.stopwords import is_stopword
from populator.lexicon.words import singular
from populator.text.tokens import POSSESSIVES, tokenize

_NAMES = (
    "label has a qualifier",
    "qualifier in its sentences",
    "qualifier on its pages",
    "qualifier marks the seeds",
)


def qualifiers_of(labels: list[str]) -> list[str]:
    """Return the words of the labels that are the head of none."""
    heads, words = set(), []
    for tokens in map(tokenize, labels):
        heads.add(singular(tokens[tokens.index("of") - 1 if "of" in tokens else -1].lower()))
        words += [token for token in tokens if token not in POSSESSIVES and not is_stopword(token)]
    return [word for word in dict.fromkeys(words) if singular(word.lower()) not in heads]


class Qualifiers:
    def __init__(self, shared: Shared, labels: list[str]) -> None:
        self._shared = shared
        self._words = [
            re.compile(rf"(?<!\w){re.escape(word)}", _case_of(word)) for word in qualifiers_of(labels)
        ]
        self._held = array("b")
        """For each sentence and word, whether the sentence or its title has the word."""

    def signals(self, rows: Ints, seeds: Floats) -> Signals:
        """`rows` are the mentions that could be members."""
        if not self._words:
            return dict.fromkeys(_NAMES, 0.0)
        mentions, size = self._shared.mentions, len(seeds)
        for sentence in self._shared.reader.pool.sentences[len(self._held) // len(self._words) :]:
            text = f"{sentence.title} {sentence.text}"
            self._held.extend([bool(word.search(text)) for word in self._words])
        held = np.array(self._held, float).reshape(-1, len(self._words))
        terms, sentences = mentions.term[rows], mentions.sentence[rows]
        count = np.bincount(terms, minlength=size)
        # The word that tells most is the one that the seeds have most above other names.
        rates = [sum_by(terms, column[sentences], size) / np.maximum(count, 1) for column in held.T]
        lifts = [usual(rate, seeds) - usual(rate, np.minimum(count, 5.0)) for rate in rates]
        best = int(np.argmax(lifts))
        rate, typical = rates[best], usual(rates[best], seeds) + 0.01
        pages = mentions.sentences.page
        on_page = max_by(pages, held[:, best], int(pages.max(initial=0)) + 1)[mentions.page[rows]]
        by_page = sum_by(terms, on_page, size) / np.maximum(count, 1)
        values = (
            1.0,
            np.clip(np.log((rate * count + 0.3) / (typical * count + 0.3)), -3, 1),
            np.minimum(by_page / (usual(by_page, seeds) + 0.05), 1.3) - 1,
            lifts[best] / typical,
        )
        return dict(zip(_NAMES, values, strict=True))


def _case_of(word: str) -> re.RegexFlag:
    return re.IGNORECASE if word.islower() else re.NOFLAG
