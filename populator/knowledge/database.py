"""The SQLite file: its schema, its format version and its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from populator.errors import KnowledgeBaseError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Popu")
_WAIT_SECONDS = 30

_SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE candidates (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,  -- the extractor that owns the row
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    subject_key TEXT NOT NULL,  -- the names folded, for look-ups
    object_key TEXT NOT NULL,
    seed INTEGER NOT NULL DEFAULT 0,
    confidence REAL NOT NULL,
    score REAL NOT NULL,
    rejected_by TEXT,
    round INTEGER,
    accepted_round INTEGER,
    verdict INTEGER,  -- copied from the verdict that applies
    scores TEXT,
    weights TEXT,
    aliases TEXT
);
CREATE INDEX candidates_by_subject ON candidates (subject_key);
CREATE INDEX candidates_with_verdicts ON candidates (verdict) WHERE verdict IS NOT NULL;

CREATE VIEW facts AS SELECT
    id, subject, predicate, object,
    coalesce(1.0 * verdict, confidence) AS confidence,
    CASE WHEN coalesce(verdict, rejected_by IS NULL) THEN 'accepted' ELSE 'rejected' END AS status,
    seed, score,
    CASE verdict WHEN 1 THEN NULL WHEN 0 THEN 'verdict' ELSE rejected_by END AS rejected_by,
    round, accepted_round,
    CASE verdict WHEN 1 THEN 'correct' WHEN 0 THEN 'wrong' END AS verdict,
    source, aliases, scores, weights, subject_key, object_key
FROM candidates;

CREATE TABLE evidence (
    fact INTEGER NOT NULL REFERENCES candidates ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    snippet TEXT NOT NULL,
    subject_start INTEGER,
    subject_end INTEGER,
    object_start INTEGER,
    object_end INTEGER,
    title TEXT NOT NULL,
    url TEXT NOT NULL,
    pattern TEXT NOT NULL,
    PRIMARY KEY (fact, rank)
);

CREATE TABLE patterns (
    source TEXT NOT NULL,
    predicate TEXT NOT NULL,
    text TEXT NOT NULL,
    support INTEGER NOT NULL,
    precision REAL NOT NULL,
    score REAL NOT NULL,
    used INTEGER NOT NULL,
    scores TEXT NOT NULL,
    examples TEXT NOT NULL
);

CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    requests INTEGER NOT NULL,
    accepted INTEGER NOT NULL,
    queries TEXT NOT NULL
);

CREATE TABLE history (
    round INTEGER NOT NULL,
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    confidence REAL NOT NULL
);

CREATE TABLE verdicts (
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    correct INTEGER NOT NULL,
    note TEXT NOT NULL,
    was_accepted INTEGER,  -- what the extractor held when the fact was first judged
    confidence REAL,
    PRIMARY KEY (subject, predicate, object)
)
"""


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    """Open a knowledge base. A file that is something else is refused and left as it is."""
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.is_file():
        raise KnowledgeBaseError(f"{path}: no such knowledge base. `populator run TASK` makes one.")
    with reporting_errors(path):
        connection = sqlite3.connect(_address(path), uri=True, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            if create:
                _create_if_empty(connection)
            _check_format(connection, path)
            connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            connection.close()
            raise
    return connection


@contextmanager
def reporting_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise describe_failure(path, error) from error


def describe_failure(path: Path, error: sqlite3.DatabaseError) -> KnowledgeBaseError:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
        return _foreign_file(path)
    return KnowledgeBaseError(f"{path}: the knowledge base cannot be used: {error}.")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Write all or nothing. Inside another transaction, it is part of that one."""
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _address(path: Path) -> str:
    """In a read-only folder SQLite cannot make its log files, so it must be told that it needs none."""
    path = path.resolve()
    is_frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return path.as_uri() + ("?immutable=1" if is_frozen else "")


def _create_if_empty(connection: sqlite3.Connection) -> None:
    if connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
        return
    # With a write-ahead log, readers and a run never wait for each other.
    connection.execute("PRAGMA journal_mode = WAL")
    with transaction(connection):
        if not connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
            for statement in _SCHEMA.split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise _foreign_file(path)
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise KnowledgeBaseError(
            f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade Populator."
        )


def _foreign_file(path: Path) -> KnowledgeBaseError:
    return KnowledgeBaseError(
        f"{path} is not a Populator knowledge base. A run writes one to runs/TASK.db, or where --out says."
    )
