"""Finding a term in WordNet, however it is inflected, punctuated or spelt."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

from populator.errors import check_known
from populator.lexicon.wordnet import (
    ANTONYM,
    CATEGORIES,
    CATEGORY_OF_LETTER,
    ENTAILMENT,
    HYPERNYM,
    Category,
    Sense,
    lemma_key,
    load_wordnet,
)
from populator.text.names import fold, identity

# A spelling may differ by less than one edit in this many characters.
_CHARACTERS_PER_EDIT = 10
_MAX_TERM_LENGTH = 100
_SEPARATORS = re.compile(r"[-_.' ]")
_NOT_DIGITS = re.compile(r"\D")
_SENSE_LABEL = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")
_SENSE_ID = re.compile(r"(\d{8})-([nvasr])")


@dataclass(frozen=True)
class Entry:
    """What WordNet says of a term, commonest senses first. It is false if the term is unknown."""

    term: str
    lemmas: tuple[str, ...]
    senses: tuple[Sense, ...]

    def __bool__(self) -> bool:
        return bool(self.senses)

    @property
    def synonyms(self) -> list[str]:
        return [name for name in _names(self.senses) if name.lower() not in self.lemmas]

    @property
    def antonyms(self) -> list[str]:
        keys = list(map(lemma_key, self.lemmas))
        links = (sense.linked_names(key, ANTONYM) for sense in self.senses for key in keys)
        return list(dict.fromkeys(name for name, _ in chain(*links)))

    @property
    def hypernyms(self) -> list[str]:
        """The names of the senses directly above."""
        return _names(chain(*(sense.linked(HYPERNYM) for sense in self.senses)))

    @property
    def entailments(self) -> list[str]:
        """What doing this implies doing: "snore" entails "sleep"."""
        return _names(chain(*(sense.linked(ENTAILMENT) for sense in self.senses)))


def _names(senses: Iterable[Sense]) -> list[str]:
    return list(dict.fromkeys(name for sense in senses for name in sense.names))


def look_up(term: str, category: str | None = None) -> Entry:
    """Look up a word, a phrase, or one sense written as "dog.n.01" or "02084071-n"."""
    wanted = CATEGORIES if category is None else (checked_category(category, CATEGORIES),)
    if sense := _named_sense(term.strip()):
        senses = (sense,) if sense.category in wanted else ()
        return Entry(term, (sense.names[0].lower(),) if senses else (), senses)
    found = [(lemma, category) for lemma, category in find_lemmas(term) if category in wanted]
    lemmas = dict.fromkeys(lemma.replace("_", " ") for lemma, _ in found)
    all_senses = chain(*(load_wordnet().senses(*reading) for reading in found))
    return Entry(term, tuple(lemmas), tuple(dict.fromkeys(all_senses)))


def find_senses(term: str, category: Category) -> list[Sense]:
    """As `look_up(term, category).senses`, without reading the other categories for a plain word."""
    wordnet = load_wordnet()
    if lemmas := wordnet.lemmas(lemma_key(term), category):
        return [sense for lemma in lemmas for sense in wordnet.senses(lemma, category)]
    return list(look_up(term, category).senses)


def checked_category(name: str, valid: tuple[Category, ...]) -> Category:
    check_known("category", name, valid)
    return valid[valid.index(name)]


@lru_cache(maxsize=1 << 16)
def find_lemmas(term: str) -> tuple[tuple[str, Category], ...]:
    """Return the lemmas of the most literal reading of the term that finds any."""
    if len(term) > _MAX_TERM_LENGTH:
        return ()
    key = lemma_key(identity(term))
    for find in (_inflected, _repunctuated, _misspelt):
        if found := [(lemma, category) for category in CATEGORIES for lemma in find(key, category)]:
            return tuple(dict.fromkeys(found))
    return ()


def is_spelling_variant(a: str, b: str) -> bool:
    """Whether the edit distance is under a tenth of the longer one's length, and no digit differs."""
    from rapidfuzz.distance import Levenshtein

    allowed = _allowed_edits(max(len(a), len(b)))
    if Levenshtein.distance(a, b, score_cutoff=allowed) > allowed:
        return False
    return _NOT_DIGITS.sub("", a) == _NOT_DIGITS.sub("", b)


def _allowed_edits(length: int) -> int:
    return max(length - 1, 0) // _CHARACTERS_PER_EDIT


def _named_sense(term: str) -> Sense | None:
    wordnet = load_wordnet()
    if (match := _SENSE_ID.fullmatch(term)) and wordnet.has_sense(
        CATEGORY_OF_LETTER[match[2]], int(match[1])
    ):
        return wordnet.sense(CATEGORY_OF_LETTER[match[2]], int(match[1]))
    if match := _SENSE_LABEL.fullmatch(term):
        senses = wordnet.senses(lemma_key(match[1]), CATEGORY_OF_LETTER[match[2]])
        if 1 <= int(match[3]) <= len(senses):
            return senses[int(match[3]) - 1]
    return None


def _uninflected(key: str, category: Category) -> Iterator[str]:
    """Yield the key, and then the key with one word at a time made a lemma: "gave_up", "courts_of_law"."""
    yield key
    words = key.split("_")
    for position, word in enumerate(words):
        for lemma in load_wordnet().lemmas(word, category):
            yield "_".join([*words[:position], lemma, *words[position + 1 :]])


def _inflected(key: str, category: Category) -> list[str]:
    wordnet = load_wordnet()
    return wordnet.lemmas(key, category) or [
        spelling for spelling in _uninflected(key, category) if wordnet.offsets(spelling, category)
    ]


def _repunctuated(key: str, category: Category) -> list[str]:
    """Ignore accents, dots, hyphens and spaces: "U.S.A", "café", "ice-creams"."""
    if not re.fullmatch(r"[\w.'‐‑–-]+", key):  # any other mark means something: "C#" is not "C"
        return []
    plain = lemma_key(fold(key.replace("_", " ")))
    squeezed = (_SEPARATORS.sub("", spelling) for spelling in _uninflected(plain, category))
    return [lemma for letters in squeezed for lemma in _by_letters(category).get(letters, ())]


@cache
def _by_letters(category: Category) -> dict[str, list[str]]:
    lemmas = list(load_wordnet().vocabulary(category))
    index: dict[str, list[str]] = {}
    for lemma, letters in zip(lemmas, _SEPARATORS.sub("", "\n".join(lemmas)).split("\n"), strict=True):
        index.setdefault(letters, []).append(lemma)
    return index


def _misspelt(key: str, category: Category) -> list[str]:
    """Return the nearest lemmas that are spelling variants."""
    if len(key) < _CHARACTERS_PER_EDIT:
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import Levenshtein

    reach = _allowed_edits(len(key)) + 1
    near: dict[str, float] = {}
    for length in range(len(key) - reach, len(key) + reach + 1):
        allowed = _allowed_edits(max(length, len(key)))
        if abs(length - len(key)) <= allowed:
            lemmas = _by_length(category).get(length, [])
            found = process.extract(
                key, lemmas, scorer=Levenshtein.distance, score_cutoff=allowed, limit=None
            )
            near.update((lemma, edits) for lemma, edits, _ in found if is_spelling_variant(key, lemma))
    return [lemma for lemma, edits in near.items() if edits == min(near.values())]


@cache
def _by_length(category: Category) -> dict[int, list[str]]:
    index: dict[int, list[str]] = {}
    for lemma in load_wordnet().vocabulary(category):
        index.setdefault(len(lemma), []).append(lemma)
    return index
