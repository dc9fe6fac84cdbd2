"""Reading a knowledge base."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import orjson

from populator.knowledge.database import connect, describe_failure
from populator.knowledge.records import Evidence, Grounds, PatternRecord
from populator.knowledge.rows import Change, Fact, Round, RunRecord, Verdict
from populator.ontology.model import Ontology, OntologyClass, Relation
from populator.search.engine import Query
from populator.text.names import fold

RANKING = "status, seed DESC, confidence DESC, score DESC, predicate, subject, object"
"""The order of every listing of facts."""


@dataclass(frozen=True)
class Tally:
    """How many candidates of one class or relation share a fate."""

    target: str
    seed: bool
    rejected_by: str | None
    count: int


class Store:
    """An open knowledge base. Use it in a `with` block, from one thread."""

    def __init__(self, path: str | PathLike[str], *, create: bool = False) -> None:
        self.path = Path(path)
        self.connection = connect(self.path, create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.connection.close()
        if isinstance(error, sqlite3.DatabaseError):
            raise describe_failure(self.path, error) from error

    def facts(self, *, all: bool = False) -> Iterator[Fact]:
        """Stream the accepted facts, seeds first and then by confidence; with `all`, the rest follow."""
        return self.select("1" if all else "status = 'accepted'")

    def select(self, condition: str, values: Sequence[object] = (), limit: int = -1) -> Iterator[Fact]:
        """Stream the rows of the `facts` view that meet an SQL condition, ranked."""
        columns = ", ".join(Fact._fields)
        rows = self.connection.execute(
            f"SELECT {columns} FROM facts WHERE {condition} ORDER BY {RANKING} LIMIT {limit:d}",
            values,
        )
        for row in rows:
            aliases = tuple(orjson.loads(row[13])) if row[13] else ()
            yield Fact._make((*row[:6], bool(row[6]), *row[7:13], aliases))

    def find(self, name: str, other: str | None = None) -> list[Fact]:
        """Return the candidates that hold a name, or both names in either order, under any spelling."""
        names = self._spellings(name)
        if other is None:
            as_object = f"predicate != 'type' AND {_holds('object', 1)}"
            return list(self.select(f"{_holds('subject', 1)} OR {as_object}", [names]))
        forward, backward = (f"({_holds('subject', n)} AND {_holds('object', 3 - n)})" for n in (1, 2))
        return list(self.select(f"{forward} OR {backward}", [names, self._spellings(other)]))

    def _spellings(self, name: str) -> str:
        """Return, as JSON, the name's key and the keys of the instances that have it as an alias."""
        key = fold(name)
        known = self.connection.execute(
            "SELECT subject_key, value FROM candidates, json_each(aliases) WHERE aliases IS NOT NULL"
        )
        return orjson.dumps([key, *(owner for owner, alias in known if fold(alias) == key)]).decode()

    def grounds(self, fact: Fact) -> Grounds:
        row = self.connection.execute(
            "SELECT scores, weights FROM candidates WHERE id = ?", [fact.id]
        ).fetchone()
        scores, weights = (orjson.loads(text or "{}") for text in row or (None, None))
        return Grounds(scores, weights, self.evidence(fact), fact.aliases)

    def evidence(self, fact: Fact) -> tuple[Evidence, ...]:
        """Return the passages that support a fact, strongest first."""
        rows = self.connection.execute(
            """SELECT snippet, subject_start, subject_end, object_start, object_end, title, url, pattern
            FROM evidence WHERE fact = ? ORDER BY rank""",
            [fact.id],
        )
        return tuple(Evidence(row[0], _span(*row[1:3]), _span(*row[3:5]), *row[5:]) for row in rows)

    def patterns(self) -> list[PatternRecord]:
        """Return the patterns of each class and relation, those in use first and then by score."""
        rows = self.connection.execute(
            """SELECT predicate, text, support, precision, score, used, scores, examples
            FROM patterns ORDER BY predicate, used DESC, score DESC, text"""
        )
        return [
            PatternRecord(
                predicate,
                text,
                support,
                precision,
                score,
                bool(used),
                orjson.loads(scores),
                _frozen(orjson.loads(examples)),
            )
            for predicate, text, support, precision, score, used, scores, examples in rows
        ]

    def tallies(self) -> list[Tally]:
        rows = self.connection.execute(
            """SELECT CASE predicate WHEN 'type' THEN object ELSE predicate END, seed, rejected_by, count(*)
            FROM facts GROUP BY 1, 2, 3 ORDER BY 1, 4 DESC"""
        )
        return [Tally(target, bool(seed), rejected_by, count) for target, seed, rejected_by, count in rows]

    def rounds(self) -> list[Round]:
        rows = self.connection.execute("SELECT number, requests, accepted FROM rounds ORDER BY number")
        return list(map(Round._make, rows))

    def request_log(self) -> list[list[Query]]:
        """Return what each round asked, in order."""
        rows = self.connection.execute("SELECT queries FROM rounds ORDER BY number")
        return [list(map(Query._make, _frozen(orjson.loads(queries)))) for (queries,) in rows]

    def history(self, fact: Fact | None = None) -> list[Change]:
        """Return the acceptances and withdrawals in order: all of them, or those of one fact."""
        condition, values = ("(subject, predicate, object) = (?, ?, ?)", fact[1:4]) if fact else ("1", ())
        rows = self.connection.execute(f"SELECT * FROM history WHERE {condition} ORDER BY rowid", values)
        return [Change._make((*row[:4], bool(row[4]), row[5])) for row in rows]

    def verdicts(self) -> list[Verdict]:
        """Return the verdicts, oldest first."""
        return [
            Verdict._make((*row[:3], bool(row[3]), row[4], None if row[5] is None else bool(row[5]), row[6]))
            for row in self.connection.execute("SELECT * FROM verdicts ORDER BY rowid")
        ]

    def run(self) -> RunRecord | None:
        """Return None if no population run has written here."""
        stored = self.meta("run")
        return RunRecord(**stored) if stored else None

    def ontology(self) -> Ontology:
        """Return the task as the user gave it; an empty one if there was none."""
        stored = self.meta("ontology") or {"classes": {}, "relations": {}}
        for part, kind in (("classes", OntologyClass), ("relations", Relation)):
            stored[part] = {
                name: kind(**{key: _frozen(value) for key, value in fields.items()})
                for name, fields in stored[part].items()
            }
        return Ontology(**stored)

    def meta(self, key: str) -> Any:
        row = self.connection.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
        return orjson.loads(row[0]) if row else None


def _holds(side: str, parameter: int) -> str:
    return f"{side}_key IN (SELECT value FROM json_each(?{parameter}))"


def _span(start: int | None, end: int | None) -> tuple[int, int] | None:
    return None if start is None or end is None else (start, end)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
