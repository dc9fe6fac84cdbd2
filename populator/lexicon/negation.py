"""Which words of a sentence are negated. Entailment and the check on evidence both ask here."""

from collections.abc import Sequence
from typing import NamedTuple

from populator.lexicon.clauses import rest_of_clause, rest_of_noun_phrase, word_at

_CONTRACTIONS = frozenset(
    f"{stem}n{apostrophe}t"
    for stem in "is are was were has have had do does did ca could wo would should must need ai".split()
    for apostrophe in "'’"
)
NEGATORS = _CONTRACTIONS | frozenset("not no never neither nor none nobody nothing nowhere cannot".split())
_ADVERBS_OF_ERROR = frozenset("falsely wrongly mistakenly erroneously incorrectly".split())
# Words that negate the clause that they introduce, each with what must follow it.
_GOVERNORS = {
    **dict.fromkeys("fail fails failed failing refuse refuses refused refusing".split(), ("to",)),
    **dict.fromkeys("declined unable yet".split(), ("to",)),
    **dict.fromkeys("deny denies denied denying".split(), ("that", "being", "having")),
    **dict.fromkeys("false untrue myth misconception".split(), ("that",)),
}
# Words that negate only the noun phrase after them, each with the words that may come between.
_EXCLUDERS = {
    **dict.fromkeys("without lacks lacked lacking excluding".split(), ("",)),
    "except": ("for", "in", ""),
    "rather": ("than",),
    "instead": ("of",),
}
# What follows a negator in a phrase that denies nothing: "not only", "no fewer than", "No. 5".
_IDIOMS = {
    "not": frozenset("only just merely simply least far long surprisingly unlike".split()),
    "no": frozenset(". doubt wonder matter less more fewer later earlier sooner".split()),
    "none": frozenset({"other"}),
    "nothing": frozenset({"but", "less"}),
    **dict.fromkeys(_CONTRACTIONS, frozenset({"only", "just", "merely", "far"})),
    "without": frozenset({"doubt", "question"}),
}

NEGATION_CUES = NEGATORS | _ADVERBS_OF_ERROR | _GOVERNORS.keys() | _EXCLUDERS.keys()


class Negation(NamedTuple):
    cue: int
    scope: list[int]
    """The positions of the words that it negates."""


def find_negations(words: Sequence[str]) -> list[Negation]:
    """Return the negations in a sentence of lower-cased tokens."""
    cues = (position for position, word in enumerate(words) if word in NEGATION_CUES)
    return [Negation(cue, scope) for cue in cues if (scope := _scope(words, cue))]


def negated_positions(words: Sequence[str]) -> set[int]:
    """Return the positions under an odd number of negations: "never fails to win" does not negate "win"."""
    negated: set[int] = set()
    for cue, scope in find_negations(words):
        if words[cue] in ("nor", "neither"):  # these repeat a negation rather than undo it
            negated.update(scope)
        else:
            negated.symmetric_difference_update(scope)
    return negated


def _scope(words: Sequence[str], cue: int) -> list[int]:
    word, following = words[cue], word_at(words, cue + 1)
    if following in _IDIOMS.get(word, ()) or (word == "no" and following.isdigit()):
        return []
    if word == "not" and word_at(words, cue - 1) in ("if", "or"):
        return []
    if word in _EXCLUDERS:
        if following in _EXCLUDERS[word]:
            return rest_of_noun_phrase(words, cue + 1)
        return rest_of_noun_phrase(words, cue) if "" in _EXCLUDERS[word] else []
    if word in _GOVERNORS and following not in _GOVERNORS[word]:
        return []
    scope = rest_of_clause(words, cue)
    # "did not open until 1990" says that it did open.
    return [] if any(words[position] in ("until", "till") for position in scope) else scope
