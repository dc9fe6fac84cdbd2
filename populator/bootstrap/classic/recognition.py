"""Where the name of an instance starts or ends, next to a pattern."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

from populator.bootstrap.classic.reading import Line, Words, folded_words
from populator.lexicon.shapes import shape_of
from populator.text.spans import CAPITALISED, LOWER_CASE, NUMBER, Span, Trie
from populator.text.tokens import tokenize

MAX_WORDS = 4


class Recogniser(Protocol):
    def starting_at(self, line: Line, start: int) -> Span | None: ...

    def ending_at(self, line: Line, end: int) -> Span | None: ...


class KnownNames:
    """The known instances, where they stand as whole names."""

    def __init__(self) -> None:
        self._trie = Trie()
        self._in_any_case: set[Words] = set()

    def add(self, name: str, *, in_any_case: bool) -> None:
        self._trie.add(folded_words(name))
        if in_any_case:
            self._in_any_case.add(folded_words(name))

    def starting_at(self, line: Line, start: int) -> Span | None:
        return self._first(line, (span for span in self._trie.find(line.words) if span[0] == start))

    def ending_at(self, line: Line, end: int) -> Span | None:
        return self._first(line, (span for span in self._trie.find(line.words) if span[1] == end))

    def _first(self, line: Line, spans: Iterable[Span]) -> Span | None:
        for span in filter(line.is_whole, spans):
            if not line.text(span).islower() or line.words[slice(*span)] in self._in_any_case:
                return span
        return None


class Either:
    """Asks the second recogniser where the first finds nothing."""

    def __init__(self, first: Recogniser, second: Recogniser) -> None:
        self._first, self._second = first, second

    def starting_at(self, line: Line, start: int) -> Span | None:
        return self._first.starting_at(line, start) or self._second.starting_at(line, start)

    def ending_at(self, line: Line, end: int) -> Span | None:
        return self._first.ending_at(line, end) or self._second.ending_at(line, end)


class RuleRecogniser:
    """One to four words in the form that most seeds have: capitalised, lower-case or a number."""

    def __init__(self, seeds: Sequence[str]) -> None:
        form = Counter(map(_form, seeds)).most_common(1)[0][0] if seeds else CAPITALISED
        self.finds_numbers = form == NUMBER
        self._rule = re.compile(form)

    def starting_at(self, line: Line, start: int) -> Span | None:
        return _if_short(self._rule.match(line.shape, start))

    def ending_at(self, line: Line, end: int) -> Span | None:
        matches = self._rule.finditer(line.shape, 0, end)
        return _if_short(next((match for match in matches if match.end() == end), None))


def _form(seed: str) -> str:
    shape = shape_of(tokenize(seed))
    return NUMBER if shape == NUMBER else LOWER_CASE if seed.islower() else CAPITALISED


def _if_short(match: re.Match[str] | None) -> Span | None:
    """A longer run is dropped: cutting it would make a fragment."""
    return match.span() if match and sum(map(str.isalnum, match[0].replace("p", ""))) <= MAX_WORDS else None


class WindowRecogniser(ABC):
    """Tries every short stretch of tokens, and takes the one of most merit, then the longest."""

    max_tokens = 6

    @abstractmethod
    def merit(self, line: Line, span: Span) -> float:
        """Above zero for a name."""

    def starting_at(self, line: Line, start: int) -> Span | None:
        last = min(start + self.max_tokens, len(line.words))
        return self._best(line, ((start, end) for end in range(last, start, -1)))

    def ending_at(self, line: Line, end: int) -> Span | None:
        return self._best(line, ((start, end) for start in range(max(end - self.max_tokens, 0), end)))

    def _best(self, line: Line, spans: Iterable[Span]) -> Span | None:
        merits = {span: merit for span in spans if (merit := self.merit(line, span)) > 0}
        return max(merits, key=merits.__getitem__, default=None)


class RegexRecogniser(WindowRecogniser):
    """Whole tokens that match the class's own regular expression."""

    max_tokens = 12

    def __init__(self, regex: str) -> None:
        self._regex = re.compile(regex)

    def merit(self, line: Line, span: Span) -> float:
        return bool(self._regex.fullmatch(line.text(span)))
