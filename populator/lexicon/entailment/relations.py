"""How a word of the text bears on a word of the hypothesis."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from populator.lexicon.clauses import is_content_word
from populator.lexicon.entailment.terms import OPPOSITE_DIRECTIONS, Term
from populator.lexicon.lookup import is_spelling_variant
from populator.lexicon.similarity.measures import wu_palmer
from populator.lexicon.taxonomy import HIERARCHIES, ancestors
from populator.lexicon.wordnet import (
    ANTONYM,
    CAUSE,
    DERIVATION,
    ENTAILMENT,
    PART_OF,
    PERTAINYM,
    SIMILAR,
    Sense,
)
from populator.lexicon.words import readings
from populator.text.tokens import tokenize

_MIN_SIMILARITY = 0.85


class Relation(StrEnum):
    """What the hypothesis's word is to the text's, from the closest relation to none."""

    SAME = "same"
    SYNONYM = "synonym"
    ANTONYM = "antonym"
    HYPERNYM = "hypernym"
    ENTAILED = "entailed"
    DERIVED = "derived"
    HYPONYM = "hyponym"
    DEFINING = "defining"
    SIMILAR = "similar"
    OTHER_NUMBER = "other number"
    MISPLACED = "misplaced"
    NONE = "none"


class _Neighbours(NamedTuple):
    above: frozenset[Sense]
    entailed: frozenset[Sense]
    derived: frozenset[Sense]
    alike: frozenset[Sense]
    opposite: frozenset[Sense]


def relation_between(given: Term, claimed: Term) -> Relation:
    if given.quantity and claimed.quantity:
        return Relation.SAME if given.quantity.implies(claimed.quantity) else Relation.NONE
    if given.quantity or claimed.quantity:
        return Relation.NONE
    if not given.lemmas.isdisjoint(claimed.lemmas):
        return Relation.SAME
    if frozenset({given.text.lower(), claimed.text.lower()}) in OPPOSITE_DIRECTIONS:
        return Relation.ANTONYM
    if not (given.senses and claimed.senses):
        is_variant = is_spelling_variant(given.text.lower(), claimed.text.lower())
        return Relation.SAME if is_variant else Relation.NONE
    relation = relation_of_senses(given.senses, claimed.senses)
    if relation in (Relation.SIMILAR, Relation.NONE) and not claimed.lemmas.isdisjoint(
        _defining(given.senses)
    ):
        return Relation.DEFINING
    return relation


@lru_cache(maxsize=1 << 16)
def _defining(senses: frozenset[Sense]) -> frozenset[str]:
    """Return the lemmas in the senses' definitions: "soccer" is played with a "ball"."""
    words = (word for sense in senses for word in tokenize(sense.definition.lower()) if is_content_word(word))
    return frozenset(lemma for word in words for lemma, _ in readings(word))


@lru_cache(maxsize=1 << 16)
def relation_of_senses(given: frozenset[Sense], claimed: frozenset[Sense]) -> Relation:
    if not given.isdisjoint(claimed):
        return Relation.SYNONYM
    near_given, near_claimed = _neighbours(given), _neighbours(claimed)
    tests = (
        (Relation.ANTONYM, near_given.opposite, claimed),
        (Relation.ANTONYM, near_claimed.opposite, given),
        (Relation.HYPERNYM, near_given.above, claimed),
        (Relation.ENTAILED, near_given.entailed, claimed),
        (Relation.DERIVED, near_given.derived, claimed),
        (Relation.DERIVED, near_claimed.derived, given),
        (Relation.SYNONYM, near_given.alike, claimed),
        (Relation.HYPONYM, near_claimed.above, given),
    )
    for relation, reached, wanted in tests:
        if not reached.isdisjoint(wanted):
            return relation
    pairs = ((a, b) for a in given for b in claimed if a.category == b.category in HIERARCHIES)
    return Relation.SIMILAR if any(wu_palmer(a, b) >= _MIN_SIMILARITY for a, b in pairs) else Relation.NONE


@lru_cache(maxsize=1 << 16)
def _neighbours(senses: frozenset[Sense]) -> _Neighbours:
    alike = _follow(senses, SIMILAR)
    # A place implies the places that it lies in.
    wholes = _follow((sense for sense in senses if sense.is_instance), PART_OF)
    return _Neighbours(
        above=frozenset().union(*map(ancestors, senses)),
        entailed=_follow(senses, ENTAILMENT + CAUSE) | wholes | _follow(wholes, PART_OF),
        derived=_follow(senses, DERIVATION + PERTAINYM),
        alike=alike,
        opposite=_follow(senses | alike, ANTONYM),
    )


def _follow(senses: Iterable[Sense], symbols: tuple[str, ...]) -> frozenset[Sense]:
    return frozenset(target for sense in senses for target in sense.linked(symbols))
