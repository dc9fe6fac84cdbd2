"""Writing an extractor's results."""

from collections.abc import Iterable

import orjson

from populator.knowledge.database import transaction
from populator.knowledge.records import Candidate, Grounds, PatternRecord
from populator.knowledge.store import Store
from populator.knowledge.verdicts import apply_verdicts
from populator.text.names import fold

_DIGITS = 6


def add_facts(store: Store, source: str, facts: Iterable[tuple[Candidate, Grounds]]) -> None:
    """Add the facts of an extractor that has no task or rounds, all or none."""
    with transaction(store.connection):
        for candidate, grounds in facts:
            write_grounds(store, insert_candidate(store, source, candidate), grounds)
        apply_verdicts(store)


def insert_candidate(
    store: Store, source: str, candidate: Candidate, *, seed: bool = False, round_number: int | None = None
) -> int:
    """Add a row and return its id."""
    cursor = store.connection.execute(
        """INSERT INTO candidates (source, subject, predicate, object, subject_key, object_key, seed,
            confidence, score, rejected_by, round, accepted_round)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            source,
            *candidate.triple,
            fold(candidate.subject),
            fold(candidate.object),
            seed,
            round(float(candidate.confidence), _DIGITS),
            round(float(candidate.score), _DIGITS),
            candidate.rejected_by,
            round_number,
            None if candidate.rejected_by else round_number,
        ),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def update_candidate(store: Store, fact_id: int, candidate: Candidate, round_number: int) -> None:
    store.connection.execute(
        """UPDATE candidates SET confidence = ?1, score = ?2, rejected_by = ?3,
            accepted_round = CASE WHEN ?3 IS NULL THEN coalesce(accepted_round, ?4) END
        WHERE id = ?5""",
        (
            round(float(candidate.confidence), _DIGITS),
            round(float(candidate.score), _DIGITS),
            candidate.rejected_by,
            round_number,
            fact_id,
        ),
    )


def write_grounds(store: Store, fact_id: int, grounds: Grounds) -> None:
    columns = (dict(grounds.scores), dict(grounds.weights), grounds.aliases)
    store.connection.execute(
        "UPDATE candidates SET scores = ?, weights = ?, aliases = ? WHERE id = ?",
        (*(to_json(column) if column else None for column in columns), fact_id),
    )
    store.connection.execute("DELETE FROM evidence WHERE fact = ?", [fact_id])
    store.connection.executemany(
        "INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                fact_id,
                rank,
                passage.snippet,
                *(passage.subject_span or (None, None)),
                *(passage.object_span or (None, None)),
                passage.title,
                passage.url,
                passage.pattern,
            )
            for rank, passage in enumerate(grounds.evidence)
        ],
    )


def replace_patterns(store: Store, source: str, patterns: Iterable[PatternRecord]) -> None:
    store.connection.execute("DELETE FROM patterns WHERE source = ?", [source])
    store.connection.executemany(
        "INSERT INTO patterns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                source,
                pattern.predicate,
                pattern.text,
                int(pattern.support),
                float(pattern.precision),
                float(pattern.score),
                bool(pattern.used),
                to_json(dict(pattern.scores)),
                to_json(pattern.examples),
            )
            for pattern in patterns
        ],
    )


def write_meta(store: Store, key: str, value: object) -> None:
    store.connection.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, to_json(value)))


def to_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
