"""Merging the names of one thing: "USA" and "United States", "Amazon" and "Amazon River"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from populator.bootstrap.coupled.classes import ClassLearner
from populator.bootstrap.coupled.reader import Reader
from populator.bootstrap.coupled.short_names import is_short_for
from populator.learning.arrays import Ints, Mask
from populator.lexicon.words import noun_senses, same_thing

_LIKELY_MEMBER = 0.4
_NAMESAKES_COMPARED = 30
_USES_OF_AFFIX = 4
# A number, Roman or not, tells namesakes apart.
_AFFIXED = re.compile(
    r"(?P<prefix>\w+ of) (?:the )?(?P<after>.+)|(?P<before>.+) (?P<suffix>(?![ivx]+$|[js]r$)[a-z]+)"
)


class Aliases:
    """Only two likely members of one class are ever merged, so a dictionary proposes nothing."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._same: dict[tuple[int, int], None] = {}
        self._by_sense: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        self._by_last_word: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._surnames: dict[int, int] = {}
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
        self._same |= dict.fromkeys(self._with_and_without_affix(learner, likely))
        for surname, name in self._reader.surnames.usual_meanings():
            if surname in likely and name in likely:
                self._surnames[surname] = name

    def _with_and_without_affix(self, learner: ClassLearner, likely: set[int]) -> Iterator[tuple[int, int]]:
        """Several members show that "House of X" is X, or "X F.C." is, if no other member is built on X."""
        terms = self._reader.terms
        longer: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for term in sorted(likely):
            if (parts := _AFFIXED.fullmatch(terms.keys[term])) and learner.spelling(term)[0].isupper():
                core = terms.find(parts["after"] or parts["before"])
                if core in likely:
                    longer[core].append((term, parts["prefix"] or parts["suffix"]))
        sole = [(core, *names[0]) for core, names in longer.items() if len(names) == 1]
        uses = Counter(affix for _, _, affix in sole)
        yield from ((core, term) for core, term, affix in sole if uses[affix] >= _USES_OF_AFFIX)

    def _respellings(self, learner: ClassLearner, term: int) -> Iterator[int | None]:
        terms, name = self._reader.terms, learner.spelling(term)
        # A short code or a number has too many meanings to look up.
        if name[0].isalpha() and len(name) > 2 - name.isupper():
            for sense in noun_senses(name):
                holders = self._by_sense[learner.name, sense]
                yield from (other for other in holders if same_thing(name, learner.spelling(other)))
                holders.append(term)
        key = terms.keys[term]
        if " " in key and name[0].isupper():
            namesakes = self._by_last_word[learner.name, key.rpartition(" ")[2]]
            for other in namesakes[-_NAMESAKES_COMPARED:]:
                if is_short_for(*sorted((key, terms.keys[other]), key=len)):
                    yield other
            namesakes.append(term)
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

        # However often a surname stands alone, the full name is the one to show.
        surnames = {surname: name for surname, name in self._surnames.items() if surname not in has_page}
        pairs = [
            sorted(pair, key=standing, reverse=True)
            for pair in self._same
            if surnames.keys().isdisjoint(pair)
        ]
        mains = set()
        for main, alias in sorted(pairs, key=lambda pair: standing(pair[0]), reverse=True):
            # Two seeds are two things, and so are the subjects of two pages, whatever a dictionary says.
            is_own_thing = terms.is_seed(alias) or {main, alias} <= has_page or alias in mains
            if not is_own_thing and canonical[alias] == alias and canonical[main] == main:
                canonical[alias] = main
                mains.add(main)
        canonical[list(surnames)] = canonical[list(surnames.values())]
        return canonical
