"""A shallow guess at a sentence's structure: what each modifier describes, and who does what to whom."""

from collections.abc import Sequence

from populator.lexicon.entailment.terms import Term

_REACH = 12


def assign_roles(terms: Sequence[Term]) -> None:
    """Fill in `described`, `agent` and `patient` for the terms of one sentence."""
    last_subject: tuple[Term, ...] = ()
    last_object: tuple[Term, ...] = ()
    for place, term in enumerate(terms):
        if term.quantity or term.category == "adjective":
            term.described = _nouns_from(terms, place + 1, term.position + len(term.text.split()))
        elif term.category == "verb":
            subject = _subject(terms[max(0, place - _REACH) : place])
            if not set(subject).isdisjoint(last_object):  # "wears a hat and smokes", "sees a dog running"
                subject = (*subject, *last_subject)[:_REACH]
            following = _first_phrase(terms[place + 1 : place + _REACH])
            preposition = following[0].preposition if following else ""
            last_subject, last_object = subject, following
            if term.is_passive:
                term.agent, term.patient = following if preposition == "by" else (), subject
            else:
                term.agent, term.patient = subject, () if preposition else following


def _can_head(term: Term) -> bool:
    return term.is_name or term.category == "noun"


def _nouns_from(terms: Sequence[Term], place: int, position: int) -> tuple[Term, ...]:
    """Return the nouns in the unbroken run of nouns and adjectives that starts at `position`."""
    nouns = []
    for term in terms[place : place + _REACH]:
        if term.position != position or not (_can_head(term) or term.category == "adjective"):
            break
        nouns += [term] * _can_head(term)
        position += 1
    return tuple(nouns)


def _subject(before: Sequence[Term]) -> tuple[Term, ...]:
    """Return the nearest nouns that no preposition leads: "the man in a hat" gives "man"."""
    nouns: list[Term] = []
    for term in reversed(before):
        if nouns and term.position != nouns[-1].position - 1:
            break
        if _can_head(term) and not term.preposition:
            nouns.append(term)
    return tuple(nouns)


def _first_phrase(after: Sequence[Term]) -> tuple[Term, ...]:
    for place, term in enumerate(after):
        if _can_head(term):
            return _nouns_from(after, place, term.position)
        if term.category == "verb":
            break
    return ()
