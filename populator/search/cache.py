"""Replies kept on disk, shared by every run that uses the same folder."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

import orjson
import zstandard
from platformdirs import user_cache_path

from populator.search.engine import Query, Reply, Snippet


def default_cache_dir() -> Path:
    """Return `./cache` where that folder exists, else the user's cache folder."""
    return Path("cache") if Path("cache").is_dir() else user_cache_path("populator")


class ReplyCache:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(folder / "replies-draft.db", timeout=60)
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS replies (engine TEXT, query BLOB, reply BLOB, UNIQUE (engine, query))"
        )
        self._compressor = zstandard.ZstdCompressor(level=1)
        self._decompressor = zstandard.ZstdDecompressor()

    def get(self, fingerprint: str, query: Query) -> Reply | None:
        row = self._db.execute(
            "SELECT reply FROM replies WHERE engine = ? AND query = ?",
            (fingerprint, orjson.dumps(tuple(query))),
        ).fetchone()
        if row is None:
            return None
        snippets, count, more = orjson.loads(self._decompressor.decompress(row[0]))
        return Reply(tuple(map(Snippet._make, snippets)), count, more)

    def put(self, fingerprint: str, replies: Iterable[tuple[Query, Reply]]) -> None:
        rows = [
            (
                fingerprint,
                orjson.dumps(tuple(query)),
                self._compressor.compress(orjson.dumps(reply, default=tuple)),
            )
            for query, reply in replies
        ]
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO replies VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        self._db.close()
