"""Rules, and where they fire."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from populator.learning.arrays import Floats, Ints
from populator.rules.corpus import MAX_WINDOW, Corpus

Kind = Literal["tagging", "contextual", "correction"]
KINDS: tuple[Kind, ...] = ("tagging", "contextual", "correction")
TRUSTED = 1.0
"""The strength of a rule that a person wrote. No learned rule reaches it."""


class Condition(NamedTuple):
    offset: int
    """0 is the token after the tag, and -1 the token before it."""
    attribute: str
    value: str


@dataclass(frozen=True)
class Rule:
    """Inserts one opening or closing tag, or moves one, wherever all its conditions hold."""

    kind: Kind
    tag: str
    closing: bool
    conditions: tuple[Condition, ...]
    support: int | None = None
    """How often it was right in training. None for a rule that a person wrote, which is trusted."""
    error: float = 0.0
    """The share of its firings in training that were wrong."""
    shift: int = 0
    """For a correction: how many tokens to the right the tag moves."""

    @property
    def strength(self) -> float:
        """The chance that it is right, with less trust in a rule that has seldom fired."""
        if self.support is None:
            return TRUSTED
        return (1 - self.error) * self.support / (self.support + 1)

    def places(self, corpus: Corpus) -> Ints:
        """Return where the rule fires, in order."""
        columns = corpus.columns
        matches = [(columns[name].rows(value), offset) for offset, name, value in self.conditions]
        tokens, offset = (
            min(matches, key=lambda match: len(match[0])) if matches else (np.arange(corpus.size), 0)
        )
        if not len(tokens):
            return tokens
        places = tokens - offset
        places = places[slice(*places.searchsorted([MAX_WINDOW, corpus.size - MAX_WINDOW + 1]))]
        for offset, name, value in self.conditions:
            places = places[columns[name].codes[places + offset] == columns[name].code(value)]
        return places.compress(~corpus.is_break[places - self.closing])


class Firings(NamedTuple):
    """What a list of rules says of each place."""

    strength: Floats
    """That of the strongest rule that fires, or 0."""
    votes: Ints
    """How many fire."""
    rule: Ints
    """The strongest one's position in the list."""


def fire(rules: Sequence[Rule], corpus: Corpus, kind: Kind, closing: bool) -> Firings:
    """Try those of the rules that are of one kind and for one side of a span."""
    firings = Firings(np.zeros(corpus.size, np.float32), *np.zeros((2, corpus.size), np.int32))
    for number, rule in enumerate(rules):
        if rule.kind == kind and rule.closing == closing:
            places = rule.places(corpus)
            firings.votes[places] += 1
            places = places[firings.strength[places] < rule.strength]
            firings.strength[places], firings.rule[places] = rule.strength, number
    return firings
