"""The pool as columns, which a round works on as a whole."""

from array import array
from dataclasses import dataclass

import numpy as np

from populator.bootstrap.coupled.finder import CAPITALISED
from populator.bootstrap.coupled.short_names import Surnames
from populator.bootstrap.coupled.symbols import END
from populator.learning.arrays import Ints, Mask

_MARGIN = array("i", [END] * 8)
"""Lets patterns look beyond the first and last sentence."""


@dataclass(frozen=True)
class Statements:
    """One row each time that a sentence says that a term is of some kind."""

    term: Ints
    kind: Ints
    sentence: Ints
    is_definition: Mask


@dataclass(frozen=True)
class Sentences:
    """One row for each sentence of the pool."""

    left: Ints
    """Where its words start in the symbols."""
    right: Ints
    page: Ints
    topic: Ints
    """The term that its page is about, or -1."""


@dataclass(frozen=True)
class Mentions:
    """One row for each name in each sentence, in reading order, and one for each sentence's page title."""

    row: Ints
    """A number that stays the same from round to round."""
    term: Ints
    sentence: Ints
    form: Ints
    start: Ints
    """The first token. A title has no tokens."""
    end: Ints
    left: Ints
    """Where the name, with its article, starts in `symbols`."""
    right: Ints
    list_left: Ints
    """Where the list that holds the name starts in `symbols`; a name on its own is a list of one."""
    list_right: Ints
    list_size: Ints
    is_title: Mask
    page: Ints
    request: Ints
    """The request that first brought the sentence."""
    symbols: Ints
    """All sentences end to end, a capitalised name being one symbol."""
    statements: Statements
    sentences: Sentences


class Readings:
    """Only grows: a sentence that is read again is appended, and its earlier rows are passed over."""

    def __init__(self) -> None:
        self.pages = array("i")
        self.requests = array("i")
        self.latest = array("i")
        """For each sentence, where its latest reading starts in `symbols`."""
        self.ends = array("i")
        self.topics = array("i")
        self.symbols = array("i", _MARGIN)
        self.mentions = array("i")
        """Rows of the columns from `term` to `list_size`."""
        self.statements = array("i")
        """Rows of term, kind, sentence, whether it is a definition, and where the reading starts."""

    def add_sentence(self, page: int, request: int, topic: int) -> None:
        self.pages.append(page)
        self.requests.append(request)
        self.topics.append(topic)
        self.latest.append(0)
        self.ends.append(0)

    def columns(self, canonical: Ints, surnames: Surnames | None = None) -> Mentions:
        """Return the latest reading of every sentence, with each term replaced by its canonical one."""
        latest = np.array(self.latest)
        table = np.frombuffer(self.mentions, np.intc).reshape(-1, 10)
        rows = np.flatnonzero(table[:, 5] >= latest[table[:, 1]])
        term, sentence, form, start, end, left, right, list_left, list_right, list_size = table[rows].T.copy()
        stated = np.array(self.statements).reshape(-1, 5)
        stated = stated[stated[:, 4] == latest[stated[:, 2]]]
        pages, stated_term = np.array(self.pages), stated[:, 0]
        if surnames:
            surnames.learn(pages[sentence], term, form & CAPITALISED > 0, canonical)
            term = surnames.resolve(pages[sentence], term)
            stated_term = surnames.resolve(pages[stated[:, 2]], stated_term)
        return Mentions(
            rows,
            canonical[term],
            sentence,
            form,
            start,
            end,
            left,
            right,
            list_left,
            list_right,
            list_size,
            is_title=start == end,
            page=pages[sentence],
            request=np.array(self.requests)[sentence],
            symbols=np.array(self.symbols + _MARGIN),
            statements=Statements(canonical[stated_term], stated[:, 1], stated[:, 2], stated[:, 3] > 0),
            sentences=Sentences(latest, np.array(self.ends), pages, np.append(canonical, -1)[self.topics]),
        )
