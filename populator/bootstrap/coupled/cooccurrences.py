"""Where two names that could fill a relation share a sentence, and the patterns between them."""

from typing import NamedTuple

import numpy as np

from populator.bootstrap.coupled.mentions import Mentions
from populator.bootstrap.coupled.patterns import HAS_KEYWORD, LONGEST_GAP, Links, PatternMaker, untouched_by
from populator.bootstrap.coupled.symbols import X_TITLE, Y_TITLE, X, Y
from populator.learning.arrays import Ints, Mask, look_up, matching
from populator.ontology.model import Relation


class Slot(NamedTuple):
    """What may stand on one side of a relation in this round."""

    terms: Ints
    """The term that each mention stands for there."""
    is_likely: Mask
    """Per term, like the next two."""
    is_possible: Mask
    has_sure_value: Mask
    """Marks the terms whose one pair is a seed, so that any other is wrong."""


class Cooccurrences:
    """Grows round by round. A pair is worth its patterns if a name is a likely member or beside a keyword."""

    def __init__(self, relation: Relation, subject_forms: int, object_forms: int, with_titles: bool) -> None:
        self._forms = (subject_forms, object_forms)
        self.symmetric, self._with_titles = relation.symmetric, with_titles
        self._needs_direction = relation.domain == relation.range and not relation.symmetric
        self._subjects = self._objects = np.zeros(0, np.int32)
        self._done = (np.zeros(0, int), np.zeros(0, int))
        self.match_link = np.zeros(0, np.int32)
        """With `match_hash`: a row for each pattern that each link matches."""
        self.match_hash = np.zeros(0, np.int32)

    def extend(self, mentions: Mentions, maker: PatternMaker, subjects: Slot, objects: Slot) -> None:
        """Add the links of the mentions that have newly become likely subjects or objects."""
        usable = ~mentions.is_title | self._with_titles
        fits = [(mentions.form & forms > 0) & usable for forms in self._forms]
        was_done = [look_up(done, mentions.row) >= 0 for done in self._done]
        by_keyword = maker.keyword_beside(mentions.list_left, mentions.list_right) & ~mentions.is_title
        is_new = [
            fit & (slot.is_likely[slot.terms] | (by_keyword & slot.is_possible[slot.terms])) & ~done
            for fit, slot, done in zip(fits, (subjects, objects), was_done, strict=True)
        ]
        first_subjects, first_objects = _beside(mentions, is_new[0], fits[1] & ~was_done[1])
        more_objects, more_subjects = _beside(mentions, is_new[1], fits[0] & ~was_done[0] & ~is_new[0])
        subject = np.concatenate([first_subjects, more_subjects])
        object_ = np.concatenate([first_objects, more_objects])
        self._done = (mentions.row[was_done[0] | is_new[0]], mentions.row[was_done[1] | is_new[1]])

        links = self.links(mentions, subject, object_)
        distance = links.second_left - links.first_right
        is_own_list = mentions.list_left[subject] == mentions.list_left[object_]
        kept = (distance <= LONGEST_GAP) & (~is_own_list | (mentions.list_size[subject] <= 2))
        if self.symmetric:
            kept &= subject < object_
        kept = np.flatnonzero(kept)
        rows, hashes = maker.hashes(links.select(kept))
        if self._needs_direction:
            # "A and B" could as well be "B and A", so it says which is which only beside a keyword.
            tells = ~is_own_list[kept[rows]] | (hashes & HAS_KEYWORD > 0)
            rows, hashes = rows[tells], hashes[tells]
        self.match_link = np.concatenate([self.match_link, (rows + len(self._subjects)).astype(np.int32)])
        self.match_hash = np.concatenate([self.match_hash, hashes])
        self._subjects = np.concatenate([self._subjects, mentions.row[subject[kept]]])
        self._objects = np.concatenate([self._objects, mentions.row[object_[kept]]])

    def drop(self, patterns: list[int]) -> None:
        """Forget every match at the links that one of these patterns matches."""
        kept = untouched_by(patterns, self.match_link, self.match_hash)
        self.match_link, self.match_hash = self.match_link[kept], self.match_hash[kept]

    def current(self, mentions: Mentions) -> tuple[Ints, Ints]:
        """Return each link's two mentions in this round's numbering; -1 if the sentence was read again."""
        places = np.full(int(mentions.row[-1]) + 1 if len(mentions.row) else 0, -1)
        places[mentions.row] = np.arange(len(mentions.row))
        return places[self._subjects], places[self._objects]

    def links(self, mentions: Mentions, subject: Ints, object_: Ints) -> Links:
        """A list is one argument, unless it holds both: "between A and B"."""
        first, second = np.minimum(subject, object_), np.maximum(subject, object_)
        is_own_list = mentions.list_left[first] == mentions.list_left[second]
        subject_first = (subject < object_) | self.symmetric
        is_title = mentions.is_title[first]
        return Links(
            np.where(is_own_list, mentions.left[first], mentions.list_left[first]),
            np.where(is_own_list, mentions.right[first], mentions.list_right[first]),
            np.where(is_own_list, mentions.left[second], mentions.list_left[second]),
            np.where(is_own_list, mentions.right[second], mentions.list_right[second]),
            np.where(subject_first, np.where(is_title, X_TITLE, X), np.where(is_title, Y_TITLE, Y)),
            np.where(subject_first, Y, X),
        )


def _beside(mentions: Mentions, anchors: Mask, partners: Mask) -> tuple[Ints, Ints]:
    """Pair each anchor with every partner in its sentence."""
    anchor_rows, partner_rows = np.flatnonzero(anchors), np.flatnonzero(partners)
    reading = np.cumsum(np.diff(mentions.sentence, prepend=-1) != 0)
    places, owners = matching(reading[partner_rows], reading[anchor_rows])
    anchor, partner = anchor_rows[owners], partner_rows[places]
    differ = mentions.term[anchor] != mentions.term[partner]
    return anchor[differ], partner[differ]
