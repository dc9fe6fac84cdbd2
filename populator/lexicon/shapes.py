"""The shape of a sentence, in the letters that `populator.text.spans` lists."""

from collections.abc import Iterable
from functools import lru_cache

from populator.lexicon.stopwords import PREPOSITIONS, is_stopword
from populator.lexicon.words import can_be_noun, category
from populator.text.spans import letter_by_form

_NUMERALS = frozenset("two three four five six seven eight nine ten hundred thousand million billion".split())


def shape_of(tokens: Iterable[str]) -> str:
    return "".join(map(letter_of, tokens))


@lru_cache(maxsize=1 << 18)
def letter_of(token: str) -> str:
    letter = letter_by_form(token)
    if letter is not None:
        return "S" if letter == "C" and is_stopword(token) else letter
    if is_stopword(token) or token in _NUMERALS:
        return "i" if token in PREPOSITIONS else "s"
    match category(token):
        case "verb":
            return "v" if can_be_noun(token) and not token.endswith("ed") else "x"
        case "adjective":
            return "b" if can_be_noun(token) else "a"
        case "adverb":
            return "x"
        case _:
            return "n"
