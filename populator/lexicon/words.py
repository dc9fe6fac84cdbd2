"""Quick questions about single words and names, answered from WordNet."""

import re
from functools import cache, lru_cache

from populator.lexicon.stopwords import STOPWORDS
from populator.lexicon.wordnet import (
    CATEGORIES,
    DERIVATION,
    PERTAINYM,
    Category,
    Sense,
    lemma_key,
    load_wordnet,
)

_CACHE_SIZE = 1 << 18
# The tagged corpus files most names under "person" or "location", so their own senses are undercounted.
_NAME_SENSE_WEIGHT = 2
# A reading this many times less likely than the first brings no related words.
_RARE_READING = 20
_PERSON_FILE = 18


def frequency(lemma: str, category: Category) -> int:
    """Return how often the lemma occurs in WordNet's tagged corpus."""
    return sum(load_wordnet().tag_counts(lemma, category).values())


@lru_cache(maxsize=_CACHE_SIZE)
def readings(word: str) -> tuple[tuple[str, Category], ...]:
    """Return each lemma and category that a lower-case word can have, likeliest first."""
    wordnet = load_wordnet()
    key = word.replace(" ", "_")
    found = [(lemma, category) for category in CATEGORIES for lemma in wordnet.lemmas(key, category)]
    if len(found) > 1:
        found.sort(key=lambda reading: -_likelihood(key, *reading))
    return tuple(found)


def _likelihood(word: str, lemma: str, category: Category) -> float:
    # Counts are of lemmas, and an inflected form takes only a share: "building" is more noun than verb.
    share = 1.0 if lemma == word else 0.1 if category == "verb" and word[-1] == "s" else 0.3
    return share * (frequency(lemma, category) + 0.5)


def category(word: str) -> Category | None:
    """Return the likeliest category of a lower-case, possibly inflected word, or None if it is unknown."""
    found = readings(word)
    return found[0][1] if found else None


def can_be_noun(word: str) -> bool:
    return word not in STOPWORDS and any(category == "noun" for _, category in readings(word))


@lru_cache(maxsize=_CACHE_SIZE)
def singular(word: str) -> str:
    """Return the singular of a lower-case plural noun, and any other word unchanged."""
    if word in STOPWORDS:
        return word
    lemmas = load_wordnet().lemmas(word.replace(" ", "_"), "noun")
    # Of the forms with an entry of their own, "elements" is mostly a plural and "physics" is not.
    best = max(lemmas, key=lambda lemma: frequency(lemma, "noun"), default=word)
    return best.replace("_", " ")


@lru_cache(maxsize=_CACHE_SIZE)
def is_common_word(word: str) -> bool:
    """Whether a lower-cased word is mostly written that way: "iron" is, "china" and unknown words are not."""
    if word in STOPWORDS:
        return True
    wordnet = load_wordnet()
    balance = 0
    for lemma, category in readings(word):
        counts = wordnet.tag_counts(lemma, category)
        spelling = lemma.replace("_", " ")
        for rank, sense in enumerate(wordnet.senses(lemma, category)):
            count = counts.get(rank, 0)
            balance += count + 1 if spelling in sense.names else -count - _NAME_SENSE_WEIGHT
    return balance > 0


@lru_cache(maxsize=_CACHE_SIZE)
def noun_senses(name: str) -> tuple[int, ...]:
    """Return the ids of a name's noun senses, commonest first."""
    wordnet = load_wordnet()
    key = lemma_key(name).replace("’", "'")
    spellings = (key, key.replace(".", ""), key.removeprefix("the_"), key.replace("-", "_"))
    return next(filter(None, (wordnet.offsets(spelling, "noun") for spelling in spellings)), ())


@lru_cache(maxsize=_CACHE_SIZE)
def names_a_person(name: str) -> bool:
    """Whether the commonest noun sense is a person, or a kind of person: "Mozart", "king"."""
    senses = noun_senses(name)
    return bool(senses) and load_wordnet().sense("noun", senses[0]).file_number == _PERSON_FILE


def nouns_of_adjective(adjective: str) -> list[str]:
    """Return the nouns that an adjective pertains to: "Peru" for "peruvian"."""
    wordnet, lemma = load_wordnet(), lemma_key(adjective)
    senses = wordnet.senses(lemma, "adjective")
    return [name for sense in senses for name, _ in sense.linked_names(lemma, PERTAINYM)]


def same_thing(a: str, b: str) -> bool:
    """Whether the commonest noun sense of one name is a sense of the other: "USA" and "United States"."""
    first, second = noun_senses(a), noun_senses(b)
    return bool(first and second) and (first[0] in second or second[0] in first)


def inflections(lemma: str, category: Category) -> set[str]:
    """Return a noun or verb with its inflected forms."""
    irregular = _irregular_forms(category).get(lemma, [])
    stem = lemma[:-1] + "i" if re.search("[^aeiou]y$", lemma) else lemma
    forms = {lemma, *irregular}
    if category == "verb" or (category == "noun" and not irregular):
        forms.add(stem + "es" if stem != lemma or re.search("(?:[sxz]|[cs]h|[^o]o)$", lemma) else lemma + "s")
    if category == "noun" and lemma.endswith("man"):  # spelling does not tell "fireman" from "human"
        forms.add(lemma[:-2] + "en")
    if category == "verb":
        if not any(form.endswith("ing") for form in irregular):
            forms.add(re.sub("(?<=[^eo])e$", "", lemma) + "ing")
        if all(form.endswith(("ing", "s")) for form in irregular):
            forms.add(stem.removesuffix("e") + "ed")
    return forms


@cache
def _irregular_forms(category: Category) -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form, lemmas in load_wordnet().irregular_forms(category).items():
        for lemma in lemmas:
            forms.setdefault(lemma, []).append(form)
    return forms


def main_senses(lemma: str, category: Category) -> list[Sense]:
    """Return the lemma's commonest sense, and any other that is at least half as common."""
    wordnet = load_wordnet()
    counts = wordnet.tag_counts(lemma, category)
    senses = enumerate(wordnet.senses(lemma, category))
    return [sense for rank, sense in senses if rank == 0 or 2 * counts.get(rank, 0) >= counts.get(0, 1)]


def _is_dominant(name: str, sense: Sense) -> bool:
    """Whether most tagged uses of the name, in the sense's category, have that sense."""
    wordnet, lemma = load_wordnet(), lemma_key(name)
    rank = wordnet.offsets(lemma, sense.category).index(sense.offset)
    return 2 * wordnet.tag_counts(lemma, sense.category).get(rank, 0) > frequency(lemma, sense.category)


@lru_cache(maxsize=1 << 12)
def related_words(word: str) -> frozenset[str]:
    """Return a lower-case keyword with its inflections, derivations and close synonyms, all single words.

    A synonym is close when the sense that the two share is the dominant one of both.
    """
    family: set[tuple[str, Category]] = set()
    for lemma, category in () if word in STOPWORDS else readings(word):
        if _likelihood(word, lemma, category) * _RARE_READING < _likelihood(word, *readings(word)[0]):
            continue
        family.add((lemma, category))
        for sense in main_senses(lemma, category):
            derived = sense.linked_names(lemma, DERIVATION + PERTAINYM)
            family.update((name, target.category) for name, target in derived)
            if _is_dominant(lemma, sense):
                family.update((name, category) for name in sense.names if _is_dominant(name, sense))
    forms = (inflections(name, category) for name, category in family if name.isalpha() and name.islower())
    return frozenset({word}.union(*(some - STOPWORDS for some in forms)))
