"""The user's names in place of the extractors'.

An extractor's rows are never changed, so a run can go on writing them and a renaming can be taken back. The
rows that come to state one fact are superseded by a new row that joins them.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import orjson

from populator.json_text import to_json
from populator.knowledge.rows import JUDGED_ONLY, RENAMED, Triple
from populator.knowledge.store import Store, holding
from populator.knowledge.writing import INSERT_EVIDENCE
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.text.names import fold


class _Row(NamedTuple):
    id: int
    subject: str
    predicate: str
    object: str
    source: str
    seed: bool
    verdict: bool | None
    fate: str
    standing: float
    aliases: str | None


class Names:
    """What each name has become, after every renaming in turn."""

    def __init__(self, store: Store, ontology: Ontology) -> None:
        self._ontology = ontology
        self._steps: dict[str, list[tuple[int, str, str]]] = {}
        for number, name, new_name, kind in store.connection.execute("SELECT * FROM renamings ORDER BY id"):
            self._steps.setdefault(fold(name), []).append((number, new_name, kind))
        self.keys = list(self._steps)
        """Of the names that were changed."""

    def of_fact(self, subject: str, predicate: str, value: str) -> Triple:
        if predicate == MEMBERSHIP:
            return self._of(subject, value), predicate, value
        domain, range_ = self._ontology.sides(predicate)
        return self._of(subject, domain), predicate, self._of(value, range_)

    def _of(self, name: str, used_as: str, after: int = 0) -> str:
        for number, new_name, kind in self._steps.get(fold(name), ()):
            if number > after and self._covers(kind, used_as):
                return self._of(new_name, used_as, number)
        return name

    def _covers(self, kind: str, used_as: str) -> bool:
        ontology = self._ontology
        if kind in ontology.classes and used_as in ontology.classes:
            return kind in ontology.ancestors(used_as) or used_as in ontology.ancestors(kind)
        return kind in ("", used_as)


def lift_renamings(store: Store) -> None:
    """Leave the rows as the extractors wrote them."""
    store.connection.execute(f"DELETE FROM candidates WHERE source = '{RENAMED}'")
    store.connection.execute("UPDATE candidates SET superseded = 0 WHERE superseded")


def apply_renamings(store: Store, ontology: Ontology) -> None:
    names = Names(store, ontology)
    groups: dict[Triple, tuple[Triple, dict[int, _Row]]] = {}
    for row in _rows(store, holding(), names.keys):
        renamed = names.of_fact(*row[1:4])
        if renamed != row[1:4] and not row.seed:
            groups.setdefault(_key(ontology, *renamed), (renamed, {}))[1][row.id] = row
    moved = {number for _, rows in groups.values() for number in rows}
    subjects = {name for key in groups for name in (key[0], key[2])[: 1 + ontology.is_symmetric(key[1])]}
    for row in _rows(store, "subject_key IN (SELECT value FROM json_each(?1))", subjects):
        if row.id not in moved and (group := groups.get(_key(ontology, *row[1:4]))):
            group[1][row.id] = row
    for fact, rows in groups.values():
        store.connection.executemany("UPDATE candidates SET superseded = 1 WHERE id = ?", zip(rows))
        relation = ontology.relations.get(fact[1])
        # "USA borders United States" says nothing once the two are one.
        if not (relation and relation.domain == relation.range and fact[0] == fact[2]):
            _join(store, names, fact, sorted(rows.values(), key=_merit, reverse=True), moved)


def _join(store: Store, names: Names, fact: Triple, rows: list[_Row], moved: set[int]) -> None:
    """The best row gives the judgement, unless the user has judged the fact under its new names."""
    best = next((row for row in rows if row.source != JUDGED_ONLY), rows[0])
    if best.seed:
        fact = best[1:4]
    judged = (row.verdict for row in rows if row.id not in moved and row.verdict is not None)
    spellings = chain.from_iterable([row.subject, *orjson.loads(row.aliases or "[]")] for row in rows)
    aliases = [name for name in dict.fromkeys(spellings) if name != fact[0] and fact[1] == MEMBERSHIP]
    kept = "seed, confidence, score, rejected_by, round, accepted_round, scores, weights"
    joined = store.connection.execute(
        f"""INSERT INTO candidates
        (source, subject, predicate, object, subject_key, object_key, verdict, aliases, {kept})
        SELECT ?, ?, ?, ?, ?, ?, ?, ?, {kept} FROM candidates WHERE id = ?""",
        (
            *(RENAMED, *fact, fold(fact[0]), fold(fact[2]), next(judged, rows[0].verdict)),
            *(to_json(aliases) if aliases else None, best.id),
        ),
    ).lastrowid
    passages: dict[str, tuple[object, ...]] = {}
    for row in rows:
        is_turned = fold(fact[0]) not in (fold(row.subject), fold(names.of_fact(*row[1:4])[0]))
        spans = ["subject_start, subject_end", "object_start, object_end"][:: -1 if is_turned else 1]
        for passage in store.connection.execute(
            f"""SELECT snippet, {", ".join(spans)}, title, url, pattern FROM evidence
            WHERE fact = ? ORDER BY rank""",
            [row.id],
        ):
            passages.setdefault(passage[0], passage)
    store.connection.executemany(
        INSERT_EVIDENCE,
        [(joined, rank, *passage) for rank, passage in enumerate(passages.values())],
    )


def _rows(store: Store, condition: str, keys: Iterable[str]) -> list[_Row]:
    query = f"SELECT {', '.join(_Row._fields)} FROM candidates WHERE {condition} ORDER BY id"
    return list(map(_Row._make, store.connection.execute(query, [to_json(list(keys))])))


def _merit(row: _Row) -> tuple[bool, bool, float]:
    return row.seed, not row.fate, row.standing


def _key(ontology: Ontology, subject: str, predicate: str, value: str) -> Triple:
    return ontology.fact_key(fold(subject), predicate, value if predicate == MEMBERSHIP else fold(value))
