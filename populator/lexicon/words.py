"""Quick questions about single words and names, answered from WordNet."""

from functools import lru_cache

from populator.lexicon.stopwords import STOPWORDS
from populator.lexicon.wordnet import CATEGORIES, Category, lemma_key, load_wordnet

_CACHE_SIZE = 1 << 18
# The tagged corpus files most names under "person" or "location", so their own senses are undercounted.
_NAME_SENSE_WEIGHT = 2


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


def same_thing(a: str, b: str) -> bool:
    """Whether the commonest noun sense of one name is a sense of the other: "USA" and "United States"."""
    first, second = noun_senses(a), noun_senses(b)
    return bool(first and second) and (first[0] in second or second[0] in first)
