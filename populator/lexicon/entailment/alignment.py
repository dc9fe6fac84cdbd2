"""Pairing each word of a hypothesis with the word of the text that bears most closely on it."""

from collections.abc import Sequence
from typing import NamedTuple

from populator.lexicon.entailment.relations import Relation, relation_between
from populator.lexicon.entailment.terms import Term

_CLOSENESS = {relation: rank for rank, relation in enumerate(Relation)}
_EQUATING = (Relation.SAME, Relation.SYNONYM, Relation.HYPERNYM)


class Match(NamedTuple):
    claimed: Term
    given: Term | None
    relation: Relation


def align(text: Sequence[Term], hypothesis: Sequence[Term]) -> list[Match]:
    options = [_options(claimed, text) for claimed in hypothesis]
    # A word that the hypothesis repeats is spoken for: the "ball" of both is no evidence for a "game".
    repeated = {match.given for row in options for match in row if match.relation is Relation.SAME}
    places = {term: place for place, term in enumerate(text)}
    matches: list[Match] = []
    expected = 0
    for claimed, row in zip(hypothesis, options, strict=True):
        ranked = (
            (_CLOSENESS[relation], given.is_negated != claimed.is_negated, abs(places[given] - expected), at)
            for at, (_, given, relation) in enumerate(row)
            if given and (given not in repeated or _is_same_part(given, claimed, relation))
        )
        best = min(ranked, default=None)
        match = row[best[-1]] if best else Match(claimed, None, Relation.NONE)
        expected = places[match.given] + 1 if match.given else expected
        matches.append(match)
    return matches


def _is_same_part(given: Term, claimed: Term, relation: Relation) -> bool:
    if relation in (Relation.SAME, Relation.MISPLACED):
        return True
    return relation in _EQUATING and given.category == claimed.category


def _options(claimed: Term, text: Sequence[Term]) -> list[Match]:
    found = []
    for given in text:
        relation = relation_between(given, claimed)
        if given.quantity and claimed.quantity and given.quantity.excludes(claimed.quantity):
            if _count_the_same(given, claimed):
                relation = Relation.OTHER_NUMBER
        elif relation in _EQUATING and (
            _describe_other_things(given, claimed) or _have_other_agents(given, claimed)
        ):
            relation = Relation.MISPLACED
        if relation is not Relation.NONE:
            found.append(Match(claimed, given, relation))
    return found


def _corefer(given: Sequence[Term], claimed: Sequence[Term]) -> bool:
    close = (*_EQUATING, Relation.HYPONYM)
    return any(relation_between(a, b) in close for a in given for b in claimed)


def _count_the_same(given: Term, claimed: Term) -> bool:
    if given.described or claimed.described:
        return _corefer(given.described, claimed.described)
    return given.preposition == claimed.preposition


def _describe_other_things(given: Term, claimed: Term) -> bool:
    """Whether the text has "a white cat and a dog" where the hypothesis has "a white dog"."""
    return bool(given.described and claimed.described) and not _corefer(given.described, claimed.described)


def _have_other_agents(given: Term, claimed: Term) -> bool:
    """Whether someone else does it, or the roles are the other way round. A passive is read as its active."""
    if _share_a_word(given.agent, claimed.agent):
        return False
    if _share_a_word(given.patient, claimed.agent) and not _share_a_word(given.patient, claimed.patient):
        return bool(given.agent or claimed.patient)  # "prices were lifted" is "prices rose"
    return bool(given.agent and claimed.agent) and not _corefer(given.agent, claimed.agent)


def _share_a_word(given: Sequence[Term], claimed: Sequence[Term]) -> bool:
    return any(a.lemmas & b.lemmas for a in given for b in claimed)
