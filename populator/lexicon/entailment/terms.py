"""A text as the words that carry its content, each with its senses, polarity and place in its clause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from populator.lexicon.clauses import COPULAS, is_content_word, is_verb_form, word_at
from populator.lexicon.entailment.quantities import Quantity, find_quantities
from populator.lexicon.factuality import Status, unasserted
from populator.lexicon.lookup import find_lemmas
from populator.lexicon.negation import NEGATORS, find_negations, negated_positions
from populator.lexicon.stopwords import PREPOSITIONS
from populator.lexicon.wordnet import Category, Sense, load_wordnet
from populator.lexicon.words import category, frequency, is_common_word, readings
from populator.text.names import fold
from populator.text.tokens import tokenize

_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
_MIN_SENSE_SHARE = 0.005
_LONGEST_COMPOUND = 3
_ARTICLES = frozenset({"a", "an", "the", "some"})
_BE = COPULAS | {"be", "been", "being"}
_PEOPLE = dict.fromkeys(("someone", "somebody", "nobody", "anyone", "anybody", "people"), "person") | {
    "he": "male",
    "she": "female",
}
# Prepositions that count as content, since each has an opposite.
OPPOSITE_DIRECTIONS = {
    frozenset(pair.split("/"))
    for pair in """up/down inside/outside above/below over/under before/after toward/away towards/away
    behind/front on/off in/out into/out onto/off near/far""".split()
}
_UNIVERSALS = frozenset({"all", "every", "each"})
_FUNCTION_TERMS = _UNIVERSALS.union({"only", "always", "few"}, *OPPOSITE_DIRECTIONS)


@dataclass(eq=False, slots=True)
class Term:
    text: str
    sentence: int
    position: int
    lemmas: frozenset[str]
    senses: frozenset[Sense] = frozenset()
    """Its common senses, and those of any compound that it is part of."""
    category: Category | None = None
    quantity: Quantity | None = None
    is_name: bool = False
    is_function_word: bool = False
    is_universal: bool = False
    is_negated: bool = False
    standing: Status | None = None
    """Why the sentence does not assert it."""
    is_present: bool = False
    is_passive: bool = False
    preposition: str = ""
    """The preposition that leads its phrase."""
    described: tuple["Term", ...] = ()
    """The nouns that this adjective or number stands before."""
    agent: tuple["Term", ...] = ()
    patient: tuple["Term", ...] = ()


def terms_of(sentence: str, number: int) -> Iterator[Term]:
    """Yield the terms of the text's sentence with that number."""
    tokens = tokenize(_HYPHEN.sub(" ", sentence))
    words = tuple(token.lower() for token in tokens)
    negations = find_negations(words)
    negated = negated_positions(words) | {cue for cue, _ in negations if words[cue] == "nobody"}
    skipped = {cue for cue, _ in negations} - {at for at, word in enumerate(words) if word in _PEOPLE}
    quantities = {quantity.start: quantity for quantity in find_quantities(words)}
    compounds = _compound_senses(words)
    is_present = any(
        word in ("is", "are") or (word.endswith("s") and word != "was" and is_verb_form(word))
        for word in words
    )
    preposition, end_of_quantity = "", 0
    for position, (token, word) in enumerate(zip(tokens, words, strict=True)):
        if word in PREPOSITIONS or word in _BE or not word[0].isalnum():
            preposition = word if word in PREPOSITIONS else ""
        if position < end_of_quantity or position in skipped or (word in NEGATORS and word not in _PEOPLE):
            continue
        if word == "one" and word_at(words, position - 1) == "no":
            term = _word_term("nobody", words, position, number)
        elif quantity := quantities.get(position):
            end_of_quantity = quantity.end
            text = " ".join(tokens[position : quantity.end])
            term = Term(text, number, position, frozenset({word}), quantity=quantity)
        elif is_content_word(word) or word in _PEOPLE or (len(word) > 1 and token.isupper()):
            term = _word_term(token, words, position, number)
            term.senses |= compounds.get(position, frozenset())
        elif word in _FUNCTION_TERMS:
            lemmas = _UNIVERSALS if word in _UNIVERSALS else frozenset({word})
            term = Term(token, number, position, lemmas, is_function_word=True)
        else:
            continue
        term.is_negated = position in negated
        term.is_universal = word_at(words, position - 1) in _UNIVERSALS
        term.standing = unasserted(words, -1, position)
        term.is_present = is_present
        term.preposition = preposition = "" if term.category == "verb" else preposition
        yield term


