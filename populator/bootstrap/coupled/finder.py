"""Finding whole names of the forms that the seeds have."""

import re
from collections.abc import Sequence
from functools import lru_cache

from populator.lexicon.shapes import letter_of, shape_of
from populator.lexicon.words import is_common_word, singular
from populator.ontology.model import Ontology
from populator.text import spans
from populator.text.names import fold
from populator.text.spans import Span, Trie
from populator.text.tokens import token_offsets, tokenize

# The form of a name is a set of these bits. A word that opens a sentence may be either of the first two.
CAPITALISED, LOWER_CASE, NUMBER = 1, 2, 4

_CAPITALS = "[CS](?:[CS]|\\.C)*"
_MIXED_FORMS = {
    re.compile(f"{_CAPITALS}9"): "C+9",  # Apollo 11
    re.compile(f"{_CAPITALS}[bnv]+"): "C+[bn]",  # Canadian dollar
    re.compile("[abnv]+[CS9]"): "n[CS9]",  # vitamin C
}
_LONGEST_ACRONYM_APART = 3
_MARK_INSIDE = re.compile("(?<=[Cp])-(?=C)")
_NICKNAME = re.compile('(?<=C)"C"(?=C)')  # Charles "Chuck" Berry
_SPACE_INSIDE_QUOTES = re.compile(r'(?<= ["“]) (\S+) (?=["”] )')
_JOINT = re.compile("Cit?(?=C)")
_JOINED_TO_THE_LEFT = re.compile(r" (?=['’](?:[sS]\b| )|[.,!?:)%])|(?<=\() ")
_NOUN_AFTER_STOPWORD = re.compile("[sS][nb]")
_BEFORE_A_VERB = frozenset("he she we they who can could may might must shall should will would".split())


def form_of(shape: str) -> int:
    if shape.strip("-") == "9":
        return NUMBER
    return CAPITALISED if "C" in shape or "S" in shape or "9" in shape else LOWER_CASE


@lru_cache(maxsize=1 << 12)
def form_in_sentence(shape: str, opens_with_capital: bool) -> int:
    """A capital that opens a sentence says nothing, and "Lyme disease" belongs with either form."""
    is_mixed = (opens_with_capital or shape[0] == "C") and shape[-1] in "bnv"
    return (
        CAPITALISED | LOWER_CASE if is_mixed or (opens_with_capital and len(shape) == 1) else form_of(shape)
    )


def spell(tokens: Sequence[str]) -> str:
    return _SPACE_INSIDE_QUOTES.sub(r"\1", _JOINED_TO_THE_LEFT.sub("", " ".join(tokens)))


def forms_of(names: Sequence[str]) -> int:
    """Return the forms that a class's instances take, given its seeds."""
    forms = 0
    for name in names:
        forms |= form_of(shape_of(tokenize(name)))
    return forms or CAPITALISED


@lru_cache(maxsize=1 << 17)
def key_of(name: str, form: int) -> str:
    """Return what all spellings of a name share. A common noun is one name in singular and plural."""
    key = fold(name)
    if 1 < len(key) <= _LONGEST_ACRONYM_APART and name.isupper() and key.isalpha():
        return key.upper()  # "OS" is not "Os", nor "WHO" "Who"
    before, space, last = key.rpartition(" ")
    if form == LOWER_CASE or (form & LOWER_CASE and (space or is_common_word(last))):
        return before + space + singular(last)
    return key


