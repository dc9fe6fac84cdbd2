"""The embedded engine: WordNet's definitions, indexed on first use."""

import logging
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from populator.lexicon.wordnet import definitions, load_wordnet
from populator.search.index_folder import FORMAT_VERSION, MANIFEST
from populator.search.indexing import index_documents
from populator.search.local import LocalEngine
from populator.text.documents import Document

_log = logging.getLogger(__name__)

_NOTICE = (
    "WordNet is a small text. For more facts, search your own documents (populator index FILES --out DIR, "
    "then --search local:DIR) or the web (--search wikipedia)."
)


def open_wordnet(cache_dir: Path) -> LocalEngine:
    folder = cache_dir / f"wordnet-index-{FORMAT_VERSION}-{_edition()}"
    if not (folder / MANIFEST).exists():
        cache_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not (folder / MANIFEST).exists():
                _log.info("Indexing WordNet's definitions. This happens once.")
                index_documents(_senses(), folder)
    engine = LocalEngine(folder)
    engine.description = "WordNet's definitions (embedded)"
    engine.capabilities = replace(engine.capabilities, notice=_NOTICE)
    return engine


def _edition() -> str:
    """Tell one WordNet database from another without reading it."""
    sizes = sorted(path.stat().st_size for path in load_wordnet().folder.glob("data.*"))
    return f"{zlib.crc32(repr(sizes).encode()):08x}"


def _senses() -> Iterator[Document]:
    for sense_id, names, definition in definitions():
        yield Document(f"{', '.join(names)}: {definition}", names[0], f"wordnet:{sense_id}")
