"""Adding the facts of an extractor that has no task or rounds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from os import PathLike
from typing import NamedTuple

from populator.collector import collecting_rarely
from populator.json_text import to_json
from populator.knowledge.database import indexing_afterwards, transaction
from populator.knowledge.records import Stated
from populator.knowledge.rows import Fact, Triple
from populator.knowledge.store import Store
from populator.knowledge.verdicts import apply_verdicts
from populator.knowledge.writing import (
    INSERT_EVIDENCE,
    Passage,
    extend_ontology,
    grounds_columns,
    judgement_columns,
    passage_columns,
)
from populator.ontology.model import Ontology
from populator.text.names import fold

Facts = Iterable[Stated]

_BATCH = 20_000


class Added(NamedTuple):
    """What was not there before."""

    facts: int
    passages: int


@dataclass(slots=True)
class _Stored:
    id: int
    standing: tuple[bool, float]
    """Whether it is accepted, and its confidence."""
    passages: list[Passage]


def add_to(path: str | PathLike[str], source: str, ontology: Ontology, facts: Facts) -> Added:
    """Create or extend a knowledge base, all or nothing.

    `ontology` declares the classes and relations that the facts use; its seeds are not stored as facts.
    A fact that `source` has stated before gains any new evidence, and keeps its better judgement.
    """
    facts = _read_ahead(facts)
    with Store(path, create=True) as store, indexing_afterwards(store.connection):
        extend_ontology(store, ontology)
        return add_facts(store, source, facts)


@collecting_rarely()
def add_facts(store: Store, source: str, facts: Facts) -> Added:
    """As `add_to`, for an open knowledge base and without an ontology."""
    remaining, new_facts, new_passages = _read_ahead(facts), 0, 0
    with transaction(store.connection):
        while batch := list(islice(remaining, _BATCH)):
            added = _add_batch(store, source, batch)
            new_facts += added.facts
            new_passages += added.passages
        apply_verdicts(store)
    return Added(new_facts, new_passages)


def restate(store: Store, source: str, earlier: Sequence[Fact], facts: Facts) -> bool:
    """Put `facts` in the place of `earlier` ones. Return False, and write nothing, if they are the same."""
    facts = list(facts)
    stored = {(fact[1:4], passage) for fact in earlier for passage in store.evidence(fact) or [None]}
    offered = {
        (candidate.triple, passage) for candidate, grounds in facts for passage in grounds.evidence or [None]
    }
    if stored == offered:
        return False
    with transaction(store.connection):
        store.connection.executemany("DELETE FROM candidates WHERE id = ?", [[fact.id] for fact in earlier])
        add_facts(store, source, facts)
    return True


def _read_ahead(facts: Facts) -> Iterator[Stated]:
    """Let the extractor make its first batch before the file is locked, since edits wait for the lock."""
    remaining = iter(facts)
    return chain(list(islice(remaining, _BATCH)), remaining)


def _add_batch(store: Store, source: str, batch: list[Stated]) -> Added:
    connection = store.connection
    stored = _stored_before(store, source, {candidate.triple for candidate, _ in batch})
    new_ids = count(connection.execute("SELECT coalesce(max(id), 0) + 1 FROM candidates").fetchone()[0])
    seen = {(fact.id, passage) for fact in stored.values() for passage in fact.passages}
    inserts, updates, evidence = [], [], []
    for candidate, grounds in batch:
        triple, judgement = candidate.triple, judgement_columns(candidate)
        standing = candidate.rejected_by is None, judgement[0]
        fact = stored.get(triple)
        if fact is None:
            fact = stored[triple] = _Stored(next(new_ids), standing, [])
            keys = fold(candidate.subject), fold(candidate.object)
            inserts.append((fact.id, source, *triple, *keys, *judgement, *grounds_columns(grounds)))
        elif standing > fact.standing:
            fact.standing = standing
            updates.append((*judgement, *grounds_columns(grounds), fact.id))
        for passage in map(passage_columns, grounds.evidence):
            if (fact.id, passage) not in seen:
                seen.add((fact.id, passage))
                evidence.append((fact.id, len(fact.passages), *passage))
                fact.passages.append(passage)
    judged = "confidence, score, rejected_by, scores, weights, aliases"
    connection.executemany(
        f"""INSERT INTO candidates (id, source, subject, predicate, object, subject_key, object_key, {judged})
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        inserts,
    )
    connection.executemany(f"UPDATE candidates SET ({judged}) = (?, ?, ?, ?, ?, ?) WHERE id = ?", updates)
    connection.executemany(INSERT_EVIDENCE, evidence)
    return Added(len(inserts), len(evidence))


def _stored_before(store: Store, source: str, triples: set[Triple]) -> dict[Triple, _Stored]:
    rows = store.connection.execute(
        """SELECT subject, predicate, object, id, rejected_by IS NULL, confidence FROM candidates
        WHERE subject_key IN (SELECT value FROM json_each(?)) AND source = ?""",
        (to_json([fold(subject) for subject, _, _ in triples]), source),
    )
    stored = {row[:3]: _Stored(row[3], row[4:], []) for row in rows if row[:3] in triples}
    passages = {fact.id: fact.passages for fact in stored.values()}
    for row in store.connection.execute(
        """SELECT fact, snippet, subject_start, subject_end, object_start, object_end, title, url, pattern
        FROM evidence WHERE fact IN (SELECT value FROM json_each(?))""",
        [to_json(list(passages))],
    ):
        passages[row[0]].append(row[1:])
    return stored
