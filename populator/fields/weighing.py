"""A language model for each label: how its values begin, go on and end, and what stands around them."""

from collections.abc import Sequence

import numpy as np

from populator.fields.counts import Estimate, Groups, Tally, look_up
from populator.fields.evidence import PLACES, Clue, Ending, Evidence
from populator.fields.states import FIRST, LAST, MIDDLE, STATES, WHOLE
from populator.fields.words import Keys, gap_key
from populator.learning.arrays import Floats
from populator.learning.features import code

# The clues overlap, so their probabilities are raised to these powers.
_ALL, _CASE, _SPELLING, _DELIMITER, _PLACE, _CUE = 0.85, 0.7, 0.5, 0.7, 0.8, 1.5
_BORROWING = 0.3
_UNSEEN = {"9": 0.05, "a": 0.05, "99": 0.005, "aa": 0.005}
"""The chance of a new word among the words of its kind."""
_UNSEEN_IF_LONG = 1e-4
_DELIMITERS = {", ": 0.24, ". ": 0.24, " ": 0.2, "; ": 0.08, " (": 0.03, "., ": 0.02, ". (": 0.01}
_DELIMITERS |= dict.fromkeys([": ", " - ", "\n", "\t"], 0.04) | dict.fromkeys([") ", "), ", "). "], 0.01)
"""What stands between fields, until records show it."""
_UNSEEN_GAP, _UNSEEN_KIND, _UNSEEN_AFFIX, _UNSEEN_CASE = 0.002, 0.01, 0.003, 0.3
_PRIOR_CUES, _PRIOR_ENDING = 0.3, 0.4
# No one clue may settle a word's label, so each has a floor or a ceiling.
_ODD_CASE, _ODD_PLACE, _ODD_ENDING, _MOST_FROM_SPELLING = 0.01, 0.1, 0.002, 20


def weigh(evidence: Evidence, tallies: Sequence[Tally], labels: int) -> Floats:
    """How well each word fits each state and label, as a logarithm. The last label is the remainder."""
    return _Weighing(evidence, tallies, labels).scores()


class _Weighing:
    def __init__(self, evidence: Evidence, tallies: Sequence[Tally], labels: int) -> None:
        self._words, self._events_of = evidence.words, evidence.events_of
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
        scores = np.empty((len(self._words), STATES, self._labels), np.float32)
        scores[:, WHOLE] = opening + np.log(ends_at_once) + leaving
        scores[:, FIRST] = opening + np.log(1 - ends_at_once)
        scores[:, MIDDLE] = following + np.log(1 - ends_later)
        scores[:, LAST] = following + np.log(ends_later) + leaving
        scores *= _ALL
        return scores

    def _wording(self) -> tuple[Floats, Floats]:
        """The word itself, as the first of its field and as a later one."""
        kind = self._general(Clue.KIND, _UNSEEN_KIND)[0]
        spelling = self._contrast(Clue.PREFIX, _UNSEEN_AFFIX) * self._contrast(Clue.SUFFIX, _UNSEEN_AFFIX)
        unseen = _by_key(self._words.traits.kind, {code(k): p for k, p in _UNSEEN.items()}, _UNSEEN_IF_LONG)
        words = self._estimate(Clue.WORD)
        # A label that could borrow all the others' words would fit anything, and take over.
        borrowed = unseen * (words.pooled(unseen) / unseen) ** _BORROWING
        word = words.over(borrowed * np.minimum(spelling**_SPELLING, _MOST_FROM_SPELLING))
        opening = self._chain(self._chain(kind, Clue.OPENING_KIND) * word, Clue.OPENING_WORD)
        kind = self._chain(kind, Clue.KIND_AFTER_SHAPE, Clue.KIND_AFTER_GAP)
        return _log(opening), _log(self._chain(kind * word, Clue.WORD_AFTER_WORD))

    def _case(self) -> list[Floats]:
        """Case says nothing in a record that is all in capitals, or has none."""
        is_mixed = np.array(
            [not (text.isupper() or text.islower()) for text in self._words.texts], np.float32
        )
        weight = _CASE * is_mixed[self._words.text_of, None]
        general, of_word = self._general(Clue.CASE, _UNSEEN_CASE)[0], self._estimate(Clue.CASE_OF_WORD)
        clues = Clue.OPENING_CASE, Clue.CASE_AFTER_GAP
        return [weight * np.log(of_word.over(self._chain(general, clue)) + _ODD_CASE) for clue in clues]

    def _surroundings(self) -> tuple[Floats, Floats]:
        """What the record says about a field's starting at each word, and about its ending there."""
        delimiters = {gap_key(gap): chance for gap, chance in _DELIMITERS.items()}
        before, after = (_by_key(gaps, delimiters, _UNSEEN_GAP) for gaps in self._words.gap_keys)
        own, usual = self._general(Clue.DELIMITER_BEFORE, before)
        cues = self._counts(Clue.CUE, self._labels) + _PRIOR_CUES
        cues = np.log(cues / cues.max(axis=1, keepdims=True))
        cues[:, -1] = 0
        entering = np.log(usual) + _DELIMITER * _log(own / usual)
        entering += _CUE * cues[self._events_of(Clue.CUE).pairs.members]
        entering[self._words.is_first] = 0
        entering += _PLACE * np.log((1 - _ODD_PLACE) * self._contrast(Clue.PLACE, 1 / PLACES) + _ODD_PLACE)
        leaving = _DELIMITER * _log(self._contrast(Clue.DELIMITER_AFTER, after))
        leaving[self._words.is_last] = 0
        return entering, leaving

    def _endings(self) -> list[Floats]:
        """The chance that a field ends with each word, if that is its first and if it is a later one."""

        def chance(backoff: Floats, *endings: Ending) -> Floats:
            for ending in endings:
                ends, goes_on = np.hsplit(self._counts(ending, 2 * self._labels), 2)
                total, members = ends + goes_on + 1, self._events_of(ending).pairs.members
                backoff = np.asarray((ends.take(members, 0) + backoff) / total.take(members, 0), np.float32)
            return backoff

        general = chance(np.array([_PRIOR_ENDING], np.float32), Ending.ANY)
        at_once = chance(general, Ending.OPENING, Ending.WORD)
        later = chance(general, Ending.FOLLOWING, Ending.FOLLOWING_GAP, Ending.WORD)
        return [ends.clip(_ODD_ENDING, 1 - _ODD_ENDING) for ends in (at_once, later)]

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
