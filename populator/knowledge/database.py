"""The SQLite file: its schema, its format version and its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from populator.errors import KnowledgeBaseError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Popu")
_WAIT_SECONDS = 30
_WRITERS_CACHE_KB = 32_000

_SCHEMA = Path(__file__).with_name("schema.sql")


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


def is_database(path: Path) -> bool:
    """Ask SQLite: closing a file that was opened in another way would drop this process's locks on it."""
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as connection:
            return bool(connection.execute("PRAGMA page_count").fetchone()[0])
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT


@contextmanager
def reporting_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise describe_failure(path, error) from error


def describe_failure(path: Path, error: sqlite3.DatabaseError) -> KnowledgeBaseError:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
        return _foreign_file(path)
    hint = " The disk may be full." if "I/O" in str(error) else ""
    return KnowledgeBaseError(f"{path}: the knowledge base cannot be used: {error}.{hint}")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Write all or nothing. Inside another transaction, it is part of that one."""
    if connection.in_transaction:
        yield
        return
    # With triggers, every statement keeps a small journal of its own.
    connection.execute("PRAGMA temp_store = MEMORY")
    connection.execute(f"PRAGMA cache_size = -{_WRITERS_CACHE_KB}")
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def indexing_afterwards(connection: sqlite3.Connection) -> Iterator[None]:
    """Fill an empty knowledge base in one transaction, and only then build the indexes for browsing.

    Sorting once costs half as much as keeping them in order row by row.
    """
    execute = connection.execute
    with transaction(connection):
        if execute("SELECT 1 FROM candidates UNION ALL SELECT 1 FROM renamings").fetchone():
            yield
            return
        postponed = execute(
            """SELECT type, name, sql FROM sqlite_schema
            WHERE name IN ('shelve', 'evidence_by_pattern') OR name GLOB 'shelves_by_*'"""
        ).fetchall()
        for kind, name, _ in postponed:
            execute(f"DROP {kind} {name}")
        yield
        for _, _, statement in postponed:
            execute(statement)
        execute("DELETE FROM shelves")
        execute("INSERT INTO shelves SELECT target, seed, fate, count(*) FROM candidates GROUP BY 1, 2, 3")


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
            for statement in _SCHEMA.read_text(encoding="utf-8").split("\n\n"):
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
