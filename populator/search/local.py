"""The engine for an index that `populator index` built."""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import tantivy
from tantivy import Occur, Order

from populator.errors import SearchError
from populator.search.engine import MAX_PAGE_SIZE, Capabilities, Query, Reply, Snippet
from populator.search.index_folder import SENTENCES, read_manifest
from populator.search.matching import terms
from populator.search.ordering import ADDRESS_MASK, TITLED_FIRST, ranks_on_page, window
from populator.text.names import fold

_USUAL_LINE_BYTES = 512


class LocalEngine:
    """Finds and counts sentences. Among several phrases, one may match the document's title instead."""

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        self.capabilities = Capabilities(batch_size=64)
        self.fingerprint = f"local:{manifest.format}:{manifest.digest}"
        self.description = f"the local index {folder} ({manifest.documents:,} documents)"
        self._folder = folder
        generation = folder / manifest.generation
        try:
            with _lockable(generation) as place:
                index = tantivy.Index.open(place)
                # A generation never changes, so no thread needs to watch it.
                index.config_reader("manual")
            # Read rather than mapped, since scattered sentences would soon make the whole file resident.
            self._store = (generation / SENTENCES).open("rb", buffering=_USUAL_LINE_BYTES)
        except (OSError, ValueError) as error:
            raise self._damaged(error) from error
        weakref.finalize(self, self._store.close)
        self._store_lock = threading.Lock()
        self._schema = index.schema
        self._searcher = index.searcher()

    def search(self, query: Query) -> Reply:
        try:
            return self._search(query)
        except (OSError, ValueError) as error:
            raise self._damaged(error) from error

    def _damaged(self, cause: Exception) -> SearchError:
        return SearchError(f"The index at {self._folder} is damaged ({cause}). Build it again.")

    def _search(self, query: Query) -> Reply:
        matches = self._matches(query.phrases)
        wanted = window(query.page)
        if query.count_only or wanted.start >= self._searcher.num_docs:
            # Ordering by a field spares the relevance scores.
            return Reply(count=_count_of(self._searcher.search(matches, 1, order_by_field="rank")))
        result = self._searcher.search(
            matches, len(wanted), order_by_field="rank", offset=wanted.start, order=Order.Asc
        )
        count = _count_of(result)
        sampled = [rank for rank, _ in result.hits]
        titled = self._titled_ranks(query.phrases, matches) if sampled else []
        with self._store_lock:
            snippets = tuple(map(self._snippet, ranks_on_page(query.page, titled, sampled)))
        return Reply(snippets, count, more=count > (query.page + 1) * MAX_PAGE_SIZE)

    def _matches(self, phrases: tuple[str, ...]) -> tantivy.Query:
        if len(phrases) == 1:
            return self._in_text(phrases[0])
        return tantivy.Query.boolean_query(
            [(Occur.Must, self._in_text_or_title(phrase)) for phrase in phrases]
        )

    def _in_text(self, phrase: str) -> tantivy.Query:
        words = terms(phrase)
        if len(words) > 1:
            return tantivy.Query.phrase_query(self._schema, "text", [*words])
        if words:
            return tantivy.Query.term_query(self._schema, "text", words[0], "basic")
        return tantivy.Query.empty_query()

    def _in_text_or_title(self, phrase: str) -> tantivy.Query:
        in_text = self._in_text(phrase)
        in_title = self._in_title(phrase)
        return in_text.or_should_match(in_title) if in_title else in_text

    def _in_title(self, phrase: str) -> tantivy.Query | None:
        name = fold(phrase)
        if not self._searcher.doc_freq("topic", name):
            return None
        return tantivy.Query.term_query(self._schema, "topic", name, "basic")

    def _titled_ranks(self, phrases: tuple[str, ...], matches: tantivy.Query) -> list[int]:
        titles = [(Occur.Should, title) for title in map(self._in_title, phrases) if title]
        if not titles:
            return []
        titled = tantivy.Query.boolean_query(titles).and_must_match(matches)
        hits = self._searcher.search(titled, TITLED_FIRST, False, "place", order=Order.Asc).hits
        return cast(list[int], self._searcher.fast_field_values("rank", [address for _, address in hits]))

    def _snippet(self, rank: int) -> Snippet:
        address = rank & ADDRESS_MASK
        distance, text = self._fields(address)
        return Snippet(text, *self._fields(address - int(distance)))

    def _fields(self, address: int) -> list[str]:
        self._store.seek(address)
        line = self._store.readline().decode()
        if not line.endswith("\n"):
            raise ValueError(f"{SENTENCES} is cut short")
        return line[:-1].split("\t", 1)


@contextmanager
def _lockable(generation: Path) -> Iterator[str]:
    """Tantivy writes a lock file even to read, so a read-only index is opened through links to its files."""
    if os.access(generation, os.W_OK):
        yield str(generation)
        return
    with TemporaryDirectory() as links:
        for path in generation.absolute().iterdir():
            if path.suffix != ".lock":
                Path(links, path.name).symlink_to(path)
        yield links


def _count_of(result: tantivy.SearchResult) -> int:
    return cast(int, result.count)  # type: ignore[attr-defined]  # missing from tantivy's stubs
