"""Writing an extractor's results."""

from collections.abc import Iterable
from itertools import islice

from populator.json_text import to_json
from populator.knowledge.records import Candidate, Evidence, Grounds, PatternRecord
from populator.knowledge.store import Store
from populator.ontology.merging import merge
from populator.ontology.model import Ontology
from populator.text.names import fold

INSERT_EVIDENCE = "INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

Passage = tuple[str | int | None, ...]
"""A row of the evidence table, after its fact and rank."""

_DIGITS = 6
_BATCH = 500
_ADDED = "added_ontology"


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
            *judgement_columns(candidate),
            round_number,
            None if candidate.rejected_by else round_number,
        ),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def update_confidence(store: Store, fact_id: int, candidate: Candidate) -> None:
    store.connection.execute(
        "UPDATE candidates SET confidence = ?, score = ? WHERE id = ?",
        (*judgement_columns(candidate)[:2], fact_id),
    )


def update_candidate(store: Store, fact_id: int, candidate: Candidate, round_number: int) -> None:
    """Also set its fate, which costs a rewrite of every index of the shelves."""
    store.connection.execute(
        """UPDATE candidates SET confidence = ?1, score = ?2, rejected_by = ?3,
            accepted_round = CASE WHEN ?3 IS NULL THEN coalesce(accepted_round, ?4) END
        WHERE id = ?5""",
        (*judgement_columns(candidate), round_number, fact_id),
    )


def write_grounds(store: Store, grounds: Iterable[tuple[int, Grounds]]) -> None:
    """Replace the scores and evidence of each fact. It is quickest in the order of the ids."""
    write, remaining = store.connection.executemany, iter(grounds)
    while batch := list(islice(remaining, _BATCH)):
        write(
            "UPDATE candidates SET scores = ?, weights = ?, aliases = ? WHERE id = ?",
            [(*grounds_columns(found), fact_id) for fact_id, found in batch],
        )
        write("DELETE FROM evidence WHERE fact = ?", [(fact_id,) for fact_id, _ in batch])
        write(
            INSERT_EVIDENCE,
            [
                (fact_id, rank, *passage_columns(passage))
                for fact_id, found in batch
                for rank, passage in enumerate(found.evidence)
            ],
        )


def judgement_columns(candidate: Candidate) -> tuple[float, float, str | None]:
    confidence, score = float(candidate.confidence), float(candidate.score)
    return round(confidence, _DIGITS), round(score, _DIGITS), candidate.rejected_by


def grounds_columns(grounds: Grounds) -> tuple[str | None, str | None, str | None]:
    return (
        to_json(dict(grounds.scores)) if grounds.scores else None,
        to_json(dict(grounds.weights)) if grounds.weights else None,
        to_json(grounds.aliases) if grounds.aliases else None,
    )


def passage_columns(passage: Evidence) -> Passage:
    return (
        passage.snippet,
        *(passage.subject_span or (None, None)),
        *(passage.object_span or (None, None)),
        passage.title,
        passage.url,
        passage.pattern,
    )


def write_task(store: Store, task: Ontology) -> None:
    """Store a run's ontology in place of an earlier run's. What other extractors declared stays."""
    write_meta(store, "ontology", merge(task, added_ontology(store)))


def extend_ontology(store: Store, ontology: Ontology) -> None:
    """Declare the classes and relations of an extractor that has no task."""
    write_meta(store, "ontology", merge(store.ontology(), ontology))
    write_meta(store, _ADDED, merge(added_ontology(store), ontology))


def added_ontology(store: Store) -> Ontology:
    """Return what the extractors that have no task have declared."""
    return Ontology.from_json(store.meta(_ADDED))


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