class NameFinder:
    def __init__(self, ontology: Ontology) -> None:
        classes = ontology.classes.values()
        seeds = [tokenize(name) for a_class in classes for name in a_class.instances]
        self.forms = CAPITALISED
        for a_class in classes:
            self.forms |= forms_of(a_class.instances)
        alternatives = [
            pattern
            for mixed, pattern in _MIXED_FORMS.items()
            if any(mixed.fullmatch(shape_of(seed)) for seed in seeds)
        ]
        alternatives += [spans.LOWER_CASE] * bool(self.forms & LOWER_CASE)
        alternatives += [spans.QUOTED_TITLE, spans.CAPITALISED]
        alternatives += [spans.NUMBER] * bool(self.forms & NUMBER)
        self._name = re.compile("|".join(alternatives))
        self._user_rules = [re.compile(a_class.regex) for a_class in classes if a_class.regex]
        labels = [label.lower() for a_class in classes for label in a_class.labels]
        self._class_labels = Trie(map(tokenize, labels))
        labels += [label.lower() for relation in ontology.relations.values() for label in relation.labels]
        self._label_words = {word for label in labels for word in tokenize(label)}
        self._joints = {
            (seed[match.start()].lower(), seed[match.start() + 1])
            for seed in seeds
            for match in _JOINT.finditer(shape_of(seed))
        }
        """A seed such as "Treaty of Rome" shows that a name goes on after "Treaty of"."""
        self.long_names = Trie()
        """Names that the grammar would cut up or miss, such as "Joan of Arc" and "Yahoo!"."""
        for seed in seeds:
            if not self.is_one_name(["of", *seed, "was"], 1, len(seed) + 1):
                self.long_names.add(lower_words(seed))

    def is_one_name(self, tokens: Sequence[str], start: int, end: int) -> bool:
        return (start, end) in self.chunks(self.shape(tokens, lower_words(tokens)))

    def shape(self, tokens: Sequence[str], words: Sequence[str]) -> str:
        """Return the sentence's shape, with words that only look like part of a name taken out of play."""
        shape = shape_of(tokens)
        if shape[0] == "C":
            if words[0] in self._label_words and shape[1:2] in ("C", "9", "n"):
                shape = "x" + shape[1:]  # a row of a table: "Capital Lima"
            elif self.forms & LOWER_CASE and shape[1:2] in ("n", "b") and is_common_word(words[0]):
                shape = letter_of(words[0]).replace("v", "n") + shape[1:]
        shape = _NICKNAME.sub("pCp", shape)
        for mark in _MARK_INSIDE.finditer(shape):
            place = mark.start()
            if words[place] == "'" and len(words[place - 1]) <= 2:  # "Guns N' Roses", "de' Medici"
                shape = shape[:place] + "p" + shape[place + 1 :]
        for match in _JOINT.finditer(shape) if self._joints else ():
            start, end = match.span()
            if (words[start], words[start + 1]) in self._joints:
                shape = shape[: start + 1] + "p" * (end - start - 1) + shape[end:]
        if self.forms & LOWER_CASE:
            for start, end in self._class_labels.find(words):
                if shape[end - 1] in "nbv" and shape[end : end + 1] in ("n", "b"):
                    shape = shape[:start] + "x" * (end - start) + shape[end:]  # "the element oxygen"
            for match in _NOUN_AFTER_STOPWORD.finditer(shape):
                if words[match.start()] in _BEFORE_A_VERB:
                    shape = shape[: match.start() + 1] + "x" + shape[match.end() :]  # "may cause fever"
        return shape

    def chunks(self, shape: str) -> list[Span]:
        """Return the names that the grammar alone finds."""
        return [match.span() for match in self._name.finditer(shape)]

    def names(self, text: str, words: Sequence[str], shape: str, chunks: list[Span]) -> list[Span]:
        """Return the chunks, with long names and matches of the user's rules in place of their parts."""
        found = [(start + (shape[start] == "t"), end) for start, end in self.long_names.find(words)]
        found = [span for span in found if self._can_be_whole(span, shape, chunks)]
        if self._user_rules:
            found = _replace(found, self._rule_matches(text))
        return _replace(chunks, found) if found else chunks

    def _can_be_whole(self, span: Span, shape: str, chunks: list[Span]) -> bool:
        if span[0] == span[1] or not self.forms & form_of(shape[span[0] : span[1]]):
            return False
        return not any(start < edge < end for start, end in chunks for edge in span)

    def _rule_matches(self, text: str) -> list[Span]:
        offsets = token_offsets(text)
        starts = {start: place for place, (start, _) in enumerate(offsets)}
        ends = {end: place for place, (_, end) in enumerate(offsets, 1)}
        found: list[Span] = []
        for rule in self._user_rules:
            matches = [m for m in rule.finditer(text) if m.start() in starts and m.end() in ends and m[0]]
            found = _replace([(starts[match.start()], ends[match.end()]) for match in matches], found)
        return found


def lower_words(tokens: Sequence[str]) -> list[str]:
    return " ".join(tokens).lower().replace("’", "'").split(" ")


def _replace(weaker: list[Span], stronger: list[Span]) -> list[Span]:
    kept = [span for span in weaker if not any(start < span[1] and span[0] < end for start, end in stronger)]
    return sorted(kept + stronger)
