"""One round's table of a relation's pairs, the places where they occur and the patterns that match there.

A *link* is one occurrence of a pair. A *match* is a pattern at a link. An *entry* is a pattern with a pair,
however often they meet.
"""

import numpy as np

from populator.bootstrap.coupled.cooccurrences import Cooccurrences, Slot
from populator.bootstrap.coupled.mentions import Mentions
from populator.bootstrap.coupled.patterns import HAS_GAP, HAS_KEYWORD, Links, PatternMaker
from populator.bootstrap.coupled.symbols import Y
from populator.learning.arrays import Floats, Ints, first_by, look_up, max_by, pack, spread, sum_by, unpack

_SIEVE_BITS = (1 << 23) - 1


def pair_keys(subjects: Ints, objects: Ints, symmetric: bool) -> Ints:
    if symmetric:
        return pack(np.minimum(subjects, objects), np.maximum(subjects, objects))
    return pack(subjects, objects)


class Matches:
    """Keeps the patterns that hold a keyword, that the user gave, or that match a known or a wrong pair."""

    def __init__(
        self,
        found: Cooccurrences,
        mentions: Mentions,
        maker: PatternMaker,
        slots: tuple[Slot, Slot],
        known: Ints,
        given: Ints,
    ) -> None:
        self._found, self._mentions, self._maker = found, mentions, maker
        subject_rows, object_rows = found.current(mentions)
        subjects, objects = slots[0].terms[subject_rows], slots[1].terms[object_rows]
        is_live = (subject_rows >= 0) & (subjects != objects)
        is_live &= slots[0].is_possible[subjects] & slots[1].is_possible[objects]
        link_keys = pair_keys(subjects, objects, found.symmetric)
        is_tested = slots[0].has_sure_value[subjects] | slots[1].has_sure_value[objects]
        is_known = is_live & ((look_up(known, link_keys) >= 0) | is_tested)

        # A table of bits is far quicker than a search, and the few strays that it lets in get no support.
        sieve = np.zeros(_SIEVE_BITS + 1, bool)
        sieve[1::2] = True
        sieve[np.concatenate([found.match_hash[is_known[found.match_link]], given]) & _SIEVE_BITS] = True
        kept = np.flatnonzero(sieve[found.match_hash & _SIEVE_BITS])
        kept = kept[is_live[found.match_link[kept]]]
        self.hashes, self.match_pattern = np.unique(found.match_hash[kept], return_inverse=True)
        self.has_keyword = self.hashes & HAS_KEYWORD > 0
        self.has_gap = self.hashes & HAS_GAP > 0
        self.is_catch_all = np.isin(self.hashes, maker.catch_alls())
        self.is_given = np.isin(self.hashes, given)

        has_match = np.zeros(len(is_live), bool)
        has_match[found.match_link[kept]] = True
        self.links = np.flatnonzero(has_match)
        """Each link's number in the co-occurrences."""
        self.match_link = (np.cumsum(has_match) - 1)[found.match_link[kept]]
        self.is_reversed = (unpack(link_keys)[0] != subjects)[self.links]
        """Marks the links of a symmetric pair that are told the other way round."""
        self.subject_rows, self.object_rows = subject_rows[self.links], object_rows[self.links]
        self.keys, pairs = np.unique(np.concatenate([link_keys[self.links], known]), return_inverse=True)
        self.link_pair = pairs[: len(self.links)]
        self.sides = self.subjects, self.objects = unpack(self.keys)
        self.reverse = look_up(self.keys, pack(self.objects, self.subjects))
        """Each pair the other way round, or -1."""
        self.symmetric, self.terms = found.symmetric, len(slots[0].is_possible)
        unmatched = look_up(self.keys, np.sort(link_keys[is_live & ~has_match]))
        self.together = np.bincount(
            np.append(self.link_pair, unmatched[unmatched >= 0]), minlength=len(self.keys)
        )
        """How often each pair occurs, with or without a pattern."""

        entries = pack(self.link_pair[self.match_link], self.match_pattern)
        entries, self.match_entry = np.unique(entries, return_inverse=True)
        self.entry_pair, self.entry_pattern = unpack(entries)
        pages, self.link_page = np.unique(
            pack(self.link_pair, mentions.page[self.subject_rows]), return_inverse=True
        )
        self.page_pair = unpack(pages)[0]
        self.link_has_keyword = max_by(
            self.match_link, self.has_keyword[self.match_pattern] * 1.0, len(self.links)
        )
        self.together_with_keyword = sum_by(self.link_pair, self.link_has_keyword, len(self.keys))

    def best_by_link(self, entry_values: Floats) -> Floats:
        return max_by(self.match_link, entry_values[self.match_entry], len(self.links))

    def texts(self, patterns: Ints) -> tuple[list[str], Ints]:
        """Return the text of each pattern, and a link that it matches."""
        examples = first_by(self.match_pattern, self.match_link, len(self.hashes))[patterns]
        return self._maker.texts(self.places(examples), self.hashes[patterns]), examples

    def words_between(self) -> tuple[Ints, Ints]:
        """Return a pair and a feature for each word between its names; which name is first is part of it."""
        places = self.places(np.arange(len(self.links)))
        between, links = spread(places.first_right, places.second_left)
        return self.link_pair[links], self._mentions.symbols[between] * 2 + (places.second_slot == Y)[links]

    def places(self, links: Ints) -> Links:
        return self._found.links(self._mentions, self.subject_rows[links], self.object_rows[links])
