"""Building a local index."""

import os
from collections.abc import Iterable
from pathlib import Path

import tantivy

from populator.search.index_folder import SENTENCES, new_generation, publish
from populator.search.matching import ANALYZER, for_analyzer, topic
from populator.search.ordering import Contents, Layout
from populator.text.documents import Document, Progress, read_documents

_WRITER_MEMORY = 200_000_000


def build_index(
    inputs: Iterable[Path], out: Path, progress: Progress | None = None, *, skip_malformed: bool = False
) -> Contents:
    """Index files and folders, replacing any index at `out`."""
    return index_documents(read_documents(inputs, progress, skip_malformed=skip_malformed), Path(out))


def index_documents(documents: Iterable[Document], out: Path) -> Contents:
    """Index documents from any source, replacing any index at `out`."""
    with new_generation(out) as generation:
        contents = _write(documents, generation)
        publish(generation, contents)
    return contents


def _write(documents: Iterable[Document], generation: Path) -> Contents:
    index = tantivy.Index(_schema(), str(generation))
    index.register_tokenizer("terms", ANALYZER)
    # One thread keeps up with the Python that feeds it.
    writer = index.writer(_WRITER_MEMORY, num_threads=1)
    layout = Layout()
    with writer, (generation / SENTENCES).open("wb") as store:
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
        store.flush()
        os.fsync(store.fileno())
    return layout.contents()


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", tokenizer_name="terms")
    builder.add_text_field("topic", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("rank", fast=True)
    builder.add_unsigned_field("place", fast=True)
    return builder.build()
