"""Reading a knowledge base."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import orjson

from populator.json_text import to_json, with_tuples
from populator.knowledge.database import connect, describe_failure
from populator.knowledge.records import Evidence, Grounds, PatternRecord
from populator.knowledge.rows import Change, Fact, Round, RunRecord, Verdict
from populator.ontology.model import Ontology
from populator.search.engine import Query
from populator.text.names import fold

RANKING = "status, seed DESC, confidence DESC, score DESC, predicate, subject, object"
"""The order of every listing of facts."""
ON_SHELF = "target = ? AND seed = ? AND fate = ?"
"""Selects the candidates at a `Tally.place`."""


@dataclass(frozen=True)
class Tally:
    """How many candidates of one class or relation share a fate, and so a shelf."""

    target: str
    seed: bool
    rejected_by: str | None
    count: int

    @property
    def place(self) -> tuple[str, bool, str]:
        return self.target, self.seed, self.rejected_by or ""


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

    def hold_still(self) -> None:
        """Read the file as it stands now until the store is closed, whatever a run writes meanwhile."""
        if not self.connection.in_transaction:
            self.connection.execute("BEGIN")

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

    def by_ids(self, ids: Sequence[int]) -> list[Fact]:
        facts = self.select("id IN (SELECT value FROM json_each(?))", [to_json(ids)])
        return list(map({fact.id: fact for fact in facts}.__getitem__, ids))

    def find(self, name: str, other: str | None = None) -> list[Fact]:
        """Return the candidates that hold a name, or both names in either order, under any spelling."""
        names = to_json(self.spellings(name))
        if other is None:
            return list(self.select(holding(), [names]))
        forward, backward = (f"({_holds('subject', n)} AND {_holds('object', 3 - n)})" for n in (1, 2))
        return list(self.select(f"{forward} OR {backward}", [names, to_json(self.spellings(other))]))

    def stating(self, subject: str, predicate: str, value: str) -> Fact | None:
        """Return the best row for a fact, by preference one that is spelt the same."""
        condition = "subject_key = ? AND object_key = ? AND predicate = ?"
        facts = list(self.select(condition, (fold(subject), fold(value), predicate)))
        return min(facts, key=lambda fact: fact.triple != (subject, predicate, value), default=None)

    def spellings(self, name: str) -> list[str]:
        """Return the name's key, and the keys of the instances that have it as an alias."""
        key = fold(name)
        known = self.connection.execute(
            "SELECT subject_key, value FROM candidates, json_each(aliases) WHERE aliases IS NOT NULL"
        )
        return [key, *(owner for owner, alias in known if fold(alias) == key)]

    def grounds(self, fact: Fact, passages: int = -1) -> Grounds:
        row = self.connection.execute(
            "SELECT scores, weights FROM candidates WHERE id = ?", [fact.id]
        ).fetchone()
        scores, weights = (orjson.loads(text or "{}") for text in row or (None, None))
        return Grounds(scores, weights, self.evidence(fact, passages), fact.aliases)

    def best_passage(self, fact: Fact) -> Evidence | None:
        return next(iter(self.evidence(fact, 1)), None)

    def evidence(self, fact: Fact, limit: int = -1) -> tuple[Evidence, ...]:
        """Return the passages that support a fact, strongest first."""
        rows = self.connection.execute(
            """SELECT snippet, subject_start, subject_end, object_start, object_end, title, url, pattern
            FROM evidence WHERE fact = ? ORDER BY rank LIMIT ?""",
            [fact.id, limit],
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
                with_tuples(orjson.loads(examples)),
            )
            for predicate, text, support, precision, score, used, scores, examples in rows
        ]

    def tallies(self) -> list[Tally]:
        rows = self.connection.execute(
            "SELECT target, seed, nullif(fate, ''), size FROM shelves WHERE size ORDER BY 1, 4 DESC, 2, 3"
        )
        return [Tally(target, bool(seed), rejected_by, count) for target, seed, rejected_by, count in rows]

    def targets(self) -> list[str]:
        """Return the classes and relations: those declared, then any others that have facts."""
        ontology = self.ontology()
        written = (tally.target for tally in self.tallies())
        return list(dict.fromkeys([*ontology.targets, *written]))

    def switched_off(self) -> dict[str, list[str]]:
        """Return the patterns that the user has switched off, for each class or relation that has any."""
        patterns: dict[str, list[str]] = {}
        for target, pattern in self.connection.execute("SELECT * FROM switched_off ORDER BY 1, 2"):
            patterns.setdefault(target, []).append(pattern)
        return patterns

    def rounds(self) -> list[Round]:
        rows = self.connection.execute("SELECT number, requests, accepted FROM rounds ORDER BY number")
        return list(map(Round._make, rows))

    def request_log(self) -> list[list[Query]]:
        """Return what each round asked, in order."""
        rows = self.connection.execute("SELECT queries FROM rounds ORDER BY number")
        return [list(map(Query._make, with_tuples(orjson.loads(queries)))) for (queries,) in rows]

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
        """Return the task with what other extractors have declared; an empty one if there is neither."""
        return Ontology.from_json(self.meta("ontology"))

    def meta(self, key: str) -> Any:
        row = self.connection.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
        return orjson.loads(row[0]) if row else None


def holding(limit: int = -1) -> str:
    """Return an SQL condition for the rows that hold a name whose key is in the JSON list `?1`."""
    there = """{0}.target = shelf.target AND {0}.seed = shelf.seed AND {0}.fate = shelf.fate
        AND {0}.object_key = name.value"""
    # A class's name is the object of all its members. One look at a shelf saves reading them.
    return f"""id IN (
        SELECT id FROM candidates WHERE {_holds("subject", 1)}
        UNION ALL SELECT pair.id FROM shelves AS shelf CROSS JOIN json_each(?1) AS name
        CROSS JOIN candidates AS pair INDEXED BY shelves_by_object WHERE {there.format("pair")}
        AND (SELECT predicate FROM candidates AS one WHERE {there.format("one")} LIMIT 1) != 'type'
        LIMIT {limit:d}
    )"""


def _holds(side: str, parameter: int) -> str:
    return f"{side}_key IN (SELECT value FROM json_each(?{parameter}))"


def _span(start: int | None, end: int | None) -> tuple[int, int] | None:
    return None if start is None or end is None else (start, end)
