"""Writing a population run, round by round."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from populator.errors import KnowledgeBaseError
from populator.json_text import to_json
from populator.knowledge.database import transaction
from populator.knowledge.records import Candidate, Grounds
from populator.knowledge.rows import SEARCH, RunRecord, Triple
from populator.knowledge.store import Store
from populator.knowledge.verdicts import apply_verdicts
from populator.knowledge.writing import (
    insert_candidate,
    update_candidate,
    update_confidence,
    write_grounds,
    write_meta,
    write_task,
)
from populator.ontology.model import Ontology
from populator.search.engine import Query
from populator.text.names import fold, identity

_NOTABLE_CHANGE = 0.1
"""Between rounds, a confidence that moves less than this is not worth a write."""


class _Row(NamedTuple):
    id: int
    rejected_by: str | None
    confidence: float


class Journal:
    """Keeps the stored candidates in step with a method's, writing only what has changed."""

    def __init__(self, store: Store, ontology: Ontology, run: RunRecord, *, afresh: bool) -> None:
        """Take over the knowledge base: any other run that is writing to it stops at its next commit."""
        self._store = store
        self._execute = store.connection.execute
        self._ontology = ontology
        self._writer = run.writer
        self._seeds = {ontology.fact_key(*seed): seed for seed in ontology.seeds()}
        self._seed_triples = set(self._seeds.values())
        self._seed_names = {fold(name) for seed in self._seed_triples for name in seed}
        with transaction(store.connection):
            if afresh:
                self._start_afresh()
            write_meta(store, "run", run)
            write_task(store, ontology)
            rows = self._execute(
                """SELECT subject, predicate, object, id, rejected_by, confidence
                FROM candidates WHERE source = ? ORDER BY id""",
                [SEARCH],
            )
            self._rows: dict[Triple, _Row] = {row[:3]: _Row._make(row[3:]) for row in rows}

    @property
    def accepted(self) -> int:
        """How many facts the method accepts, seeds apart."""
        return sum(row.rejected_by is None for row in self._rows.values()) - len(self._seeds)

    @contextmanager
    def commit(self, run: RunRecord) -> Iterator[None]:
        """Make what is written in the block, and the run's new state, last: all or nothing."""
        with transaction(self._store.connection):
            stored = self._store.run()
            if stored is None or stored.writer != self._writer:
                raise KnowledgeBaseError(
                    f"another run has taken over {self._store.path}. Give each run its own file with --out."
                )
            yield
            write_meta(self._store, "run", run)
            apply_verdicts(self._store)

    def log_round(self, number: int, queries: Sequence[Query], requests: int) -> None:
        self._execute(
            "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?, ?)",
            (number, requests, self.accepted, to_json(queries)),
        )

    def amend_round(self, number: int, queries: Sequence[Query]) -> None:
        """Record that a repeated round asked more than it did the first time."""
        self._execute("UPDATE rounds SET queries = ? WHERE number = ?", (to_json(queries), number))

    def write_candidates(
        self,
        number: int,
        candidates: Iterable[Candidate],
        grounds: Callable[[Candidate], Grounds],
        *,
        in_full: bool,
    ) -> list[Candidate]:
        """Store the candidates as they stand after a round, and return those newly accepted."""
        gained = []
        unreported = dict.fromkeys(self._rows)
        to_explain: dict[int, tuple[Candidate, Candidate]] = {}
        # The method and SQLite each run faster when they do not take turns with every row.
        for reported in list(candidates):
            candidate = self._as_seed(reported) or reported
            triple = candidate.triple
            before = self._rows.get(triple)
            unreported.pop(triple, None)
            if before and not in_full and not _has_changed(before, candidate):
                continue
            fact_id = self._write(candidate, before, number)
            was_accepted = before is not None and before.rejected_by is None
            is_accepted = candidate.rejected_by is None
            if is_accepted != was_accepted:
                self._log_change(number, triple, is_accepted, candidate.confidence)
            if is_accepted and not was_accepted:
                gained.append(candidate)
            if in_full or (is_accepted and not was_accepted):
                to_explain[fact_id] = candidate, reported
        write_grounds(
            self._store,
            (
                (fact_id, _turned_to(stored, reported, grounds(reported)))
                for fact_id, (stored, reported) in sorted(to_explain.items())
            ),
        )
        for triple in unreported:
            if triple not in self._seed_triples:
                self._delete(triple, number)
        return gained

    def _start_afresh(self) -> None:
        """Remove an earlier run. Verdicts, and the facts of other extractors, stay."""
        for table in ("candidates", "patterns"):
            self._execute(f"DELETE FROM {table} WHERE source = ?", [SEARCH])
        for table in ("rounds", "history"):
            self._execute(f"DELETE FROM {table}")
        self._execute("DELETE FROM meta WHERE key = 'samples'")  # they were drawn from the earlier facts
        for seed in self._seeds.values():
            insert_candidate(self._store, SEARCH, Candidate(*seed, 1.0, 0.0), seed=True, round_number=0)
        write_task(self._store, self._ontology)
        apply_verdicts(self._store)

    def _as_seed(self, candidate: Candidate) -> Candidate | None:
        """Return a seed as the user gave it, whatever the method makes of it."""
        if fold(candidate.subject) not in self._seed_names:
            return None
        seed = self._seeds.get(self._ontology.fact_key(*candidate.triple))
        return Candidate(*seed, 1.0, candidate.score) if seed else None

    def _write(self, candidate: Candidate, before: _Row | None, number: int) -> int:
        fact_id = (
            before.id if before else insert_candidate(self._store, SEARCH, candidate, round_number=number)
        )
        if before and before.rejected_by == candidate.rejected_by:
            update_confidence(self._store, fact_id, candidate)
        elif before:
            update_candidate(self._store, fact_id, candidate, number)
        self._rows[candidate.triple] = _Row(fact_id, candidate.rejected_by, candidate.confidence)
        return fact_id

    def _delete(self, triple: Triple, number: int) -> None:
        row = self._rows.pop(triple)
        self._execute("DELETE FROM candidates WHERE id = ?", [row.id])
        if row.rejected_by is None:
            self._log_change(number, triple, False, 0.0)

    def _log_change(self, number: int, triple: Triple, accepted: bool, confidence: float) -> None:
        self._execute(
            "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?)", (number, *triple, accepted, float(confidence))
        )


def _has_changed(row: _Row, candidate: Candidate) -> bool:
    return (
        row.rejected_by != candidate.rejected_by
        or abs(row.confidence - candidate.confidence) > _NOTABLE_CHANGE
    )


def _turned_to(stored: Candidate, reported: Candidate, grounds: Grounds) -> Grounds:
    """A method may report a symmetric seed in the other order than the user's."""
    if stored is reported or identity(stored.subject) == identity(reported.subject):
        return grounds
    evidence = (
        replace(passage, subject_span=passage.object_span, object_span=passage.subject_span)
        for passage in grounds.evidence
    )
    return replace(grounds, evidence=tuple(evidence))
