"""The six similarity measures, for words and for senses.

Two words score as their most alike senses do. Most measures need not try every pair of senses: each word is
reduced once to its cheapest way up to each ancestor, and a pair costs one pass over the ancestors they share.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from populator.collector import collecting_rarely
from populator.errors import check_known
from populator.lexicon.lookup import checked_category, find_senses
from populator.lexicon.similarity.information import DEFAULT_CORPUS, InformationContent, load_information
from populator.lexicon.taxonomy import HIERARCHIES, ancestors, max_depth, min_depth, parents
from populator.lexicon.wordnet import Category, Sense
from populator.tables import FilePath

MEASURES = ("path", "lch", "wup", "resnik", "lin", "jcn")
DEFAULT_MEASURE = "lin"

_USE_COUNTS = ("resnik", "lin", "jcn")
# WordNet 3.0's deepest senses. The verbs have many roots, so they are joined under one more.
_DEPTH = {"noun": 19, "verb": 13}
_WORDS_KEPT = 1 << 16


@dataclass(slots=True)
class _Word:
    senses: list[Sense]
    costs: dict[Sense, float]
    """For each ancestor, the fewest steps up to it, or the least information content of a sense below it."""
    cost_to_top: float
    """The same for the root that joins the verbs."""


class Scorer:
    """One measure. It remembers the words that it has seen, so keep it for many pairs."""

    def __init__(
        self,
        measure: str = DEFAULT_MEASURE,
        *,
        category: str | None = None,
        counts: FilePath | InformationContent = DEFAULT_CORPUS,
    ) -> None:
        check_known("measure", measure, MEASURES)
        self._categories = HIERARCHIES if category is None else (checked_category(category, HIERARCHIES),)
        self._uses_counts = measure in _USE_COUNTS
        if self._uses_counts:
            information = counts if isinstance(counts, InformationContent) else load_information(counts)
            self._information = cache(information.of)
        self._score: Callable[[_Word, _Word], float] = getattr(self, f"_{measure}")
        self._word = lru_cache(maxsize=_WORDS_KEPT)(self._prepare)

    def __call__(self, a: str | Sense, b: str | Sense) -> float:
        """Compare two terms as nouns or, failing that, as verbs. NaN if they are neither."""
        for category in self._categories:
            if (first := self._word(a, category)) and (second := self._word(b, category)):
                return self._score(first, second)
        return math.nan

    def _prepare(self, term: str | Sense, category: Category) -> _Word | None:
        if isinstance(term, str):
            senses = find_senses(term, category)
        else:
            senses = [term] if term.category == category else []
        if not senses:
            return None
        return self._by_information(senses) if self._uses_counts else self._by_steps(senses)

    def _by_information(self, senses: list[Sense]) -> _Word:
        senses.sort(key=self._information)
        costs: dict[Sense, float] = {}
        for sense in senses:
            cost, climbing = self._information(sense), [sense]
            for above in climbing:
                if above not in costs:  # else a cheaper sense has been this way
                    costs[above] = cost
                    climbing += parents(above)
        return _Word(senses, costs, costs[senses[0]])

    def _by_steps(self, senses: list[Sense]) -> _Word:
        costs: dict[Sense, float] = dict(ancestors(senses[0]))
        for sense in senses[1:]:
            for above, steps in ancestors(sense).items():
                if steps < costs.get(above, math.inf):
                    costs[above] = steps
        return _Word(
            senses, costs, min(map(_steps_to_top, senses)) if senses[0].category == "verb" else math.inf
        )

    def _path(self, a: _Word, b: _Word) -> float:
        return 1 / (1 + _steps_between(a, b))

    def _lch(self, a: _Word, b: _Word) -> float:
        return math.log(max(2 * _DEPTH[a.senses[0].category] / (1 + _steps_between(a, b)), 1))

    def _wup(self, a: _Word, b: _Word) -> float:
        return max(wu_palmer(first, second) for first in a.senses for second in b.senses)

    def _resnik(self, a: _Word, b: _Word) -> float:
        return max(map(self._information, _shared(a, b)), default=0.0)

    def _lin(self, a: _Word, b: _Word) -> float:
        best = 0.0
        for above in _shared(a, b):
            own = a.costs[above] + b.costs[above]
            if (share := 2 * self._information(above) / own if own else 1.0) > best:
                best = share
        return min(best, 1.0)

    def _jcn(self, a: _Word, b: _Word) -> float:
        least = a.cost_to_top + b.cost_to_top
        for above in _shared(a, b):
            if (distance := a.costs[above] + b.costs[above] - 2 * self._information(above)) < least:
                least = distance
        return 1 / (1 + max(least, 0))


def _shared(a: _Word, b: _Word) -> set[Sense]:
    return a.costs.keys() & b.costs.keys()


def _steps_between(a: _Word, b: _Word) -> float:
    return min([a.cost_to_top + b.cost_to_top, *(a.costs[above] + b.costs[above] for above in _shared(a, b))])


def _steps_to_top(sense: Sense) -> int:
    return max(ancestors(sense).values()) + 1


def wu_palmer(a: Sense, b: Sense) -> float:
    """Return Wu and Palmer's similarity of two senses, with the subsumer chosen as NLTK chooses it."""
    if a is b:
        return 1.0
    above_b = ancestors(b)
    for subsumer in _deepest_first(a):
        if subsumer in above_b:
            depth = 2 * (max_depth(subsumer) + 1)
            return depth / (depth + ancestors(a)[subsumer] + above_b[subsumer])
    return 2 / (2 + _steps_to_top(a) + _steps_to_top(b))


@cache
def _deepest_first(sense: Sense) -> list[Sense]:
    return sorted(ancestors(sense), key=_rank_as_subsumer)


@cache
def _rank_as_subsumer(sense: Sense) -> tuple[int, str, int]:
    return -min_depth(sense), sense.names[0].lower(), sense.offset


@collecting_rarely()
def similarities(
    pairs: Iterable[tuple[str | Sense, str | Sense]],
    measure: str = DEFAULT_MEASURE,
    *,
    category: str | None = None,
    counts: FilePath | InformationContent = DEFAULT_CORPUS,
) -> list[float]:
    """Score pairs of words or senses. Higher is more alike, and a pair with an unknown word is NaN."""
    score = Scorer(measure, category=category, counts=counts)
    return [score(a, b) for a, b in pairs]


def similarity(
    a: str | Sense,
    b: str | Sense,
    measure: str = DEFAULT_MEASURE,
    *,
    category: str | None = None,
    counts: FilePath | InformationContent = DEFAULT_CORPUS,
) -> float:
    """Score two words or senses. Higher is more alike, and an unknown word gives NaN."""
    return Scorer(measure, category=category, counts=counts)(a, b)
