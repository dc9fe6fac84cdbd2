"""How a local index lies on disk, and how one replaces another.

The folder holds a manifest and the generation that it names. A build writes a new generation and then swaps
the manifest, so a reader sees the old index or the new one, whenever the build stops.
"""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import orjson
from filelock import FileLock

from populator.errors import InputError, SearchError
from populator.search.ordering import Contents

FORMAT_VERSION = 1
MANIFEST = "populator-index.json"
SENTENCES = "sentences.tsv"
_LOCK = "populator-index.lock"
_GENERATION = "generation-"


@dataclass(frozen=True)
class Manifest:
    generation: str
    digest: str
    documents: int
    sentences: int
    format: int = FORMAT_VERSION


def read_manifest(folder: Path) -> Manifest:
    rebuild = f"Build it with: populator index FILE... --out {folder}"
    try:
        fields = orjson.loads((folder / MANIFEST).read_bytes())
        if fields["format"] > FORMAT_VERSION:
            raise SearchError(f"The index at {folder} is from a newer Populator. Upgrade, or rebuild it.")
        return Manifest(**fields)
    except (FileNotFoundError, NotADirectoryError):
        raise SearchError(f"There is no index at {folder}. {rebuild}") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SearchError(f"The index at {folder} cannot be read ({error}). {rebuild}") from error


@contextmanager
def new_generation(folder: Path) -> Iterator[Path]:
    """Yield an empty generation, which is removed again unless it is published."""
    if folder.exists() and not _may_write_to(folder):
        raise InputError("this exists and is not an index. Name a new or empty folder.", folder)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / _LOCK):
        generation = folder / f"{_GENERATION}{uuid.uuid4().hex[:12]}"
        generation.mkdir()
        try:
            yield generation
        finally:
            _remove_unpublished(folder, generation)


def publish(generation: Path, contents: Contents) -> None:
    manifest = Manifest(generation.name, **contents._asdict())
    draft = generation / MANIFEST
    with draft.open("wb") as file:
        file.write(orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
        sync(file)
    draft.replace(generation.parent / MANIFEST)


def sync(file: BinaryIO) -> None:
    """Have a file on disk before a manifest can name it."""
    file.flush()
    os.fsync(file.fileno())


def _may_write_to(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    names = [path.name for path in folder.iterdir()]
    return MANIFEST in names or all(name.startswith((".", _LOCK, _GENERATION)) for name in names)


def _remove_unpublished(folder: Path, attempt: Path) -> None:
    """Remove what the manifest does not name, including what killed builds left."""
    unused = [attempt]
    with suppress(SearchError):
        current = read_manifest(folder).generation
        unused = [path for path in folder.glob(f"{_GENERATION}{'[0-9a-f]' * 12}") if path.name != current]
    for path in unused:
        shutil.rmtree(path, ignore_errors=True)
