"""A language model for each label: how its values begin, go on and end, and what stands around them."""

# The clues overlap, so each counts for less than its full probability.
from collections.abc import Sequence
from enum import Enum
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from populator.fields.counts import Counts, Estimate, Events, Floats, Groups, Tally, look_up
from populator.fields.states import FIRST, LAST, MIDDLE, WHOLE, Shares
from populator.fields.words import Keys, Words, gap_key, joined
from populator.learning.features import code

P = dict(
    case=0.7,
    spell=0.5,
    delim=0.7,
    place=0.8,
    cue=1.5,
    borrow=0.4,
    prior=1.0,
    thin=2.0,
    rem=0.5,
    trust=0.8,
    oprior=0.08,
    margin=3,
    bal=2,
    hint=0.3,
    rounds=5,
    own=0,
    final=0.8,
)
_UNSEEN = {"9": 0.05, "a": 0.05, "99": 0.005, "aa": 0.005}
"""The chance of a new word among the words of its kind."""
_UNSEEN_IF_LONG = 1e-4
_DELIMITERS = {", ": 0.24, ". ": 0.24, " ": 0.2, "; ": 0.08, " (": 0.03, "., ": 0.02, ". (": 0.01}
_DELIMITERS |= dict.fromkeys([": ", " - ", "\n", "\t"], 0.04) | dict.fromkeys([") ", "), ", "). "], 0.01)
"""What stands between fields, until records show it."""
_UNSEEN_GAP = 0.002
_PLACES = 8


class Clue(Enum):
    """Which words of a field are counted, what about them, and in which context."""

    KIND = "all", "kind"
    OPENING_KIND = "opening", "kind"
    KIND_AFTER_SHAPE = "following", "kind", "last shape"
    KIND_AFTER_GAP = "following", "kind", "last shape", "gap"
    WORD = "all", "word", "kind"
    PREFIX = "all", "prefix", "kind"
    SUFFIX = "all", "suffix", "kind"
    OPENING_WORD = "opening", "word"
    WORD_AFTER_WORD = "following", "word", "last word"
    CASE = "all", "case", "kind"
    OPENING_CASE = "opening", "case", "kind"
    CASE_AFTER_GAP = "following", "case", "kind", "last shape", "gap"
    CASE_OF_WORD = "all", "case", "word"
    GAP = "following", "gap"
    GAP_AFTER_SHAPE = "following", "gap", "last shape"
    GAP_AFTER_WORD = "following", "gap", "last word"
    # Only whole records show these.
    DELIMITER_BEFORE = "after a field", "gap"
    DELIMITER_AFTER = "before a field", "next gap"
    PLACE = "in a record", "place"
    CUE = "after the remainder", "last word"


class Ending(Enum):
    """Which words are counted as ending their field or not, and by what."""

    ANY = ("all",)
    OPENING = "opening", "shape"
    FOLLOWING = "following", "shape"
    FOLLOWING_GAP = "following", "shape", "last shape", "gap"
    WORD = "all", "word"


