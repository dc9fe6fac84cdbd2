"""Reading each pooled sentence once: its names, its lists and what it says that they are."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from populator.bootstrap.coupled import kinds
from populator.bootstrap.coupled.boundaries import Boundaries
from populator.bootstrap.coupled.finder import CAPITALISED, LOWER_CASE, NameFinder, form_of, lower_words
from populator.bootstrap.coupled.mentions import Readings
from populator.bootstrap.coupled.symbols import END, NAME, START, Symbols
from populator.bootstrap.coupled.terms import Terms
from populator.bootstrap.pool import Pool, Sentence, topic_of
from populator.ontology.model import Ontology
from populator.search.engine import Query, Reply
from populator.text.lists import group_lists
from populator.text.spans import Span
from populator.text.tokens import tokenize

_PHRASE_TITLE = re.compile(r"[CS][CSpti&'.9]*[CS9]")
_COMMON_TITLE = re.compile(r"C['9]?[bnv]{1,2}")
_JOINED_TO_THE_LEFT = re.compile(r" (?=['’][sS]\b|[.,!?:)%])|(?<=\() ")
_SUBJECT_OPENERS = frozenset({"the", "a", "an", '"'})
_MAY_GO_ON = re.compile(r"(?:p*|'|[i&]t?)")


class _Topic(NamedTuple):
    """The name that a page is about."""

    term: int
    form: int
    words: list[str]
    """Empty unless the name is a plain run of capitalised words, which the page may shorten."""


class Reader:
    def __init__(self, ontology: Ontology, learns_boundaries: bool) -> None:
        self.pool = Pool()
        self.terms = Terms()
        self.symbols = Symbols()
        self.readings = Readings()
        self.short_forms: Counter[tuple[int, int]] = Counter()
        """How often a page calls its subject (the second term) by another length of its name (the first)."""
        self.has_page: set[int] = set()
        self._finder = NameFinder(ontology)
        classes = ontology.classes.values()
        seeds = {" ".join(lower_words(tokenize(name))) for a_class in classes for name in a_class.instances}
        self._boundaries = Boundaries(self._finder.long_names, seeds)
        self._learns_boundaries = learns_boundaries
        self._class_labels = {label.lower() for a_class in classes for label in a_class.labels}
        self._page_numbers: dict[tuple[str, str], int] = {}
        self._topics: dict[str, _Topic | None] = {}

    def add(self, request: int, query: Query, reply: Reply) -> int:
        """Read what is new in a reply, and return how many sentences it holds, old and new."""
        readings = self.readings
        numbers = self.pool.add(query, reply)
        for number in range(len(readings.pages), len(self.pool.sentences)):
            sentence = self.pool.sentences[number]
            page = self._page_numbers.setdefault((sentence.title, sentence.url), len(self._page_numbers))
            readings.pages.append(page)
            readings.requests.append(request)
            readings.latest.append(0)
            self._read(number, sentence, is_new=True)
        return len(numbers)

    def revise_boundaries(self) -> None:
        for number in self._boundaries.revise(self.readings.pages):
            self._read(number, self.pool.sentences[number], is_new=False)

    def _read(self, number: int, sentence: Sentence, is_new: bool) -> None:
        if sentence.title not in self._topics:
            self._topics[sentence.title] = self._read_title(sentence.title)
        tokens = tokenize(sentence.text)
        words = lower_words(tokens)
        shape = self._finder.shape(tokens, words)
        chunks = self._finder.chunks(shape)
        if is_new and self._learns_boundaries:
            self._boundaries.count(number, words, shape, chunks)
        names = self._finder.names(sentence.text, words, shape, chunks)
        if sentence.cut_start or sentence.cut_end:
            names = _uncut(names, sentence, shape)
        self.readings.symbols.append(END if sentence.cut_start else START)
        self.readings.latest[number] = len(self.readings.symbols)
        self._record(number, sentence, tokens, words, shape, group_lists(shape, names))

    def _record(
        self,
        number: int,
        sentence: Sentence,
        tokens: list[str],
        words: list[str],
        shape: str,
        lists: list[list[Span]],
    ) -> None:
        topic, stream = self._topics[sentence.title], self.readings.symbols
        symbols, reading = self.symbols.of_words(words), len(stream)
        opens_with_capital = tokens[0][0].isupper()
        rows: list[int] = []
        copied = 0
        for names in lists:
            members = []
            for start, end in names:
                spelling = tokens[start] if end - start == 1 else _spell(tokens[start:end])
                form = _form(shape[start:end], opens_with_capital and start == 0)
                term = self.terms.meet(spelling, form)
                if start == 0 and topic and term != topic.term and _is_variant(words[:end], topic.words):
                    self.short_forms[term, topic.term] += 1
                    term = topic.term
                stream.extend(symbols[copied:start])
                left = len(stream) - (start > copied and shape[start - 1] == "t")
                if shape[start] in "CS":
                    stream.append(NAME)
                else:  # any word of a lower-case name may be part of a pattern
                    stream.extend(symbols[start:end])
                copied = end
                members.append((term, number, form, start, end, left, len(stream)))
            extent = (members[0][5], len(stream), len(members))
            for member in members:
                rows += member + extent
            start, terms = names[0][0], [member[0] for member in members]
            if start <= 2 and not sentence.cut_start and _SUBJECT_OPENERS.issuperset(words[:start]):
                self._state(terms, kinds.definitions(words, shape, copied), number, is_definition=True)
            self._state(terms, kinds.remarks(words, shape, start, copied), number, is_definition=False)
        stream.extend(symbols[copied:])
        stream.append(END)
        if topic and topic.term not in rows[::10]:
            self.readings.mentions.extend((topic.term, number, topic.form, 0, 0, *[reading] * 4, 1))
            self._state([topic.term], kinds.definitions_of_topic(words, shape), number, is_definition=True)
        self.readings.mentions.extend(rows)

    def _state(self, terms: list[int], stated: Iterable[str], sentence: int, is_definition: bool) -> None:
        for kind in stated:
            row = (self.symbols.number(kind), sentence, is_definition, self.readings.latest[sentence])
            for term in terms:
                self.readings.statements.extend((term, *row))

    def _read_title(self, title: str) -> _Topic | None:
        tokens = tokenize(topic_of(title))
        if len(tokens) > 1 and tokens[-1] in self._class_labels and not self._finder.forms & LOWER_CASE:
            del tokens[-1]  # "French language" is about French
        if not tokens:
            return None
        words = lower_words(tokens)
        shape = self._finder.shape(tokens, words)
        is_common_name = self._finder.forms & LOWER_CASE and _COMMON_TITLE.fullmatch(shape)
        if is_common_name or self._finder.chunks(shape) != [(0, len(tokens))]:
            if not is_common_name and not _PHRASE_TITLE.fullmatch(shape):
                return None
            # A title is a whole name, whatever words it holds.
            if self._learns_boundaries:
                self._finder.long_names.add(words)
                self._finder.long_names.add(words[words[0] == "the" :])
        form = _form(shape, opens_with_capital=tokens[0][0].isupper())
        term = self.terms.meet(_spell(tokens), form, count=0)
        self.has_page.add(term)
        return _Topic(term, form, words if set(shape) <= set("Cp.") else [])


@lru_cache(maxsize=1 << 12)
def _form(shape: str, opens_with_capital: bool) -> int:
    """A capital that opens a sentence says nothing, and "Lyme disease" belongs with either form."""
    is_mixed = (opens_with_capital or shape[0] == "C") and shape[-1] in "bnv"
    return (
        CAPITALISED | LOWER_CASE if is_mixed or (opens_with_capital and len(shape) == 1) else form_of(shape)
    )


def _spell(tokens: Sequence[str]) -> str:
    return _JOINED_TO_THE_LEFT.sub("", " ".join(tokens))


def _is_variant(name: Sequence[str], title: Sequence[str]) -> bool:
    """Whether a sentence's subject is the page's subject under a shorter or longer name."""
    if len(title) < 2 or name[-1] != title[-1]:
        return False
    return set(name) < set(title) or set(title) < set(name)


def _uncut(names: list[Span], sentence: Sentence, shape: str) -> list[Span]:
    """Drop the names that may go on beyond a cut, directly or through a word like "of"."""
    return [
        (start, end)
        for start, end in names
        if not (sentence.cut_start and shape[:start] in ("", "p", "'"))
        and not (sentence.cut_end and _MAY_GO_ON.fullmatch(shape, end))
    ]
