"""Where a sense stands in WordNet's is-a hierarchies."""

from collections.abc import Mapping
from functools import cache

from populator.lexicon.wordnet import HYPERNYM, HYPONYM, Category, Sense

HIERARCHIES: tuple[Category, ...] = ("noun", "verb")


@cache
def parents(sense: Sense) -> list[Sense]:
    return sense.linked(HYPERNYM)


@cache
def ancestors(sense: Sense) -> Mapping[Sense, int]:
    """Map the sense and all that is above it to the fewest steps up, nearest first."""
    steps = {sense: 0}
    # Breadth first rather than recursive, because some WordNets have a cycle among the verbs.
    queue = [sense]
    for below in queue:
        for parent in parents(below):
            if parent not in steps:
                steps[parent] = steps[below] + 1
                queue.append(parent)
    return steps


@cache
def min_depth(sense: Sense) -> int:
    """Return the steps on the shortest way up to a root."""
    return next((steps for above, steps in ancestors(sense).items() if not parents(above)), 0)


@cache
def max_depth(sense: Sense) -> int:
    """Return the steps on the longest way up to a root."""
    above = (parent for parent in parents(sense) if sense not in ancestors(parent))
    return max(map(max_depth, above), default=-1) + 1


def descendants(senses: list[Sense]) -> set[Sense]:
    """Return the senses with all the kinds and instances below them."""
    found, frontier = set(senses), list(senses)
    while frontier:
        below = set(frontier.pop().linked(HYPONYM)) - found
        found |= below
        frontier += below
    return found
