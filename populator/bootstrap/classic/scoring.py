"""A pattern's frequency, precision and spread."""

from collections.abc import Iterable, Sequence, Set
from statistics import fmean
from typing import NamedTuple


class PatternScore(NamedTuple):
    frequency: int
    """Occurrences between the two names of an example."""
    precision: float
    spread: int

    @property
    def score(self) -> float:
        return self.frequency * self.precision * self.spread


def score_pattern(frequency: int, trials: Iterable[Sequence[Set[str]]]) -> PatternScore:
    """Score a pattern by one trial for each test name: the known instances found in each of its snippets.

    A trial with no snippets says nothing about precision, and is left out of the mean.
    """
    answered = [snippets for snippets in trials if snippets]
    precision = fmean([fmean(map(bool, snippets)) for snippets in answered] or [0])
    return PatternScore(frequency, precision, sum(len(set().union(*snippets)) for snippets in answered))


def best_patterns(scores: dict[str, PatternScore], how_many: int, share_of_best: float = 0) -> list[str]:
    """Rank by score, among the patterns that reach a share of the best precision."""
    floor = share_of_best * max((figures.precision for figures in scores.values()), default=0)
    useful = [pattern for pattern, figures in scores.items() if figures.score and figures.precision >= floor]
    return sorted(useful, key=lambda pattern: (-scores[pattern].score, pattern))[:how_many]