class Evidence:
    """The clues in some texts: to be counted if their labels are known, and weighed if not."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._events: dict[tuple[str, ...], Events] = {}

    @cached_property
    def _keys(self) -> dict[str, Keys]:
        words, traits = self.words, self.words.traits
        shape = joined(traits.kind, traits.case)
        return traits._asdict() | {
            "shape": shape,
            "last shape": words.before(shape),
            "last word": words.before(traits.word),
            "gap": words.gap_keys[0],
            "next gap": words.gap_keys[1],
            "place": (words.position * _PLACES // words.lengths[words.text_of]).astype(np.uint64),
        }

    def _events_of(self, clue: Clue | Ending) -> Events:
        if (names := clue.value[1:]) not in self._events:
            keys = [self._keys[name] for name in names] or [np.zeros(len(self.words), np.uint64)]
            self._events[names] = Events(*keys)
        return self._events[names]

    def tally(self, shares: Shares, *, whole_records: bool) -> Tally:
        whole, first, middle, last = shares
        ending = {"all": whole + last, "opening": whole, "following": last}
        going_on = {"all": first + middle, "opening": first, "following": middle}
        counted = {role: ending[role] + going_on[role] for role in ending}
        if whole_records:
            words, opening = self.words, counted["opening"]
            remainder = ending["all"][:, [-1]].toarray()
            counted |= {
                "after a field": _scaled(opening, ~words.is_first),
                "before a field": _scaled(ending["all"], ~words.is_last),
                "in a record": opening,
                "after the remainder": _scaled(opening, words.before(remainder)),
            }
        tally: Tally = {}
        for clue in Clue:
            if clue.value[0] in counted:
                tally |= self._events_of(clue).tally(str(clue), counted[clue.value[0]])
        both = {role: csr_array(hstack([ending[role], going_on[role]], format="csr")) for role in ending}
        return tally | {str(end): Counts.by(self._events_of(end).pairs, both[end.value[0]]) for end in Ending}

    def scores(self, tallies: Sequence[Tally], labels: int) -> Floats:
        """How well each word fits each state and label, as a logarithm."""
        return _Weighing(self, tallies, labels).scores()


def _scaled(shares: csr_array, factors: np.ndarray) -> csr_array:
    scaled = shares.copy()
    scaled.data *= np.repeat(factors.ravel(), np.diff(shares.indptr))
    scaled.eliminate_zeros()
    return scaled


class _Weighing:
    def __init__(self, evidence: Evidence, tallies: Sequence[Tally], labels: int) -> None:
        self._words, self._events_of = evidence.words, evidence._events_of
        self._tallies, self._labels = tallies, labels

    def scores(self) -> Floats:
        opening, following = self._wording()
        for scores, case in zip((opening, following), self._case(), strict=True):
            scores += case
        gap = self._chain(self._general(Clue.GAP, _UNSEEN_GAP)[0], Clue.GAP_AFTER_SHAPE, Clue.GAP_AFTER_WORD)
        following += np.log(gap)
        entering, leaving = self._surroundings()
        opening += entering
        ends_at_once, ends_later = self._endings()
        scores = np.empty((len(self._words), 4, self._labels), np.float32)
        scores[:, WHOLE] = opening + np.log(ends_at_once) + leaving
        scores[:, FIRST] = opening + np.log(1 - ends_at_once)
        scores[:, MIDDLE] = following + np.log(1 - ends_later)
        scores[:, LAST] = following + np.log(ends_later) + leaving
        return scores

    def _wording(self) -> tuple[Floats, Floats]:
        """The word itself, as the first of its field and as a later one."""
        kind = self._general(Clue.KIND, 0.01)[0]
        spelling = self._contrast(Clue.PREFIX, 0.003) * self._contrast(Clue.SUFFIX, 0.003)
        unseen = _by_key(self._words.traits.kind, {code(k): p for k, p in _UNSEEN.items()}, _UNSEEN_IF_LONG)
        words = self._estimate(Clue.WORD)
        # A label that could borrow all the others' words would fit anything, and take over.
        borrowed = unseen * (words.pooled(unseen) / unseen) ** P["borrow"]
        word = words.over(borrowed * np.minimum(spelling ** P["spell"], 20))
        opening = self._chain(self._chain(kind, Clue.OPENING_KIND) * word, Clue.OPENING_WORD)
        kind = self._chain(kind, Clue.KIND_AFTER_SHAPE, Clue.KIND_AFTER_GAP)
        return _log(opening), _log(self._chain(kind * word, Clue.WORD_AFTER_WORD))

    def _case(self) -> list[Floats]:
        """Case says nothing in a record that is all in capitals, or has none."""
        is_mixed = np.array(
            [not (text.isupper() or text.islower()) for text in self._words.texts], np.float32
        )
        weight = P["case"] * is_mixed[self._words.text_of, None]
        general, of_word = self._general(Clue.CASE, 0.3)[0], self._estimate(Clue.CASE_OF_WORD)
        clues = Clue.OPENING_CASE, Clue.CASE_AFTER_GAP
        return [weight * np.log(of_word.over(self._chain(general, clue)) + 0.01) for clue in clues]

    def _surroundings(self) -> tuple[Floats, Floats]:
        """What the record says about a field's starting at each word, and about its ending there."""
        delimiters = {gap_key(gap): chance for gap, chance in _DELIMITERS.items()}
        before, after = (_by_key(gaps, delimiters, _UNSEEN_GAP) for gaps in self._words.gap_keys)
        own, usual = self._general(Clue.DELIMITER_BEFORE, before)
        cues = self._counts(Clue.CUE, self._labels) + 0.3
        cues = np.log(cues / cues.max(axis=1, keepdims=True))
        cues[:, -1] = 0
        entering = np.log(usual) + P["delim"] * _log(own / usual)
        entering += P["cue"] * cues[self._events_of(Clue.CUE).pairs.members]
        entering[self._words.is_first] = 0
        entering += P["place"] * np.log(0.9 * self._contrast(Clue.PLACE, 1 / _PLACES) + 0.1)
        leaving = P["delim"] * _log(self._contrast(Clue.DELIMITER_AFTER, after))
        leaving[self._words.is_last] = 0
        return entering, leaving

    def _endings(self) -> list[Floats]:
        """The chance that a field ends with each word, if that is its first and if it is a later one."""

        def chance(backoff: Floats, *endings: Ending) -> Floats:
            for ending in endings:
                ends, goes_on = np.hsplit(self._counts(ending, 2 * self._labels), 2)
                total, members = ends + goes_on + P["prior"], self._events_of(ending).pairs.members
                backoff = (ends / total).take(members, 0) + (P["prior"] / total).take(members, 0) * backoff
            return backoff

        general = chance(np.array([0.4], np.float32), Ending.ANY)
        at_once = chance(general, Ending.OPENING, Ending.WORD)
        later = chance(general, Ending.FOLLOWING, Ending.FOLLOWING_GAP, Ending.WORD)
        return [ends.clip(0.002, 0.998) for ends in (at_once, later)]

    def _counts(self, clue: Clue | Ending, width: int) -> Floats:
        sources = (tally[str(clue)] for tally in self._tallies if str(clue) in tally)
        return look_up(sources, self._events_of(clue).pairs.keys, width)

    def _estimate(self, clue: Clue) -> Estimate:
        return Estimate(self._events_of(clue), str(clue), self._tallies, self._labels)

    def _chain(self, chances: Floats, *clues: Clue) -> Floats:
        """Refine general chances by ever more specific clues."""
        for clue in clues:
            chances = self._estimate(clue).over(chances)
        return chances

    def _general(self, clue: Clue, unseen: float | Floats) -> tuple[Floats, Floats]:
        """The chance under each label, and under all together, on which each falls back."""
        estimate = self._estimate(clue)
        pooled = estimate.pooled(unseen)
        return estimate.over(pooled), pooled

    def _contrast(self, clue: Clue, unseen: float | Floats) -> Floats:
        own, pooled = self._general(clue, unseen)
        return own / pooled


def _by_key(keys: Keys, chances: dict[int, float], otherwise: float) -> Floats:
    distinct = Groups.of(keys)
    found = np.array([chances.get(each, otherwise) for each in distinct.keys.tolist()], np.float32)
    return found[distinct.members, None]


def _log(chances: Floats) -> Floats:
    return np.log(np.maximum(chances, np.float32(1e-30)))
