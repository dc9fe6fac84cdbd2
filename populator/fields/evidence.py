"""What is counted about the words of each label."""

from enum import Enum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from populator.fields.counts import Counts, Events, Tally
from populator.fields.states import Shares
from populator.fields.words import Keys, Words, joined

PLACES = 8
"""A word's place in its record is known to within an eighth."""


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
            "place": (words.position * PLACES // words.lengths[words.text_of]).astype(np.uint64),
        }

    def events_of(self, clue: Clue | Ending) -> Events:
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
                tally |= self.events_of(clue).tally(str(clue), counted[clue.value[0]])
        both = {role: csr_array(hstack([ending[role], going_on[role]], format="csr")) for role in ending}
        return tally | {str(end): Counts.by(self.events_of(end).pairs, both[end.value[0]]) for end in Ending}


def _scaled(shares: csr_array, factors: NDArray[np.generic]) -> csr_array:
    scaled = shares.copy()
    scaled.data *= np.repeat(factors.ravel().astype(np.float32), np.diff(shares.indptr))
    scaled.eliminate_zeros()
    return scaled
