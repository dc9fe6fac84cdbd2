"""People under shorter names: "Davy" on a page that also has "Sir Humphry Davy"."""

from array import array
from functools import lru_cache
from zlib import crc32

import numpy as np

from populator.bootstrap.coupled.terms import Terms
from populator.learning.arrays import Ints, Mask, distinct, look_up, matching, pack, unpack
from populator.lexicon.words import is_common_word, names_a_person, noun_senses, nouns_of_adjective

_USUAL_SHARE, _SHARE_OF_ALL_PAGES = 0.7, 0.15


@lru_cache(maxsize=1 << 16)
def is_short_for(short: str, long: str) -> bool:
    """Whether one key is another less some forenames or titles. "Nile" is not short for "white nile"."""
    kept, words = short.split(), long.split()
    if kept[-1] != words[-1] or not set(kept) < set(words):
        return False
    if noun_senses(short) and not names_a_person(short):
        return False
    dropped = [word for word in words if word not in kept and len(word) > 1]
    # A surname needs a forename: "Piast" is the whole name in "Polish Piast".
    if len(kept) == 1 and any(map(nouns_of_adjective, dropped)):
        return False
    return all(names_a_person(word) or not is_common_word(word) for word in dropped)


class Surnames:
    """A lone surname stands for the one full name that its page has, unless it has a page of its own."""

    def __init__(self, terms: Terms, has_page: set[int]) -> None:
        self._terms, self._has_page = terms, has_page
        self._endings = array("i")
        self._is_one_word = array("b")
        self._places: Ints = np.zeros(0, np.int64)
        self._full_names: Ints = np.zeros(0, int)

    def learn(self, pages: Ints, terms: Ints, is_capitalised: Mask, canonical: Ints) -> None:
        """Take in the page and the term of every mention."""
        keys = self._terms.keys
        for key in keys[len(self._endings) :]:
            self._endings.append(crc32(key.rpartition(" ")[2].encode()) >> 1)
            self._is_one_word.append(" " not in key)
        pages, terms = unpack(distinct(pack(pages[is_capitalised], terms[is_capitalised])))
        endings, is_short = (
            pack(pages, np.array(self._endings)[terms]),
            np.array(self._is_one_word, bool)[terms],
        )
        self._pages = np.bincount(terms)
        longs = np.flatnonzero(~is_short)
        longs = longs[np.argsort(endings[longs], kind="stable")]
        shorts = np.flatnonzero(is_short)
        places, owners = matching(endings[longs], endings[shorts])
        short, long = shorts[owners], longs[places]
        fits = [
            surname not in self._has_page
            and not self._terms.is_seed(surname)
            and is_short_for(keys[surname], keys[name])
            for surname, name in zip(terms[short].tolist(), terms[long].tolist(), strict=True)
        ]
        short, full_names = unpack(distinct(pack(short[fits], canonical[terms[long[fits]]])))
        is_sole = np.bincount(short)[short] == 1
        self._places = pack(pages[short[is_sole]], terms[short[is_sole]])
        self._full_names = full_names[is_sole]

    def resolve(self, pages: Ints, terms: Ints) -> Ints:
        found = look_up(self._places, pack(pages, terms))
        return np.where(found >= 0, np.append(self._full_names, 0)[found], terms).astype(terms.dtype)

    def usual_meanings(self) -> list[tuple[int, int]]:
        """Return each surname that means one person on most of the pages that tell, with that person."""
        surnames = unpack(self._places)[1]
        meanings, pages = np.unique(pack(surnames, self._full_names), return_counts=True)
        surname, name = unpack(meanings)
        is_usual = pages >= _USUAL_SHARE * np.bincount(surnames)[surname]
        is_usual &= pages >= _SHARE_OF_ALL_PAGES * self._pages[surname]
        return list(zip(surname[is_usual].tolist(), name[is_usual].tolist(), strict=True))
