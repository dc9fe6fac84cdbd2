"""Building a local index."""

import shutil
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import orjson
import tantivy

from populator.errors import SearchError
from populator.files import user_path
from populator.search.index_folder import SENTENCES, new_generation, publish, sync
from populator.search.matching import ANALYZER, for_analyzer, topic
from populator.search.ordering import Contents, Layout
from populator.text.documents import Document, Progress, read_documents

_WRITER_MEMORY = 200_000_000
# About four segments; tantivy starts to merge at eight.
_PART_SIZE = 1_200_000_000
_ENTRY_SIZE = 100
_LISTING = "meta.json"
_SEGMENT_FILES = "[0-9a-f]" * 32 + ".*"


def build_index(
    inputs: Iterable[Path], out: Path, progress: Progress | None = None, *, skip_malformed: bool = False
) -> Contents:
    """Index files and folders, replacing any index at `out`."""
    return index_documents(read_documents(inputs, progress, skip_malformed=skip_malformed), user_path(out))


def index_documents(documents: Iterable[Document], out: Path) -> Contents:
    """Index documents from any source, replacing any index at `out`."""
    with new_generation(out) as generation:
        try:
            contents = _write(documents, generation)
            publish(generation, contents)
        except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
            raise SearchError(f"The index at {out} cannot be written: {error}") from error
    return contents


def _write(documents: Iterable[Document], generation: Path) -> Contents:
    """Index in parts. One writer would merge ever larger segments, and its memory would grow with them."""
    layout, remaining = Layout(), iter(documents)
    parts: list[Path] = []
    with (generation / SENTENCES).open("wb") as store:
        for first in remaining:
            parts.append(generation / f"part-{len(parts)}")
            _write_part(chain([first], remaining), layout, store, parts[-1])
        sync(store)
    contents = layout.contents()
    _join(parts, generation)
    return contents


def _write_part(documents: Iterator[Document], layout: Layout, store: BinaryIO, folder: Path) -> None:
    """Take documents until the part is full."""
    folder.mkdir()
    index = tantivy.Index(_schema(), str(folder))
    index.config_reader("manual")
    index.register_tokenizer("terms", ANALYZER)
    size = 0
    # One thread keeps up with the Python that feeds it.
    with index.writer(_WRITER_MEMORY, num_threads=1) as writer:
        for document in documents:
            entries, lines = layout.add(document)
            store.write(lines)
            about = topic(document.title)
            for text, rank, place in entries:
                entry = tantivy.Document()
                entry.add_text("text", for_analyzer(text))
                if about:
                    entry.add_text("topic", about)
                entry.add_unsigned("rank", rank)
                entry.add_unsigned("place", place)
                writer.add_document(entry)
            size += len(lines) + _ENTRY_SIZE * len(entries)
            if size > _PART_SIZE:
                break


def _join(parts: list[Path], generation: Path) -> None:
    """Make one index of the parts: a tantivy index is a list of segments, whose files have unique names."""
    listings = [orjson.loads((part / _LISTING).read_bytes()) for part in parts]
    for part in parts:
        for path in part.glob(_SEGMENT_FILES):
            path.rename(generation / path.name)
        shutil.rmtree(part, ignore_errors=True)
    segments = [segment for listing in listings for segment in listing["segments"]]
    with (generation / _LISTING).open("wb") as file:
        file.write(orjson.dumps(listings[0] | {"segments": segments}))
        sync(file)


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", tokenizer_name="terms")
    builder.add_text_field("topic", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("rank", fast=True)
    builder.add_unsigned_field("place", fast=True)
    return builder.build()
