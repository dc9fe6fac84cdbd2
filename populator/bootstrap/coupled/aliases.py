"""Merging the names of one thing: "USA" and "United States", "Amazon" and "Amazon River"."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from populator.bootstrap.coupled.classes import ClassLearner
from populator.bootstrap.coupled.reader import Reader
from populator.learning.arrays import Ints, Mask
from populator.lexicon.words import noun_senses, same_thing

_LIKELY_MEMBER = 0.4


class Aliases:
    """Only two likely members of one class are ever merged, so a dictionary proposes nothing."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._same: dict[tuple[int, int], None] = {}
        self._by_sense: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        self._likely: defaultdict[str, set[int]] = defaultdict(set)

    def find(self, learner: ClassLearner, in_pairs: Mask) -> None:
        """`in_pairs` marks the terms that a good pattern of a relation has put in the class's slot."""
        likely = self._likely[learner.name]
        for term in np.flatnonzero(
            np.where(in_pairs, learner.fit, learner.belief.confidence) >= _LIKELY_MEMBER
        ).tolist():
            if term not in likely:
                likely.add(term)
                self._same |= {
                    (term, other): None for other in self._respellings(learner, term) if other in likely
                }
        for (variant, subject), count in self._reader.short_forms.items():
            if count >= 2 and variant in likely and subject in likely:
                self._same[variant, subject] = None

    def _respellings(self, learner: ClassLearner, term: int) -> Iterator[int | None]:
        terms, name = self._reader.terms, learner.spelling(term)
        # A short code or a number has too many meanings to look up.
        if name[0].isalpha() and len(name) > 2 - name.isupper():
            for sense in noun_senses(name):
                holders = self._by_sense[learner.name, sense]
                yield from (other for other in holders if same_thing(name, learner.spelling(other)))
                holders.append(term)
        key = terms.keys[term]
        for label in map(str.lower, learner.definition.labels):
            bare = key.removeprefix(f"{label} ").removesuffix(f" {label}")
            yield from (
                terms.find(other) for other in (bare, f"{bare} {label}", f"{label} {bare}") if other != key
            )

    def canonical(self) -> Ints:
        """Return for each term the better known term that it respells, or itself."""
        terms, has_page = self._reader.terms, self._reader.has_page
        canonical = np.arange(len(terms))

        def standing(term: int) -> tuple[bool, float]:
            return terms.is_seed(term), terms.frequency(term) + 1.5 * (term in has_page)

        pairs = [sorted(pair, key=standing, reverse=True) for pair in self._same]
        mains = set()
        for main, alias in sorted(pairs, key=lambda pair: standing(pair[0]), reverse=True):
            # Two seeds are two things, and so are the subjects of two pages, whatever a dictionary says.
            is_own_thing = terms.is_seed(alias) or {main, alias} <= has_page or alias in mains
            if not is_own_thing and canonical[alias] == alias and canonical[main] == main:
                canonical[alias] = main
                mains.add(main)
        return canonical
