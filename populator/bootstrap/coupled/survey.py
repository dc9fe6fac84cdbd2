"""All that the pool says about every term of one form, gathered once a round for the classes to share."""

import re
from array import array
from zlib import crc32

import numpy as np
from scipy import sparse

from populator.bootstrap.coupled.mentions import Mentions
from populator.bootstrap.coupled.profiles import Profiles
from populator.bootstrap.coupled.state import Shared
from populator.bootstrap.coupled.symbols import END, NAME
from populator.bootstrap.coupled.terms import Terms
from populator.learning.arrays import Floats, Ints, Mask, distinct, pack, spread, sum_by, unpack

_LIST_REACH = 4
_TOPIC_REACH = 6
_PAGE_SAMPLE = 20
_TOPIC_SAMPLE = 100
_CONTEXT_SAMPLE = 300
_LETTERS = [(re.compile(r"[^\W\d_A-Z]{3,}"), "xxx"), (re.compile(r"[^\W\d_A-Z]"), "x")]
_CHARACTER_CLASSES = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "X" * 26 + "9" * 10)


class Spellings:
    """Features of how each term is written, worked out once."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._features = array("q")
        self._parts = array("i")
        self._lengths = array("i")

    def tables(self) -> tuple[Ints, Ints, Ints]:
        """Return for each term its features, the shorter terms inside it or -1, and its length in words."""
        for term in range(len(self._parts) // 2, len(self._terms)):
            key = self._terms.keys[term]
            words = key.split()
            self._lengths.append(len(words))
            outline = self._terms.first_spellings[term].translate(_CHARACTER_CLASSES)
            for letters, stand_in in _LETTERS:
                outline = letters.sub(stand_in, outline)
            features = (f"<{words[0]}", f"{words[-1]}>", f"-{key[-3:]}", f"{key[:2]}-", f"={outline}")
            self._features.extend([crc32(feature.encode()) for feature in features])
            parts = (self._terms.find(" ".join(part)) for part in (words[1:], words[:-1]))
            self._parts.extend([-1 if part is None else part for part in parts])
        return (
            np.array(self._features).reshape(-1, 5),
            np.array(self._parts).reshape(-1, 2),
            np.array(self._lengths),
        )


class Survey:
    def __init__(self, shared: Shared, forms: int, spellings: Spellings, own_pages: Profiles) -> None:
        mentions, symbols = shared.mentions, shared.reader.symbols
        features, self.parts, self.lengths = spellings.tables()
        size = len(features)
        self.outer_words = features[:, :2]
        """Numbers for the first and last word of each term."""
        self.rows = np.flatnonzero((mentions.form & forms > 0) & ~mentions.is_title)
        """The mentions that have a fitting form."""
        term = mentions.term[self.rows]
        self.mention_count = np.bincount(term, minlength=size)
        self.has_page = np.zeros(size)
        self.has_page[shared.canonical[list(shared.reader.has_page)]] = 1
        after = [mentions.symbols[mentions.right[self.rows] + distance] for distance in range(3)]
        is_content = symbols.content_words()
        self.modifying_share = sum_by(term, is_content[after[0]], size) / (self.mention_count + 0.5)
        goes_on = (after[0] == symbols.number("of")) & ((after[1] == NAME) | (after[2] == NAME))
        self.continued_share = sum_by(term, goes_on, size) / (self.mention_count + 0.5)
        """How often the name is followed as "Republic" is in "Republic of Peru"."""

        sample = _sample(mentions, self.rows, self.mention_count, _CONTEXT_SAMPLE)
        self.contexts = Profiles(*_contexts(mentions, sample), size)
        sample = _sample(mentions, self.rows, self.mention_count, _TOPIC_SAMPLE)
        self.topics = Profiles(*_topics(mentions, sample, is_content), size)
        self.own_pages = own_pages
        fitting = mentions.form & forms > 0  # a title alone has a page and a spelling too
        self.pages_and_terms = unpack(distinct(pack(mentions.page[fitting], mentions.term[fitting])))
        self.is_present = np.bincount(mentions.term[fitting], minlength=size) > 0
        present = np.flatnonzero(self.is_present)
        self.spelling = Profiles(np.repeat(present, features.shape[1]), features[present].ravel(), size)
        self.neighbours, self.listed_with = _list_neighbours(mentions, self.rows, size)
        self.listed: Floats = self.neighbours @ np.ones(size)


def _sample(mentions: Mentions, rows: Ints, mention_count: Ints, enough: int) -> Ints:
    """Thin out the mentions of frequent names, which would cost time and outshine the rest."""
    stride = 1 + mention_count[mentions.term[rows]] // enough
    return np.asarray(rows[mentions.sentence[rows] % stride == 0])


def page_profiles(shared: Shared) -> Profiles:
    """The content words of some sentences on each term's own pages, whatever its form."""
    sentences, is_content = shared.mentions.sentences, shared.reader.symbols.content_words()
    about = np.flatnonzero(sentences.topic >= 0)
    lengths = np.bincount(sentences.topic[about])[sentences.topic[about]]
    about = about[about % (1 + lengths // _PAGE_SAMPLE) == 0]
    places, owners = spread(sentences.left[about], sentences.right[about])
    words = shared.mentions.symbols[places]
    kept = is_content[words]
    return Profiles(sentences.topic[about[owners[kept]]], words[kept], len(shared.reader.terms))


def _contexts(mentions: Mentions, rows: Ints) -> tuple[Ints, Ints]:
    """The one or two words on each side of a name, or of the list that holds it."""
    symbols = mentions.symbols.astype(np.int64)
    left, right = mentions.list_left[rows], mentions.list_right[rows]
    before, after = symbols[left - 1], symbols[right]
    features = [
        before * 8,
        after * 8 + 1,
        (before * 1_000_003 + symbols[left - 2]) * 8 + 2,
        (after * 1_000_003 + symbols[right + 1]) * 8 + 3,
        (before * 1_000_003 + after) * 8 + 4,
        (before * 1_000_003 + symbols[left]) * 8 + 5,
    ]
    # The last tells "in the Nile" from "in France"; a lower-case name's own first word is no context.
    is_bare = mentions.right[rows] - left == mentions.end[rows] - mentions.start[rows]
    features[-1] = np.where(is_bare | (mentions.list_size[rows] > 1), before * 8 + 6, features[-1])
    return np.tile(mentions.term[rows], len(features)), np.concatenate(features) % 2_097_143


def _topics(mentions: Mentions, rows: Ints, is_content: Mask) -> tuple[Ints, Ints]:
    """The content words and other names near a name."""
    terms, features = [], []
    for direction, edge in ((-1, mentions.list_left[rows]), (1, mentions.list_right[rows] - 1)):
        is_inside = np.ones(len(rows), bool)
        for distance in range(1, _TOPIC_REACH + 1):
            word = mentions.symbols[edge + direction * distance]
            is_inside &= word > END
            found = np.flatnonzero(is_inside & is_content[word])
            terms.append(mentions.term[rows[found]])
            features.append(word[found] * 2)
        for distance in (1, 2):
            other = np.clip(rows + direction * distance, 0, len(mentions.term) - 1)
            is_near = mentions.sentence[other] == mentions.sentence[rows]
            found = np.flatnonzero(is_near & (mentions.list_left[other] != mentions.list_left[rows]))
            terms.append(mentions.term[rows[found]])
            features.append(mentions.term[other[found]] * 2 + 1)
    return np.concatenate(terms), np.concatenate(features)


def _list_neighbours(mentions: Mentions, rows: Ints, size: int) -> tuple[sparse.csr_array, tuple[Ints, Ints]]:
    """Return how strongly each two terms are listed together, and every pair of neighbouring mentions."""
    rows = rows[mentions.list_size[rows] > 1]
    lists = mentions.list_left[rows]
    here = np.arange(len(rows))
    later, earlier = spread(
        here + 1, np.minimum(here + 1 + _LIST_REACH, np.searchsorted(lists, lists, "right"))
    )
    one, other = rows[np.concatenate([earlier, later])], rows[np.concatenate([later, earlier])]
    differ = mentions.term[one] != mentions.term[other]
    one, other = one[differ], other[differ]
    keys, groups = np.unique(pack(mentions.term[one], mentions.term[other]), return_inverse=True)
    # "A and B" is often no list at all.
    strength = np.sqrt(sum_by(groups, np.where(mentions.list_size[one] > 2, 1.0, 0.4), len(keys)))
    return sparse.csr_array((strength, unpack(keys)), shape=(size, size)), (one, other)
