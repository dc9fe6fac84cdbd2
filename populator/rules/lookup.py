"""Finding a gazetteer's entries in a corpus."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import repeat

import numpy as np

from populator.learning.arrays import Ints
from populator.lexicon.gazetteer_files import Concepts
from populator.rules.corpus import LINE_BREAK, Column, Corpus, pieces
from populator.text.spans import Trie

MAX_ENTRY_TOKENS = 10
NO_CONCEPT = "none"


class Lookup:
    """Each entry, and each word of an entry, belongs to the concept that has it most often."""

    def __init__(self, concepts: Concepts) -> None:
        entries: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        parts: dict[str, Counter[str]] = defaultdict(Counter)
        for concept, counts in sorted(concepts.items()):
            for name, count in counts.items():
                if 0 < len(words := entry_words(name)) <= MAX_ENTRY_TOKENS:
                    entries[words][concept] += max(count, 1)
                    for word in filter(str.isalnum, words):
                        parts[word][concept] += max(count, 1)
        self._entries = {words: max(counts, key=counts.__getitem__) for words, counts in entries.items()}
        self._parts = {word: max(counts, key=counts.__getitem__) for word, counts in parts.items()}
        self._trie = Trie(entries)

    def classify(self, words: list[str]) -> tuple[list[str], list[str]]:
        """Return the concept of the longest entry that covers each word, and of the word as a part."""
        concepts = [NO_CONCEPT] * len(words)
        for start, end in self._trie.find(words):
            concepts[start:end] = [self._entries[tuple(words[start:end])]] * (end - start)
        return concepts, list(map(self._parts.get, words, repeat(NO_CONCEPT)))


@lru_cache(maxsize=1 << 16)
def entry_words(name: str) -> tuple[str, ...]:
    return tuple(pieces(name))


def mark_entries(corpus: Corpus, lookups: list[tuple[Lookup, Ints]]) -> None:
    """Add the `gazetteer` and `part` columns, each lookup serving its own tokens."""
    cells = np.full((2, corpus.size), NO_CONCEPT, dtype=object)
    # An entry may run over a line's end, but not over a blank line or a document's end.
    word = corpus.columns["word"]
    is_line_end = (word.codes == word.code(LINE_BREAK)) & ~np.roll(corpus.is_break, 1)
    for lookup, tokens in lookups:
        kept = tokens[~is_line_end[tokens]]
        cells[:, kept] = lookup.classify(word.at(kept).cells())
    corpus.columns |= {"gazetteer": Column.of(cells[0]), "part": Column.of(cells[1])}
