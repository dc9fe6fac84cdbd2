"""One round's table of a relation's pairs, the places where they occur and the patterns that match there.

A *link* is one occurrence of a pair. A *match* is a pattern at a link. An *entry* is a pattern with a pair,
however often they meet.
"""

import numpy as np

from populator.bootstrap.coupled.cooccurrences import Cooccurrences
from populator.bootstrap.coupled.mentions import Mentions
from populator.bootstrap.coupled.patterns import PatternMaker
from populator.learning.arrays import Floats, Ints, Mask, first_by, look_up, max_by, pack, unpack

_SIEVE_BITS = (1 << 23) - 1


def pair_keys(subjects: Ints, objects: Ints, symmetric: bool) -> Ints:
    if symmetric:
        return pack(np.minimum(subjects, objects), np.maximum(subjects, objects))
    return pack(subjects, objects)


class Matches:
    """Keeps the patterns that hold a keyword, that the user gave, or that match a known pair.

    `tested` marks subjects and objects whose one value is certain. Their wrong patterns are kept too.
    """

    def __init__(
        self,
        found: Cooccurrences,
        mentions: Mentions,
        maker: PatternMaker,
        known: Ints,
        given: Ints,
        tested: Mask,
    ) -> None:
        self._found, self._mentions, self._maker = found, mentions, maker
        subject_rows, object_rows = found.current(mentions)
        subjects, objects = mentions.term[subject_rows], mentions.term[object_rows]
        is_live = (subject_rows >= 0) & (subjects != objects)
        link_keys = pair_keys(subjects, objects, found.symmetric)
        is_known = is_live & (np.isin(link_keys, known) | (tested[0, subjects] | tested[1, objects]))

        # A table of bits is far quicker than a search, and the few strays that it lets in get no support.
        sieve = np.zeros(_SIEVE_BITS + 1, bool)
        sieve[1::2] = True
        sieve[np.concatenate([found.match_hash[is_known[found.match_link]], given]) & _SIEVE_BITS] = True
        kept = np.flatnonzero(sieve[found.match_hash & _SIEVE_BITS])
        kept = kept[is_live[found.match_link[kept]]]
        self.hashes, self.match_pattern = np.unique(found.match_hash[kept], return_inverse=True)
        self.has_keyword = self.hashes & 1 > 0
        self.is_given = np.isin(self.hashes, given)

        has_match = np.zeros(len(is_live), bool)
        has_match[found.match_link[kept]] = True
        self.links = np.flatnonzero(has_match)
        """Each link's number in the co-occurrences."""
        self.match_link = (np.cumsum(has_match) - 1)[found.match_link[kept]]
        self.subject_rows, self.object_rows = subject_rows[self.links], object_rows[self.links]
        self.keys, pairs = np.unique(np.concatenate([link_keys[self.links], known]), return_inverse=True)
        self.link_pair = pairs[: len(self.links)]
        self.subjects, self.objects = unpack(self.keys)
        self.symmetric, self.terms = found.symmetric, tested.shape[1]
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

    def best_by_link(self, entry_values: Floats) -> Floats:
        return max_by(self.match_link, entry_values[self.match_entry], len(self.links))

    def texts(self, patterns: Ints) -> tuple[list[str], Ints]:
        """Return the text of each pattern, and a link that it matches."""
        examples = first_by(self.match_pattern, self.match_link, len(self.hashes))[patterns]
        links = self._found.links(self._mentions, self.subject_rows[examples], self.object_rows[examples])
        return self._maker.texts(links, self.hashes[patterns]), examples
