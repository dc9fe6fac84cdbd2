"""What a page's title says: the name that the page is about, and sometimes its kind."""

import re
from typing import NamedTuple

from populator.bootstrap.coupled import kinds
from populator.bootstrap.coupled.finder import LOWER_CASE, NameFinder, form_in_sentence, lower_words, spell
from populator.bootstrap.coupled.terms import Terms
from populator.bootstrap.pool import qualifier_of, topic_of
from populator.lexicon.shapes import shape_of
from populator.text.tokens import tokenize

_PHRASE_TITLE = re.compile(r"[CS][CSpti&'.9]*[CS9]")
_COMMON_TITLE = re.compile(r"C['9&]?[bnv]{1,2}")
_BEFORE_COMMA = re.compile(r"C[Cp.]*(?=,[^&]+$)")


class Topic(NamedTuple):
    term: int
    form: int
    words: list[str]
    """Empty unless the name is a plain run of capitalised words, which the page may shorten."""
    kinds: list[str]
    first_sentence: int


class Titles:
    def __init__(self, finder: NameFinder, terms: Terms, class_labels: set[str], teach_names: bool) -> None:
        self._finder, self._terms, self._class_labels = finder, terms, class_labels
        self._teach_names = teach_names
        self._topics: dict[str, Topic | None] = {}
        self.has_page: set[int] = set()

    def topic(self, title: str, sentence: int) -> Topic | None:
        if title not in self._topics:
            self._topics[title] = self._read(title, sentence)
        return self._topics[title]

    def _read(self, title: str, sentence: int) -> Topic | None:
        finder, tokens = self._finder, tokenize(topic_of(title))
        if len(tokens) > 1 and tokens[-1] in self._class_labels and not finder.forms & LOWER_CASE:
            del tokens[-1]  # "French language" is about French
        if not tokens:
            return None
        words = lower_words(tokens)
        shape = finder.shape(tokens, words)
        if name := _BEFORE_COMMA.match(shape):  # "Austin, Texas"
            tokens, words, shape = tokens[: name.end()], words[: name.end()], name[0]
        is_common_name = finder.forms & LOWER_CASE and _COMMON_TITLE.fullmatch(shape)
        if is_common_name or finder.chunks(shape) != [(0, len(tokens))]:
            if not is_common_name and not _PHRASE_TITLE.fullmatch(shape):
                return None
            # A title is a whole name, whatever words it holds.
            if self._teach_names:
                finder.long_names.add(words)
                finder.long_names.add(words[words[0] == "the" :])
        form = form_in_sentence(shape, opens_with_capital=tokens[0][0].isupper())
        term = self._terms.meet(spell(tokens), form, count=0)
        self.has_page.add(term)
        qualifier = tokenize(qualifier_of(title))
        stated = list(kinds.of_qualifier(lower_words(qualifier), shape_of(qualifier)))
        return Topic(term, form, words if set(shape) <= set("Cp.") else [], stated, sentence)
