"""From a text and a hypothesis to a label, a score and the alignment behind them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from populator.collector import collecting_rarely
from populator.errors import InputError
from populator.lexicon.entailment.alignment import Match, align
from populator.lexicon.entailment.relations import Relation
from populator.lexicon.entailment.roles import assign_roles
from populator.lexicon.entailment.terms import Term, terms_of
from populator.text.names import fold
from populator.text.sentences import split_sentences

Label = Literal["entailment", "neutral", "contradiction"]

MAX_TEXT_LENGTH = 20_000
MAX_HYPOTHESIS_LENGTH = 2_000

# How much of a hypothesis's word each relation vouches for. The numbers in this file were chosen on the
# training parts of SICK and RTE.
_CREDIT = {
    Relation.SAME: 1.0,
    Relation.SYNONYM: 1.0,
    Relation.HYPERNYM: 1.0,
    Relation.ENTAILED: 1.0,
    Relation.DERIVED: 1.0,
    Relation.DEFINING: 0.5,
    Relation.HYPONYM: 0.3,
    Relation.SIMILAR: 0.3,
}
_REVERSED = {Relation.HYPERNYM: Relation.HYPONYM, Relation.HYPONYM: Relation.HYPERNYM}
_NAME_WEIGHT = 2.0
_LIGHT_WEIGHT = 0.3
_LIGHT_VERBS = frozenset("have make take get do go put use wear hold perform become say".split())
_VAGUE_WORDS = frozenset("in into on onto up down out over one".split())
# The weight that a hypothesis may leave unsupported: a light word or a loose match, never a whole word.
_TOLERANCE = 0.55
# A text with many words to spare may well put in other words what was not aligned. From the first of these
# numbers of spare words to the second, the tolerance grows to a share of the hypothesis's weight.
_FEW_SPARE_WORDS, _MANY_SPARE_WORDS = 5, 9
_TOLERATED_SHARE = 0.3
_MOST_TOLERATED = 4.0
_PASSAGE_SENTENCES = 5
# To contradict, the two must be closer than to entail.
_CONTRADICTING = 0.7


class Link(NamedTuple):
    """One word of the hypothesis, and the word of the text that it was aligned with."""

    hypothesis: str
    text: str | None
    relation: str
    negated: bool
    """Whether just one of the two is negated."""


@dataclass(frozen=True)
class Entailment:
    label: Label
    score: float
    """How well the text supports the hypothesis: 0.5 to 1 for entailment, 0 for contradiction."""
    alignment: tuple[Link, ...]


def entail(text: str, hypothesis: str) -> Entailment:
    """Decide whether the text entails the hypothesis, contradicts it, or leaves it open."""
    given = _read(text, "text", MAX_TEXT_LENGTH)
    claimed = _read(hypothesis, "hypothesis", MAX_HYPOTHESIS_LENGTH)
    given = _best_passage(given, claimed)
    matches = align(given, claimed)
    alignment = tuple(map(_link, matches))
    if fold(text) == fold(hypothesis) and [t.text for t in given] == [t.text for t in claimed]:
        return Entailment("entailment", 1.0, alignment)
    support = _support(given, matches)
    if not any(map(_conflicts, matches)):
        return Entailment("entailment" if support >= 0.5 else "neutral", support, alignment)
    if support >= _CONTRADICTING:
        return Entailment("contradiction", 0.0, alignment)
    return Entailment("neutral", min(support, _CONTRADICTING - support), alignment)


@collecting_rarely()
def entailments(pairs: Iterable[tuple[str, str]]) -> list[Entailment]:
    """Decide many pairs of a text and a hypothesis."""
    return [entail(text, hypothesis) for text, hypothesis in pairs]


def _read(text: str, name: str, limit: int) -> list[Term]:
    if not text.strip():
        raise InputError(f"the {name} is empty.")
    if len(text) > limit:
        raise InputError(f"the {name} has {len(text):,} characters, and the limit is {limit:,}. Split it.")
    terms: list[Term] = []
    for number, sentence in enumerate(split_sentences(" ".join(text.split()))):
        found = list(terms_of(sentence, number))
        assign_roles(found)
        terms += found
    return terms


def _best_passage(text: list[Term], hypothesis: Sequence[Term]) -> list[Term]:
    """Keep the few sentences that share most with the hypothesis: a long text has most words somewhere."""
    wanted = {lemma for term in hypothesis for lemma in term.lemmas}
    shared: dict[int, set[str]] = defaultdict(set)
    for term in text:
        shared[term.sentence] |= term.lemmas & wanted
    starts = range(max(max(shared, default=0) - _PASSAGE_SENTENCES + 2, 1))
    passages = (range(start, start + _PASSAGE_SENTENCES) for start in starts)
    best = max(passages, key=lambda passage: len(set().union(*(shared[number] for number in passage))))
    return [term for term in text if term.sentence in best]


def _link(match: Match) -> Link:
    claimed, given, relation = match
    differs = given is not None and given.is_negated != claimed.is_negated
    return Link(claimed.text, given.text if given else None, relation.value, differs)


def _support(text: Sequence[Term], matches: Sequence[Match]) -> float:
    """Return how fully the two speak of the same thing, whatever their polarity. 0.5 is just enough."""
    aligned = {match.given for match in matches}
    spare = [term for term in text if term not in aligned and not term.is_function_word]
    needed = _needed(matches)
    # A light verb may stand for a preposition ("in a hat", "wearing a hat"), but not for another verb.
    has_spare_verb = any(term.category == "verb" for term in spare)
    weights = [_weight(match.claimed, light_verbs=not has_spare_verb) for match in needed]
    supported = sum(weight * _credit(match) for weight, match in zip(weights, needed, strict=True))
    if not supported:
        return 0.0
    total = sum(weights) + sum(map(_weight, _narrowing(spare, matches)))
    slack = min(
        max(
            (len({term.lemmas for term in spare}) - _FEW_SPARE_WORDS)
            / (_MANY_SPARE_WORDS - _FEW_SPARE_WORDS),
            0,
        ),
        1,
    )
    tolerated = max(min(_TOLERANCE, total / 3), slack * min(_TOLERATED_SHARE * total, _MOST_TOLERATED))
    missing = total - supported
    return 1 - 0.5 * missing / tolerated if missing <= tolerated else 0.5 * supported / (total - tolerated)


def _needed(matches: Sequence[Match]) -> list[Match]:
    """Leave out detail added to what the text denies: "no dog runs" also rules out "a big dog runs home"."""
    needed = []
    is_denied = next((m.given.is_negated and m.given.category != "verb" for m in matches if m.given), False)
    for match in matches:
        if match.given:
            is_denied = match.given.is_negated
        if match.given or not is_denied:
            needed.append(match)
    return needed


def _narrowing(spare: Sequence[Term], matches: Sequence[Match]) -> list[Term]:
    """Return the words that narrow a denial: "is not writing with a pencil" leaves "is writing" open."""
    denials = {match.given.sentence for match in matches if match.given and match.given.is_negated}
    mentioned = {lemma for match in matches for lemma in match.claimed.lemmas}
    return [t for t in spare if t.is_negated and t.sentence in denials and t.lemmas.isdisjoint(mentioned)]


def _weight(term: Term, *, light_verbs: bool = True) -> float:
    if term.text.lower() in _VAGUE_WORDS:
        return 0.0
    if term.is_name or term.quantity:
        return _NAME_WEIGHT
    return _LIGHT_WEIGHT if light_verbs and term.category == "verb" and term.lemmas & _LIGHT_VERBS else 1.0


def _credit(match: Match) -> float:
    claimed, given, relation = match
    if given is None or _is_overstated(given, claimed):
        return 0.0
    if _opposes(match):
        # Cold is not hot, but what is not cold need not be hot.
        return float(not given.is_negated or claimed.text.lower().endswith(given.text.lower()))
    if given.is_negated != given.is_universal:  # "no animal" and "every animal" speak of dogs too
        relation = _REVERSED.get(relation, relation)
    return _CREDIT.get(relation, 0.0)


def _is_overstated(given: Term, claimed: Term) -> bool:
    """Whether the hypothesis states as fact what the text only plans, or as current what it says is over."""
    if given.standing == claimed.standing or given.is_name:
        return False
    if given.standing == "planned":
        return given.category == "verb"
    return given.standing == "past" and claimed.is_present and not given.is_negated


def _opposes(match: Match) -> bool:
    """Opposite predicates exclude each other. "A big dog" and "a small dog" may be two dogs."""
    is_predicate = match.claimed.category != "noun" and not match.claimed.described
    return match.relation is Relation.OTHER_NUMBER or (match.relation is Relation.ANTONYM and is_predicate)


def _conflicts(match: Match) -> bool:
    if match.given is None or _credit(match) < 1:
        return False
    if match.claimed.is_function_word and not _opposes(match):
        return False
    return (match.given.is_negated != match.claimed.is_negated) != _opposes(match)
