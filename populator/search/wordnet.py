"""The embedded engine: WordNet's definitions, indexed on first use."""

from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from populator.search.index_folder import FORMAT_VERSION, MANIFEST
from populator.search.indexing import index_documents
from populator.search.local import LocalEngine
from populator.text.documents import Document


def open_wordnet(cache_dir: Path) -> LocalEngine:
    folder = cache_dir / f"wordnet-index-{FORMAT_VERSION}"
    if not (folder / MANIFEST).exists():
        cache_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not (folder / MANIFEST).exists():
                index_documents(_senses(), folder)
    return LocalEngine(folder, "WordNet's definitions (embedded)")


def _senses() -> Iterator[Document]:
    from populator.lexicon.wordnet import definitions

    for sense_id, names, definition in definitions():
        yield Document(f"{', '.join(names)}: {definition}", names[0], f"wordnet:{sense_id}")
