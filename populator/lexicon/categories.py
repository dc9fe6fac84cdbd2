"""The lexical category and lemma of each token, from WordNet, the closed classes and the token before."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from populator.lexicon.stopwords import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    STOPWORDS,
    is_stopword,
)
from populator.lexicon.wordnet import CATEGORIES, load_wordnet
from populator.lexicon.words import is_common_word, readings
from populator.text.tokens import POSSESSIVES

_NUMERALS = frozenset(
    """zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    sixty seventy eighty ninety hundred thousand million billion""".split()
)
# A word in several classes takes the last.
_CLOSED_CLASSES = {
    **dict.fromkeys(STOPWORDS, "adverb"),
    **dict.fromkeys(PRONOUNS, "pronoun"),
    **dict.fromkeys(DETERMINERS | POSSESSIVES, "determiner"),
    **dict.fromkeys(CONJUNCTIONS, "conjunction"),
    **dict.fromkeys(PREPOSITIONS, "preposition"),
    **dict.fromkeys(AUXILIARIES, "auxiliary"),
    **dict.fromkeys(_NUMERALS, "number"),
}
LEXICAL_CATEGORIES = (*sorted({*CATEGORIES, *_CLOSED_CLASSES.values()}), "name", "punctuation")
_BEFORE_INFINITIVE = frozenset("to can cannot could may might must shall should will would".split())
# WordNet's files of nouns, which are numbered from 3.
SEMANTIC_CLASSES = """entity act animal artifact attribute body cognition communication event feeling food
    group location motive object person phenomenon plant possession process quantity relation shape state
    substance time""".split()
_FIRST_NOUN_FILE = 3
GIVEN_NAME = "given_name"


class Reading(NamedTuple):
    lemma: str
    category: str
    """One of `LEXICAL_CATEGORIES`."""


def categorise(tokens: Sequence[str]) -> list[Reading]:
    """Return each token's likeliest reading: "will talk" has a verb, and "the talk" a noun."""
    found: list[Reading] = []
    before, after_modifier = "", False
    for token in tokens:
        choices = token_readings(token)
        reading = choices[0]
        if len(choices) > 1:
            if before in _BEFORE_INFINITIVE:
                reading = next((c for c in choices if c == (token.lower(), "verb")), reading)
            elif after_modifier and reading.category == "verb":
                reading = next((c for c in choices if c.category in ("noun", "adjective")), reading)
        found.append(reading)
        before, after_modifier = token.lower(), reading.category in ("determiner", "adjective", "number")
    return found


@lru_cache(maxsize=1 << 18)
def token_readings(token: str) -> tuple[Reading, ...]:
    """Return what a token can be out of context, likeliest first. Never empty."""
    word = token.lower()
    if word in _CLOSED_CLASSES and (word not in STOPWORDS or is_stopword(token)):
        verbs = (lemma for lemma, category in readings(word) if category == "verb")
        return (Reading(next(verbs, word) if word in AUXILIARIES else word, _CLOSED_CLASSES[word]),)
    if word[:1].isnumeric():
        return (Reading(word, "number"),)
    if not word[:1].isalpha():
        return (Reading(word, "punctuation"),)
    if token != word and (word in STOPWORDS or not is_common_word(word)):
        return (Reading(word, "name"),)
    return tuple(Reading(*reading) for reading in readings(word)) or (Reading(word, "noun"),)


@lru_cache(maxsize=1 << 18)
def semantic_class(token: str) -> str:
    """Return the broad class of a noun's or name's commonest sense, such as "food"; otherwise "none".

    A capitalised word that begins people's names is a `GIVEN_NAME` instead.
    """
    if token.istitle() and token in _given_names() and not is_stopword(token):
        return GIVEN_NAME
    lemma, category = token_readings(token)[0]
    senses = load_wordnet().offsets(lemma, "noun") if category in ("noun", "name") else ()
    if not senses:
        return "none"
    return SEMANTIC_CLASSES[load_wordnet().sense("noun", senses[0]).file_number - _FIRST_NOUN_FILE]


@cache
def _given_names() -> frozenset[str]:
    """The first words of WordNet's named people."""
    people = load_wordnet().instance_names(SEMANTIC_CLASSES.index("person") + _FIRST_NOUN_FILE)
    return frozenset(words[0] for name in people if len(words := name.split("_")) > 1 and words[1].istitle())
