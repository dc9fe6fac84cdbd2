"""From single tags to candidate spans."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from populator.learning.arrays import Floats, Ints, pack, unpack
from populator.rules.corpus import Corpus
from populator.rules.patterns import TRUSTED, Firings, Rule, fire

_PARTNERS = 8
_STRONG_PARTNER = 0.5


class Side(NamedTuple):
    """What the rules say of one opening or closing tag."""

    tagging: Firings
    contextual: Firings

    @property
    def strength(self) -> Floats:
        return np.maximum(self.tagging.strength, self.contextual.strength)


class Proposals(NamedTuple):
    opening: Side
    closing: Side


class Stretches(NamedTuple):
    """Spans of tokens, as the places of their two tags."""

    opening: Ints
    closing: Ints

    def keys(self) -> Ints:
        return pack(self.opening, self.closing)


def propose(rules: Sequence[Rule], corpus: Corpus) -> Proposals:
    """Fire the tagging and contextual rules of one tag."""
    return Proposals(
        *(
            Side(fire(rules, corpus, "tagging", closing), fire(rules, corpus, "contextual", closing))
            for closing in (False, True)
        )
    )


def pair(proposals: Proposals, corpus: Corpus, longest: int) -> Stretches:
    """Join each tag that a tagging rule inserts to its nearest possible partners.

    A contextual rule only ever supplies a partner, so it cannot make a span on its own.
    """
    opening, closing = proposals
    keys = []
    for anchors, others, forward in ((opening, closing, True), (closing, opening, False)):
        places = np.flatnonzero(anchors.tagging.strength)
        # Weak partners may crowd out the right one of a long span, so strong ones have their own turn.
        strong = (others.tagging.strength > _STRONG_PARTNER) | (others.strength == TRUSTED)
        for partners in (others.strength > 0, strong):
            keys.append(_nearest(places, np.flatnonzero(partners), forward).keys())
    starts, ends = unpack(np.unique(np.concatenate(keys)))
    possible = (ends - starts <= longest) & (corpus.document[starts] == corpus.document[ends - 1])
    return Stretches(starts[possible], ends[possible])


def _nearest(places: Ints, partners: Ints, forward: bool) -> Stretches:
    steps = np.arange(_PARTNERS) if forward else -1 - np.arange(_PARTNERS)
    ranks = partners.searchsorted(places, side="right" if forward else "left")[:, None] + steps
    exists = (ranks >= 0) & (ranks < len(partners))
    own, found = places[exists.nonzero()[0]], partners[ranks[exists]]
    return Stretches(own, found) if forward else Stretches(found, own)
