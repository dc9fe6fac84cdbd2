"""Replies kept on disk, shared by every run that uses the same folder."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import orjson
import zstandard
from filelock import FileLock
from platformdirs import user_cache_path

from populator.errors import SearchError
from populator.search.engine import Capabilities, Query, Reply, SearchEngine, Snippet

FORMAT_VERSION = 1
FILE_NAME = "replies.db"

# With a write-ahead log, runs do not block each other's reads, and a commit survives kill -9 without a sync.
_SCHEMA = f"""
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS engines (
        name TEXT, fingerprint TEXT, description TEXT, capabilities BLOB, UNIQUE (name, fingerprint)
    );
    CREATE TABLE IF NOT EXISTS replies (engine BLOB, query BLOB, reply BLOB, UNIQUE (engine, query));
    PRAGMA user_version = {FORMAT_VERSION};
"""


class DamagedCacheError(SearchError):
    """The cache's file is not a sound database."""


class KnownEngine(NamedTuple):
    """An engine as it was when last opened."""

    fingerprint: str
    description: str
    capabilities: Capabilities


class Usage(NamedTuple):
    engine: str
    replies: int
    size: int


def default_cache_dir() -> Path:
    """Return `./cache` where that folder exists, else the user's cache folder."""
    return Path("cache") if Path("cache").is_dir() else user_cache_path("populator")


class ReplyCache:
    """Safe for several threads and processes. With no folder, it is private and gone once closed."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._compressor = zstandard.ZstdCompressor(level=1)
        self._decompressor = zstandard.ZstdDecompressor()
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        with self._explaining_errors():
            path = folder / FILE_NAME if folder else ""
            self._db = sqlite3.connect(path, timeout=60, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def get(self, fingerprint: str, query: Query) -> Reply | None:
        with self._transaction():
            row = self._db.execute(
                "SELECT reply FROM replies WHERE engine = ? AND query = ?",
                (_key(fingerprint), _encode(query)),
            ).fetchone()
            if row is None:
                return None
            snippets, count, more = orjson.loads(self._decompressor.decompress(row[0]))
        return Reply(tuple(map(Snippet._make, snippets)), count, more)

    def put(self, fingerprint: str, replies: Iterable[tuple[Query, Reply]]) -> dict[Query, Reply]:
        """Store replies and return them, except that where another run got there first, its reply stands."""
        standing = dict(replies)
        key, preceded = _key(fingerprint), []
        with self._transaction():
            for query, reply in standing.items():
                row = key, _encode(query), self._compressor.compress(_encode(reply))
                if not self._db.execute("INSERT OR IGNORE INTO replies VALUES (?, ?, ?)", row).rowcount:
                    preceded.append(query)
        return standing | {query: self.get(fingerprint, query) or standing[query] for query in preceded}

    def remember(self, name: str, engine: SearchEngine) -> None:
        """Note what a name stands for, so that its replies can be found when the engine is out of reach."""
        row = name, engine.fingerprint, engine.description, orjson.dumps(engine.capabilities)
        with self._transaction():
            self._db.execute("INSERT OR REPLACE INTO engines VALUES (?, ?, ?, ?)", row)

    def recall(self, name: str) -> KnownEngine | None:
        with self._transaction():
            row = self._db.execute(
                "SELECT fingerprint, description, capabilities FROM engines "
                "WHERE name = ? ORDER BY rowid DESC",
                (name,),
            ).fetchone()
        return KnownEngine(row[0], row[1], Capabilities(**orjson.loads(row[2]))) if row else None

    def usage(self) -> list[Usage]:
        """Return what is held for each engine's name, including replies from its earlier contents."""
        with self._transaction():
            self._db.create_function("key", 1, _key, deterministic=True)
            rows = self._db.execute(
                "SELECT name, count(*), sum(length(reply)) FROM engines "
                "JOIN replies ON engine = key(fingerprint) GROUP BY name ORDER BY name"
            )
            return list(map(Usage._make, rows))

    def clear(self, name: str | None = None) -> int:
        """Remove the replies of one engine, or of all, and return how many there were."""
        with self._transaction():
            if name is None:
                removed = self._db.execute("DELETE FROM replies").rowcount
            else:
                rows = self._db.execute("SELECT fingerprint FROM engines WHERE name = ?", (name,))
                keys = [(_key(fingerprint),) for (fingerprint,) in rows]
                removed = self._db.executemany("DELETE FROM replies WHERE engine = ?", keys).rowcount
        with self._transaction():
            self._db.execute("VACUUM")
        return removed

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise SearchError(f"The cache in {self._folder} is from a newer Populator. Use another folder.")
        if version == 0 and self._folder:
            # SQLite does not wait its turn to switch to a write-ahead log.
            with FileLock(self._folder / f"{FILE_NAME}.lock"):
                self._db.executescript(_SCHEMA)
        elif version == 0:
            self._db.executescript(_SCHEMA)
        self._db.execute("PRAGMA synchronous = NORMAL")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock, self._explaining_errors(), self._db:
            yield

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise SearchError(
                f"The cache in {self._folder} cannot be used: {error}. Name another folder with --cache."
            ) from error
        except (sqlite3.DatabaseError, zstandard.ZstdError, orjson.JSONDecodeError) as error:
            remedy = f"populator cache clear --cache {self._folder}"
            raise DamagedCacheError(f"The cache is damaged ({error}). Run: {remedy}") from error


def clear_cache(folder: Path, name: str | None = None) -> int:
    """Remove cached replies, and return how many. Clearing everything also mends a damaged cache."""
    if not (folder / FILE_NAME).exists():
        return 0
    try:
        with closing(ReplyCache(folder)) as cache:
            return cache.clear(name)
    except DamagedCacheError:
        if name is not None:
            raise
        for suffix in ("", "-wal", "-shm"):
            (folder / f"{FILE_NAME}{suffix}").unlink(missing_ok=True)
        return 0


def _key(fingerprint: str) -> bytes:
    return hashlib.sha256(fingerprint.encode()).digest()[:16]


def _encode(record: Query | Reply) -> bytes:
    return orjson.dumps(record, default=tuple)
