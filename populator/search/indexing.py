"""Building a local index."""

import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path

import tantivy

from populator.errors import InputError
from populator.search.index_folder import SENTENCES, Manifest, new_generation, publish
from populator.search.matching import ANALYZER, topic
from populator.search.ordering import Layout
from populator.text.documents import Document, read_documents

_WRITER_MEMORY = 200_000_000


def build_index(
    inputs: Iterable[Path], out: Path, progress: Callable[[int, int], None] | None = None
) -> Manifest:
    """Index files and folders, replacing any index at `out`. `progress` gets bytes read and bytes in all."""
    return index_documents(read_documents(inputs), out)


def index_documents(documents: Iterable[Document], out: Path) -> Manifest:
    """Index documents from any source, replacing any index at `out`."""
    with new_generation(out) as generation:
        manifest = _write(documents, generation)
        if not manifest.sentences:
            raise InputError("There is no text to index: the documents are empty.")
        publish(generation, manifest)
    return manifest


def _write(documents: Iterable[Document], generation: Path) -> Manifest:
    index = tantivy.Index(_schema(), str(generation))
    index.register_tokenizer("terms", ANALYZER)
    # One thread keeps up with the Python that feeds it.
    writer = index.writer(_WRITER_MEMORY, num_threads=1)
    layout, digest = Layout(), hashlib.sha256()
    document_count = sentence_count = 0
    with (generation / SENTENCES).open("wb") as store:
        for document in documents:
            entries, lines = layout.add(document)
            store.write(lines)
            digest.update(lines)
            about = topic(document.title)
            for text, rank, place in entries:
                entry = tantivy.Document()
                entry.add_text("text", text)
                if about:
                    entry.add_text("topic", about)
                entry.add_unsigned("rank", rank)
                entry.add_unsigned("place", place)
                writer.add_document(entry)
            document_count += 1
            sentence_count += len(entries)
        store.flush()
        os.fsync(store.fileno())
    writer.commit()
    writer.wait_merging_threads()
    return Manifest(generation.name, digest.hexdigest(), document_count, sentence_count)


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", tokenizer_name="terms")
    builder.add_text_field("topic", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("rank", fast=True)
    builder.add_unsigned_field("place", fast=True)
    return builder.build()
