"""What a sentence says that a name is: "provinces such as X", "X is a small river".

The nouns are not looked up anywhere. They let classes that the user never named compete with the user's own.
"""

import re
from collections.abc import Iterator, Sequence

from populator.lexicon.words import singular

_COPULAS = frozenset({"is", "was", "are", "were"})
_PRONOUNS = frozenset({"it", "he", "she"})
_INTRODUCERS = frozenset({"as", "including", "like", "include", "includes", "especially", "notably"})
_TRANSPARENT = frozenset({"one", "type", "kind", "sort", "form", "species", "any"})

# Other names and asides may stand between a name and its verb: "X (1756-1791), also Y, was".
_BEFORE_COPULA = re.compile(
    r'"?(?:\([^()]*+\))?(?:(?:,C{1,3}){1,2}(?=s)|,[^,()]{1,12},|&C{1,3})?(?:\([^()]*+\))?'
)
_HEADWORDS = re.compile(r"(?:,[^:]*+)?:(?=[^CS9])")
_APPOSITION = re.compile(r"(?:,C{1,3}){0,2},(?=t)")
_NOUN_PHRASE = re.compile(r"[st]{0,2}(?:[abnvxC9']|(?<=[aC])[,&]){0,9}?[bnv](?![abnC])")
_OF_WHAT = re.compile(r"i[abn]{0,2}[bnv](?![abnC])")
_COORDINATED = re.compile(r"[,&]{1,2}t?[abnC]{0,4}[bn](?![abnC])")


def definitions(words: Sequence[str], shape: str, end: int) -> Iterator[str]:
    """Yield the kinds that a sentence gives to its subject, which ends at `end`."""
    aside = _BEFORE_COPULA.match(shape, end)
    verb = aside.end() if aside else end
    if verb + 1 < len(words) and words[verb] in _COPULAS:
        if shape[verb + 1] == "t" or words[verb + 1] in _TRANSPARENT:
            yield from _heads(words, shape, verb + 1)
    elif headwords := _HEADWORDS.match(shape, end):  # a glossary: "Lima, capital of Peru: a city ..."
        yield from _heads(words, shape, headwords.end())


def definitions_of_topic(words: Sequence[str], shape: str) -> Iterator[str]:
    """Yield the kinds in a sentence such as "It is a river"."""
    if words[0] in _PRONOUNS:
        yield from definitions(words, shape, 1)


def of_qualifier(words: Sequence[str], shape: str) -> Iterator[str]:
    """Yield the kinds in what a title has in brackets: "1939 film"."""
    if shape.endswith(("b", "n", "v")):
        yield from _kinds_at(words, shape, len(words) - 1)


def remarks(words: Sequence[str], shape: str, start: int, end: int) -> Iterator[str]:
    """Yield the kinds given in passing to the name, or list of names, between two token positions."""
    before = start - 1 - (start > 1 and shape[start - 1] == "t")
    if (
        before > 0
        and words[before] in _INTRODUCERS
        and (words[before] != "as" or words[before - 1] == "such")
    ):
        head = before - 1 - (words[before] == "as")
        head -= head > 0 and shape[head] in ",("
        if head >= 0 and shape[head] in "bnv":
            yield from _kinds_at(words, shape, head)
    other = end + (shape[end : end + 1] == ",")
    if shape[other : other + 2] == "&s" and words[other + 1] == "other":
        yield from _heads(words, shape, other + 1)
    # In "Concord, Ontario, a town" the town is the first name; "In Europe, the countries" describes nothing.
    elif other > end and not shape.endswith("C,", 0, start):
        comma = _APPOSITION.match(shape, end)
        if comma and (words[comma.end()] != "the" or start == 0):
            yield from _heads(words, shape, comma.end())


def _heads(words: Sequence[str], shape: str, start: int) -> Iterator[str]:
    """Yield the heads of the noun phrase that begins here: "a German composer and pianist"."""
    place = start + (shape[start : start + 1] == "t")
    if place + 2 < len(words) and words[place] in _TRANSPARENT and words[place + 1] == "of":
        start = place + 2
    phrase = _NOUN_PHRASE.match(shape, start)
    while phrase:
        yield from _kinds_at(words, shape, phrase.end() - 1)
        if (sort := _OF_WHAT.match(shape, phrase.end())) and words[phrase.end()] == "of":
            # A "breed of dog" is a dog breed.
            yield f"{singular(words[sort.end() - 1])} {singular(words[phrase.end() - 1])}"
        phrase = _COORDINATED.match(shape, phrase.end())


def _kinds_at(words: Sequence[str], shape: str, head: int) -> Iterator[str]:
    """A noun is a kind, and so is the noun with the word before it: "language", "programming language"."""
    noun = singular(words[head])
    yield noun
    if head and shape[head - 1] in "abnvxC":
        yield f"{words[head - 1]} {noun}"