def _word_term(token: str, words: tuple[str, ...], position: int, sentence: int) -> Term:
    word = _PEOPLE.get(token.lower()) or fold(token)
    role = _category_in_context(word, words, position)
    lemmas, senses = _meanings(word, role)
    is_name = token[0].isupper() and (position > 0 or not is_common_word(word))
    is_passive = (
        role == "verb"
        and not word.endswith("ing")
        and (
            word_at(words, position + 1) == "by" or not _BE.isdisjoint(words[max(0, position - 2) : position])
        )
    )
    return Term(token, sentence, position, lemmas, senses, role, is_name=is_name, is_passive=is_passive)


def _category_in_context(word: str, words: tuple[str, ...], position: int) -> Category | None:
    possible = {category for _, category in readings(word)}
    before, after = word_at(words, position - 1), word_at(words, position + 1)
    if before in _ARTICLES:
        if "adjective" in possible and is_content_word(after) and not after.endswith("ing"):
            return "adjective" if category(word) != "noun" else "noun"
        return "noun" if "noun" in possible else category(word)
    is_participle = word.endswith(("ing", "ed")) and (before in _BE or before in NEGATORS)
    if "verb" in possible and (is_participle or after in _ARTICLES or after == "by"):
        return "verb"
    # A sentence needs a verb: "John loves Mary".
    is_inflected = any(kind == "verb" and lemma != word for lemma, kind in readings(word))
    if is_inflected and is_content_word(before) and category(before) != "adjective":
        return category(word) if any(map(is_verb_form, words)) else "verb"
    return category(word)


@lru_cache(maxsize=1 << 16)
def _meanings(word: str, role: Category | None) -> tuple[frozenset[str], frozenset[Sense]]:
    """Return the word's lemmas and common senses, with more senses for the category that it seems to have."""
    found = readings(word) or find_lemmas(word)
    senses = (
        sense for reading in found for sense in _common_senses(*reading)[: None if reading[1] == role else 1]
    )
    return frozenset({word, *(lemma for lemma, _ in found)}), frozenset(senses)


def _common_senses(lemma: str, category: Category) -> list[Sense]:
    """Leave out the senses that the tagged corpus makes unlikely, such as "cat" for a man."""
    wordnet = load_wordnet()
    counts, total = wordnet.tag_counts(lemma, category), frequency(lemma, category)
    ranked = enumerate(wordnet.senses(lemma, category))
    return [
        sense for rank, sense in ranked if not rank or counts.get(rank, 0) + 1 >= _MIN_SENSE_SHARE * total
    ]


def _compound_senses(words: tuple[str, ...]) -> dict[int, frozenset[Sense]]:
    """Give each word of "ice cream" or "cutting up" the senses of the whole."""
    wordnet = load_wordnet()
    senses: dict[int, frozenset[Sense]] = {}
    for start, first in enumerate(words):
        if not is_content_word(first):
            continue
        for end in range(start + 2, min(len(words), start + _LONGEST_COMPOUND) + 1):
            phrase = "_".join(words[start:end])
            found: list[tuple[str, Category]] = [(lemma, "noun") for lemma in wordnet.lemmas(phrase, "noun")]
            found += [
                (lemma + phrase[len(first) :], role) for lemma, role in readings(first) if role == "verb"
            ]
            whole = frozenset(s for reading in found for s in _common_senses(*reading))
            for position in range(start, end) if whole else ():
                senses[position] = senses.get(position, frozenset()) | whole
    return senses
