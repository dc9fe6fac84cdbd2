"""From queries to tokenised sentences."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from populator.bootstrap.pool import Pool, Sentence, holds
from populator.lexicon.shapes import shape_of
from populator.search.engine import Query, Searcher
from populator.text.names import fold
from populator.text.spans import Span, capitalised_spans
from populator.text.tokens import token_offsets, tokenize

Phrases = tuple[str, ...]
Words = tuple[str, ...]


def folded_words(text: str) -> Words:
    """Return the tokens in the form in which names and patterns are compared."""
    return tuple(map(fold, tokenize(text)))


class Line:
    """A sentence with its tokens. Most match no pattern, so the rest is worked out on demand."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tokens = tokenize(sentence.text)
        self.words = tuple(map(fold, self.tokens))

    @cached_property
    def shape(self) -> str:
        return shape_of(self.tokens)

    @cached_property
    def _offsets(self) -> list[Span]:
        return token_offsets(self.sentence.text)

    def characters(self, span: Span) -> Span:
        return self._offsets[span[0]][0], self._offsets[span[1] - 1][1]

    def text(self, span: Span) -> str:
        return self.sentence.text[slice(*self.characters(span))]

    def find(self, words: Words) -> Iterator[Span]:
        start = -1
        for _ in range(self.words.count(words[0])):
            start = self.words.index(words[0], start + 1)
            if self.words[start : start + len(words)] == words:
                yield start, start + len(words)

    def is_cut(self, span: Span) -> bool:
        """Whether the engine may have cut off part of a name here."""
        at_start, at_end = span[0] == 0, span[1] == len(self.words)
        return (at_start and self.sentence.cut_start) or (at_end and self.sentence.cut_end)

    def is_whole(self, span: Span) -> bool:
        """Whether a name stands by itself: "Guinea" does not in "Papua New Guinea"."""
        return not self.is_cut(span) and not any(
            start <= span[0]
            and span[1] <= end
            and self.shape[start : span[0]] + self.shape[span[1] : end].strip("'")
            for start, end in capitalised_spans(self.shape)
        )


class Reader:
    def __init__(self, searcher: Searcher, max_snippets: int) -> None:
        self._searcher = searcher
        self._max_pages = -(-max_snippets // searcher.capabilities.page_size)

    def read(
        self, searches: Iterable[Phrases], max_pages: int | None = None
    ) -> dict[Phrases, Sequence[Sentence]]:
        """Return the distinct sentences of each search. One that the budget does not cover is left out."""
        pools: dict[Phrases, Pool] = {}
        unfinished = list(dict.fromkeys(searches))
        for page in range(max_pages or self._max_pages):
            replies = self._searcher.ask([Query(phrases, page) for phrases in unfinished])
            unfinished = []
            for query, reply in replies.items():
                pool = pools.setdefault(query.phrases, Pool())
                known = len(pool.sentences)
                pool.add(query, reply)
                if reply.more and len(pool.sentences) > known:
                    unfinished.append(query.phrases)
            if not unfinished:
                break
        return {phrases: pool.sentences for phrases, pool in pools.items()}

    def count(self, phrases: Sequence[str]) -> dict[str, int]:
        """Return each phrase's hits. Without a count to trust, the snippets that hold it are counted."""
        hits: dict[str, int] = {}
        uncounted = list(phrases)
        if self._searcher.capabilities.counts and self._searcher.capabilities.exact_phrases:
            replies = self._searcher.ask([Query((phrase,), count_only=True) for phrase in phrases])
            hits = {
                query.phrases[0]: reply.count for query, reply in replies.items() if reply.count is not None
            }
            uncounted = [query.phrases[0] for query, reply in replies.items() if reply.count is None]
        if uncounted:
            for query, reply in self._searcher.ask([Query((phrase,)) for phrase in uncounted]).items():
                hits[query.phrases[0]] = sum(holds(snippet, query) for snippet in reply.snippets)
        return hits
