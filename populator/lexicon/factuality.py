"""Whether a sentence asserts what it says, or denies it, only plans it, or puts it in a finished past."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from populator.lexicon.clauses import (
    CLAUSE_BREAKS,
    COPULAS,
    MAX_REACH,
    can_be_infinitive,
    is_content_word,
    is_verb_form,
    rest_of_clause,
    rest_of_noun_phrase,
    word_at,
)
from populator.lexicon.negation import NEGATION_CUES, NEGATORS, find_negations
from populator.lexicon.stopwords import AUXILIARIES, DETERMINERS
from populator.lexicon.words import can_be_noun, category, is_common_word

Status = Literal["denied", "planned", "past"]
_Words = tuple[str, ...]

_YEAR = re.compile(r"\d{3,4}s?|\d\d?(?:st|nd|rd|th)")
_LONGEST_DATE = 5
_BE = COPULAS | {"be", "been", "being"}
_CONTRASTS = frozenset({"not", "neither", "nor", "rather", "instead"})
_PROSPECTS = frozenset("planned proposed scheduled expected rumoured rumored cancelled canceled".split())
_RANKS = frozenset("the best better most more".split())
# "would later become" tells what did happen.
_NARRATIVE = frozenset("later eventually soon ultimately subsequently go become often".split())


class _Cue(NamedTuple):
    status: Status
    position: int
    scope: frozenset[int]
    crosses_appositions: bool = False


def unasserted(words: Sequence[str], first: int, last: int) -> Status | None:
    """Say why a sentence does not assert what it says of two arguments, or return None if it does.

    `words` are its lower-cased tokens. `first` and `last` are the positions of the first argument's first
    token and the second's last token, or of the ends of a lone argument.
    """
    if _CUE_WORDS.isdisjoint(words):
        return None
    sentence = tuple(words)
    cues = _find_cues(sentence)
    if not cues:
        return None
    last = min(last, len(sentence) - 1)
    bearing = [cue for cue in cues if _bears_on(sentence, cue, first, last)]
    denials = [sentence[cue.position] for cue in bearing if cue.status == "denied"]
    if len(denials) % 2 or "nor" in denials:
        return "denied"
    return next((cue.status for cue in bearing if cue.status != "denied"), None)


def _bears_on(words: _Words, cue: _Cue, first: int, last: int) -> bool:
    if cue.position in (first, last):  # part of a name
        return False
    if cue.position > last and last not in cue.scope:
        return _is_predicate_of(words, cue, first, last)
    if cue.position > first:
        return last in cue.scope
    if first not in cue.scope:
        return False
    if _is_contrast(words, cue.position) and first == min(cue.scope):  # "Lima, not Cusco, is the capital"
        return True
    # "never saw Lima, the capital of Peru" and "no trade with countries such as Peru" take the fact as given.
    is_given = not {",", "such", "including", "like"}.isdisjoint(words[first:last])
    return last in cue.scope and (cue.crosses_appositions or not is_given)


def _is_contrast(words: _Words, position: int) -> bool:
    return words[position] in _CONTRASTS and word_at(words, position - 1) not in AUXILIARIES


def _is_predicate_of(words: _Words, cue: _Cue, first: int, last: int) -> bool:
    """Whether the arguments are the subject of the cue: "Peru and Mali do not share a border"."""
    if not all(word in AUXILIARIES for word in words[last + 1 : cue.position]):
        return False
    subject = words[first : last + 1]
    if "," in subject or any(map(AUXILIARIES.__contains__, subject)):
        return False
    if words[cue.position] in _PROSPECTS:  # "An outlet in Peru is planned."
        return cue.position > last + 1 and not cue.scope
    # "Outlets in Peru do not sell pork" still puts outlets in Peru.
    is_bare = all(is_content_word(word) or word in ("and", "the") for word in subject)
    starts_clause = not word_at(words, first - 1 - (word_at(words, first - 1) == "the")).isalnum()
    return is_bare and starts_clause and (cue.position > last + 1 or words[cue.position] in _VERBAL_CUES)


@lru_cache(maxsize=1 << 12)
def _find_cues(words: _Words) -> tuple[_Cue, ...]:
    positions = [position for position, word in enumerate(words) if word in _READERS]
    return (*_denials(words), *filter(None, (_READERS[words[at]](words, at) for at in positions)))


def _denials(words: _Words) -> Iterator[_Cue]:
    if not NEGATION_CUES.isdisjoint(words):
        for position, scope in find_negations(words):
            has_ended = words[position + 1] == "longer" or any(words[at] == "anymore" for at in scope)
            yield _Cue("past" if has_ended else "denied", position, frozenset(scope))


def _over_clause(status: Status, words: _Words, position: int) -> _Cue:
    return _Cue(status, position, frozenset(rest_of_clause(words, position)))


def _supposition(words: _Words, position: int) -> _Cue | None:
    following = word_at(words, position + 1)
    # "possibly the largest city in Peru" doubts only the rank.
    is_rank = words[position] in ("possibly", "perhaps", "maybe") and following in _RANKS
    return None if is_rank or following == "not" else _over_clause("planned", words, position)


def _modal(words: _Words, position: int) -> _Cue | None:
    verb = word_at(words, position + 1)
    if word_at(words, position - 1) in DETERMINERS - {"which", "that", "this"}:
        return None
    if words[position] == "would" and verb in _NARRATIVE:
        return None
    if category(verb) == "adverb":
        verb = word_at(words, position + 2)
    return _over_clause("planned", words, position) if can_be_infinitive(verb) else None


def _intention(words: _Words, position: int) -> _Cue | None:
    """Read "plans to open", "is considering opening", "the proposed capital" and "is planned"."""
    word, following = words[position], word_at(words, position + 1)
    if following == "to" and can_be_infinitive(word_at(words, position + 2)):
        return _over_clause("planned", words, position)
    if word in _PROSPECTS and word_at(words, position - 1) in _BE:
        return None if following == "by" else _Cue("planned", position, _scope_of_prospect(words, position))
    if word in ("plans", "planning", "considering") and following in ("a", "an", "for", "new", "on"):
        return _over_clause("planned", words, position)
    if word == "considering" and following.endswith("ing"):
        return _over_clause("planned", words, position)
    if word in _PROSPECTS and word_at(words, position - 1) in ("a", "the", "its", "'s", "’s"):
        return _over_title("planned", words, position)
    return None


def _scope_of_prospect(words: _Words, position: int) -> frozenset[int]:
    """A date does not say what is planned, so in "is planned for 2030" the subject does."""
    scope = rest_of_clause(words, position)
    return frozenset(() if any(_YEAR.fullmatch(words[at]) for at in scope[:3]) else scope)


def _over_title(status: Status, words: _Words, position: int) -> _Cue | None:
    """Read an adjective such as "former". It reaches over its noun phrase and the name given to that."""
    scope = rest_of_noun_phrase(words, position)
    # "the former Yugoslavia" speaks of the country, not of its part in the sentence.
    if not any(is_common_word(words[at]) and can_be_noun(words[at]) for at in scope):
        return None
    if word_at(words, scope[-1] + 1) in COPULAS | {","}:
        scope += rest_of_noun_phrase(words, scope[-1] + 1)
    return _Cue(status, position, frozenset(scope), crosses_appositions=True)


def _former(words: _Words, position: int) -> _Cue | None:
    return _over_title("past", words, position)


def _future(words: _Words, position: int) -> _Cue | None:
    return _over_title("planned", words, position)


def _formerly(words: _Words, position: int) -> _Cue | None:
    if word_at(words, position + 1) in ("known", "called", "named", "unknown", "mentioned"):
        return None
    if position == 0 and word_at(words, 1) == ",":
        return _Cue("past", 0, frozenset(rest_of_clause(words, 1)))
    return _over_clause("past", words, position)


def _once(words: _Words, position: int) -> _Cue | None:
    """Tell "was once the capital" from "at once", "once a year" and "once it had rained"."""
    before, after = word_at(words, position - 1), word_at(words, position + 1)
    if after in ("again", "more", "every", "per", "upon") or before in ("at", "than", "only", "least"):
        return None
    is_state = before in ("was", "were", "had") or after in ("part", "home", "capital")
    is_apposition = before in ("", ",", "(") and after in ("the", "a", "an")
    if is_apposition and any(is_verb_form(words[at]) for at in rest_of_clause(words, position)):
        return None
    return _formerly(words, position) if is_state or is_apposition or is_verb_form(after) else None


def _ended(words: _Words, position: int) -> _Cue | None:
    """Read "used to be" and "ceased trading", but not "is used to make" or "a tool used to cut"."""
    following = word_at(words, position + 1)
    if words[position] == "used":
        before = word_at(words, position - 1)
        is_passive = before in _BE or category(before) == "adverb" or is_common_word(before)
        is_habit = word_at(words, position + 2) in ("be", "have", "belong") or before in (
            "it",
            "they",
            "he",
            "she",
        )
        applies = following == "to" and (is_habit or (before.isalnum() and not is_passive))
    else:
        applies = following.endswith("ing") or (following == "to" and words[position] == "ceased")
    return _over_clause("past", words, position) if applies else None


def _period(words: _Words, position: int) -> _Cue | None:
    """Read "until 1991" and "from 1949 to 1990", which reach over the predicate that they stand by."""
    end = _end_of_period(words, position)
    if end is None:
        return None
    if word_at(words, position - 1) in ("", ",", ";", "was", "were"):
        start = end + 1 if word_at(words, end + 1) == "," else end
        scope = rest_of_clause(words, start)
        verb = position - 1 if word_at(words, position - 1) in COPULAS else _first_verb(words, scope)
    else:
        verb, scope = _predicate_before(words, position)
    is_negated = not NEGATORS.isdisjoint(words[max(0, (position if verb is None else verb) - 2) : position])
    if is_negated or (verb is not None and not _has_ended(words, verb, words[position])):
        return None
    return _Cue("past", position, frozenset(scope))


def _end_of_period(words: _Words, position: int) -> int | None:
    """Return the position of the closing year, if the word opens a period that has one."""
    end = _year_after(words, position)
    if end is None or words[position] in ("until", "till"):
        return end
    return _year_after(words, end + 1) if word_at(words, end + 1) in ("to", "and", "-", "–") else None


def _year_after(words: _Words, position: int) -> int | None:
    ahead = range(position + 1, min(len(words), position + 1 + _LONGEST_DATE))
    return next((at for at in ahead if words[at][0].isdigit() and _YEAR.fullmatch(words[at])), None)


def _first_verb(words: _Words, scope: list[int]) -> int | None:
    return next((at for at in scope if is_verb_form(words[at])), None)


def _predicate_before(words: _Words, position: int) -> tuple[int | None, list[int]]:
    """Return the nearest verb of the clause, if it has one, and the positions from there to `position`."""
    scope: list[int] = []
    for at in range(position - 1, max(-1, position - MAX_REACH), -1):
        if words[at] in CLAUSE_BREAKS or words[at] in (",", "("):
            break
        if is_verb_form(words[at]) and word_at(words, at - 1) != "the":
            return at, scope
        scope.append(at)
    return None, scope


def _has_ended(words: _Words, verb: int, preposition: str) -> bool:
    """A state ends with its period. An event does not: "was built in Paris between 1887 and 1889"."""
    word = words[verb]
    if word in ("was", "were") and is_verb_form(word_at(words, verb + 1)):
        word = words[verb + 1]
    if preposition in ("until", "till"):
        return word == "was" or not (word.endswith("s") or word in ("are", "have", "be"))
    return word in ("was", "were", "had", "served", "remained", "belonged")


_MODALS = frozenset("will would may might could should shall".split())
_READERS: dict[str, Callable[[_Words, int], _Cue | None]] = {
    word: reader
    for reader, cue_words in (
        (_supposition, "if unless whether allegedly supposedly purportedly possibly perhaps maybe suppose"),
        (_modal, " ".join(_MODALS)),
        (_intention, " ".join(_PROSPECTS)),
        (_intention, "plan plans planning intend intends intended hope hopes hoped hoping want wants wanted"),
        (_intention, "aims expects proposes proposal promised promises seeks considering slated poised"),
        (_future, "future prospective would-be"),
        (_former, "former erstwhile one-time onetime"),
        (_formerly, "formerly previously"),
        (_once, "once"),
        (_ended, "used ceased stopped"),
        (_period, "until till from between"),
    )
    for word in cue_words.split()
}
_VERBAL_CUES = _MODALS | NEGATORS | {"once", "formerly", "used"}
_CUE_WORDS = frozenset(NEGATION_CUES | _READERS.keys())
