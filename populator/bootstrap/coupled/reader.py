"""Reading each pooled sentence once: its names, its lists and what it says that they are."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from populator.bootstrap.coupled import kinds
from populator.bootstrap.coupled.boundaries import Boundaries
from populator.bootstrap.coupled.finder import (
    NameFinder,
    form_in_sentence,
    lower_words,
    spell,
)
from populator.bootstrap.coupled.keywords import keyword_forms, keywords_of
from populator.bootstrap.coupled.mentions import Readings
from populator.bootstrap.coupled.short_names import Surnames
from populator.bootstrap.coupled.symbols import END, NAME, START, Symbols
from populator.bootstrap.coupled.terms import Terms
from populator.bootstrap.coupled.titles import Titles
from populator.bootstrap.pool import Pool, Sentence
from populator.ontology.model import Ontology
from populator.search.engine import Query, Reply
from populator.text.lists import group_lists
from populator.text.spans import Span
from populator.text.tokens import tokenize

_SUBJECT_OPENERS = frozenset({"the", "a", "an", '"'})
_MAY_GO_ON = re.compile(r"(?:p*|'|[i&]t?)")


class Reader:
    def __init__(self, ontology: Ontology, learns_boundaries: bool) -> None:
        self.pool = Pool()
        self.terms = Terms()
        self.symbols = Symbols()
        self.readings = Readings()
        self.short_forms: Counter[tuple[int, int]] = Counter()
        """How often a page calls its subject (the second term) by another length of its name (the first)."""
        self._finder = NameFinder(ontology)
        classes = ontology.classes.values()
        seeds = {" ".join(lower_words(tokenize(name))) for a_class in classes for name in a_class.instances}
        self._boundaries = Boundaries(self._finder.long_names, seeds)
        self._learns_boundaries = learns_boundaries
        labels = {label.lower() for a_class in classes for label in a_class.labels}
        self._titles = Titles(self._finder, self.terms, labels, learns_boundaries)
        self.has_page = self._titles.has_page
        self.surnames = Surnames(self.terms, self.has_page)
        self._page_numbers: dict[tuple[str, str], int] = {}
        self._keywords = {
            word for relation in ontology.relations.values() for word in keyword_forms(keywords_of(relation))
        }

    def add(self, request: int, query: Query, reply: Reply) -> int:
        """Read what is new in a reply, and return how many sentences it holds, old and new."""
        readings = self.readings
        numbers = self.pool.add(query, reply)
        for number in range(len(readings.pages), len(self.pool.sentences)):
            sentence = self.pool.sentences[number]
            topic = self._titles.topic(sentence.title, number)
            page = self._page_numbers.setdefault((sentence.title, sentence.url), len(self._page_numbers))
            readings.add_sentence(page, request, topic.term if topic else -1)
            self._read(number, sentence, is_new=True)
        return len(numbers)

    def revise_boundaries(self) -> None:
        for number in self._boundaries.revise(self.readings.pages):
            self._read(number, self.pool.sentences[number], is_new=False)

    def _read(self, number: int, sentence: Sentence, is_new: bool) -> None:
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
        self.readings.ends[number] = len(self.readings.symbols) - 1

    def _record(
        self,
        number: int,
        sentence: Sentence,
        tokens: list[str],
        words: list[str],
        shape: str,
        lists: list[list[Span]],
    ) -> None:
        topic, stream = self._titles.topic(sentence.title, number), self.readings.symbols
        symbols, reading = self.symbols.of_words(words), len(stream)
        opens_with_capital = tokens[0][0].isupper()
        rows: list[int] = []
        copied = 0
        for names in lists:
            members = []
            for start, end in names:
                spelling = tokens[start] if end - start == 1 else spell(tokens[start:end])
                form = form_in_sentence(shape[start:end], opens_with_capital and start == 0)
                term = self.terms.meet(spelling, form)
                if start == 0 and topic and term != topic.term and _is_variant(words[:end], topic.words):
                    self.short_forms[term, topic.term] += 1
                    term = topic.term
                stream.extend(symbols[copied:start])
                left = len(stream) - (start > copied and shape[start - 1] == "t")
                if shape[start] in "CS":
                    # A name that holds a word of a relation stands as that word: "the Summer Olympics".
                    held = self._keywords.intersection(words[start:end])
                    stream.append(self.symbols.number(min(held)) if held else NAME)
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
        if topic and topic.first_sentence == number:
            self._state([topic.term], topic.kinds, number, is_definition=True)
        self.readings.mentions.extend(rows)

    def _state(self, terms: list[int], stated: Iterable[str], sentence: int, is_definition: bool) -> None:
        for kind in stated:
            row = (self.symbols.number(kind), sentence, is_definition, self.readings.latest[sentence])
            for term in terms:
                self.readings.statements.extend((term, *row))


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
