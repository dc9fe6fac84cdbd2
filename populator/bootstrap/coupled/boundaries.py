"""Learning from counts that two chunks are one name: "Bosnia and Herzegovina", "Isle of Man"."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from populator.text.spans import Span, Trie

_Join = tuple[str, str, str]
"""Two chunks and the words between them."""

_LINK = re.compile(r"(?:[i&]t?|t|')?")
_LINKING_WORDS = frozenset({"of", "and", "&", "the", "'s", "upon"})
_SHARE_OF_RARER_PART = 0.5
_PAGES_NEEDED = 2
_PAGES_NEEDED_WITH_CONJUNCTION = 4


class Boundaries:
    """Two chunks are one name when the rarer of them seldom stands without the other."""

    def __init__(self, long_names: Trie, seeds: set[str]) -> None:
        self._long_names = long_names
        self._seeds = seeds
        self._chunk_counts: Counter[str] = Counter()
        self._sightings: defaultdict[_Join, list[int]] = defaultdict(list)
        self._touched: dict[_Join, None] = {}
        self._joined: dict[_Join, None] = {}

    def count(self, sentence: int, words: Sequence[str], shape: str, chunks: list[Span]) -> None:
        named = [(start, end, sys.intern(" ".join(words[start:end]))) for start, end in chunks]
        self._chunk_counts.update([chunk for _, _, chunk in named])
        for (_, end, left), (start, _, right) in pairwise(named):
            if shape[end - 1] == "C" and start - end <= 2 and _LINK.fullmatch(shape, end, start):
                if start > end and shape[start] != "C":
                    continue
                if start == end or words[end] in _LINKING_WORDS:
                    join = (left, sys.intern(" ".join(words[end:start])), right)
                    self._sightings[join].append(sentence)
                    self._touched[join] = None

    def revise(self, pages: Sequence[int]) -> list[int]:
        """Join and part names as the counts now stand. Return the sentences that must be read again."""
        stale: set[int] = set()
        for join in self._touched | self._joined:
            sentences = self._sightings[join]
            is_name = len(sentences) >= _PAGES_NEEDED and self._is_name(join, pages)
            if is_name != (join in self._joined):
                stale.update(sentences)
                if is_name:
                    self._joined[join] = None
                    self._long_names.add(" ".join(join).split())
                else:
                    del self._joined[join]
                    self._long_names.discard(" ".join(join).split())
        self._touched.clear()
        return sorted(stale)

    def _is_name(self, join: _Join, pages: Sequence[int]) -> bool:
        left, link, right = join
        sentences = self._sightings[join]
        rarer = min(self._chunk_counts[left], self._chunk_counts[right])
        if len(sentences) < _SHARE_OF_RARER_PART * rarer or left in self._seeds or right in self._seeds:
            return False
        needed = _PAGES_NEEDED_WITH_CONJUNCTION if link.startswith("and") else _PAGES_NEEDED
        return len({pages[sentence] for sentence in sentences}) >= needed
