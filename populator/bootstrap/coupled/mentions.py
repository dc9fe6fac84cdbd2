"""The pool as columns, which a round works on as a whole."""

from array import array
from dataclasses import dataclass

import numpy as np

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


class Readings:
    """Only grows: a sentence that is read again is appended, and its earlier rows are passed over."""

    def __init__(self) -> None:
        self.pages = array("i")
        self.requests = array("i")
        self.latest = array("i")
        """For each sentence, where its latest reading starts in `symbols`."""
        self.symbols = array("i", _MARGIN)
        self.mentions = array("i")
        """Rows of the columns from `term` to `list_size`."""
        self.statements = array("i")
        """Rows of term, kind, sentence, whether it is a definition, and where the reading starts."""

    def columns(self, canonical: Ints) -> Mentions:
        """Return the latest reading of every sentence, with each term replaced by its canonical one."""
        latest = np.array(self.latest)
        table = np.frombuffer(self.mentions, np.intc).reshape(-1, 10)
        rows = np.flatnonzero(table[:, 5] >= latest[table[:, 1]])
        term, sentence, form, start, end, left, right, list_left, list_right, list_size = table[rows].T.copy()
        stated = np.array(self.statements).reshape(-1, 5)
        stated = stated[stated[:, 4] == latest[stated[:, 2]]]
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
            page=np.array(self.pages)[sentence],
            request=np.array(self.requests)[sentence],
            symbols=np.array(self.symbols + _MARGIN),
            statements=Statements(canonical[stated[:, 0]], stated[:, 1], stated[:, 2], stated[:, 3] > 0),
        )
