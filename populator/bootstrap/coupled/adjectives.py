"""An adjective that stands for its noun in a relation: "the Peruvian capital"."""

import numpy as np

from populator.bootstrap.coupled.state import Shared
from populator.learning.arrays import Floats, Ints
from populator.lexicon.words import nouns_of_adjective
from populator.text.names import fold

_LIKELY_MEMBER = 0.5


class Adjectives:
    """WordNet only says which two words name one thing. What holds of that thing is left to the text."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._nouns: list[tuple[int, str]] = []
        self._looked_up = 0
        self.of_noun: dict[int, int] = {}

    def terms_for(self, confidence: Floats) -> Ints:
        """Return each mention's term, or the likely member of a class that it describes the next word by."""
        shared, terms = self._shared, self._shared.reader.terms
        if "adjectives" in shared.without:
            return shared.mentions.term
        for term in range(self._looked_up, len(terms)):
            if terms.first_spellings[term][0].isupper():
                self._nouns += [(term, fold(noun)) for noun in nouns_of_adjective(terms.keys[term])]
        self._looked_up = len(terms)
        meant = np.arange(len(confidence))
        for adjective, key in self._nouns:
            if (found := terms.find(key)) is not None:
                noun = int(shared.canonical[found])
                if confidence[noun] >= _LIKELY_MEMBER and confidence[noun] > confidence[meant[adjective]]:
                    meant[adjective], self.of_noun[noun] = noun, adjective
        mentions = shared.mentions
        describes = (
            shared.reader.symbols.content_words()[mentions.symbols[mentions.list_right]] & ~mentions.is_title
        )
        return np.where(describes, meant[mentions.term], mentions.term)
