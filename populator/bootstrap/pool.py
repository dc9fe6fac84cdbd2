"""From replies to sentences that can serve as evidence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from populator.search.engine import Query, Reply, Snippet
from populator.text.names import fold
from populator.text.sentences import split_sentences

_CUT = re.compile(r"…|\.{3,}")
_QUALIFIER = re.compile(r"\s*\([^()]*\)$|\s+[-–—|]\s.*")
_NOT_WORDS = re.compile(r"[^\w+#]+")


class Sentence(NamedTuple):
    text: str
    title: str = ""
    url: str = ""
    cut_start: bool = False
    """The engine cut the text here, so a name at this end may be a fragment."""
    cut_end: bool = False


def sentences_of(snippet: Snippet) -> Iterator[Sentence]:
    """Split a snippet at sentence ends and at cuts, so that no pattern spans either."""
    pieces = _CUT.split(snippet.text)
    for place, piece in enumerate(pieces):
        texts = split_sentences(piece)
        for number, text in enumerate(texts, 1):
            cut_start = place > 0 and number == 1
            cut_end = place < len(pieces) - 1 and number == len(texts)
            yield Sentence(text, snippet.title, snippet.url, cut_start, cut_end)


def holds(snippet: Snippet, query: Query) -> bool:
    """Whether a snippet has one of the phrases asked for; engines also return loose matches."""
    if any(_as_whole_words(phrase).search(snippet.text) for phrase in query.phrases):
        return True
    return any(
        f" {plain(phrase)} " in f" {plain(snippet.text)} "
        for plain in (_bare_words, fold.__wrapped__)
        for phrase in query.phrases
    )


@lru_cache(maxsize=16)
def _as_whole_words(phrase: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(phrase)}(?![\w+#])(?<!\w.{{{len(phrase)}}})", re.IGNORECASE)


def _bare_words(text: str) -> str:
    return _NOT_WORDS.sub(" ", text.lower()).strip()


def topic_of(title: str) -> str:
    """What a page is about: its title, less a qualifier in brackets or the site's name."""
    return _QUALIFIER.sub("", title).strip()


def qualifier_of(title: str) -> str:
    """Return what a title adds in brackets to tell its subject from namesakes: "Pandora (moon)"."""
    return title.rpartition("(")[2][:-1] if title.endswith(")") else ""


class Pool:
    """Every distinct sentence fetched so far. The same text on mirror pages is one sentence."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []
        self._numbers: dict[str, int] = {}
        self._seen_snippets: dict[str, tuple[int, ...]] = {}

    def add(self, query: Query, reply: Reply) -> list[int]:
        """Take in a reply, and return the numbers of its sentences, old and new."""
        numbers: list[int] = []
        for snippet in reply.snippets:
            if holds(snippet, query):
                known = self._seen_snippets.get(snippet.text)
                if known is None:
                    known = self._seen_snippets[snippet.text] = tuple(
                        map(self._number, sentences_of(snippet))
                    )
                numbers += known
        return list(dict.fromkeys(numbers))

    def _number(self, sentence: Sentence) -> int:
        number = self._numbers.setdefault(_bare_words(sentence.text), len(self.sentences))
        if number == len(self.sentences):
            self.sentences.append(sentence)
        return number
