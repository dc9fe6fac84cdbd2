"""Questions without SPARQL: the things of a class that have some values and lack others."""

import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from populator.errors import InputError, unknown_name
from populator.json_text import to_json
from populator.knowledge.browsing.listing import Listing, entries_of
from populator.knowledge.browsing.selection import glob_words
from populator.knowledge.store import ON_SHELF, Store
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.text.names import fold

Condition = tuple[str, str]
"""A relation and a value. An empty text stands for any."""

MAX_SECONDS = 10
MAX_CONDITIONS = 20
_FACTS_EACH = 12
_COMPARISON = re.compile(r"\s*([<>]=?|=)\s*(-?\d+(?:\.\d+)?)\s*")
_FACTS_OF = (
    "SELECT id FROM candidates AS own INDEXED BY candidates_by_subject WHERE fate = '' AND subject_key ="
)


class _Test(NamedTuple):
    """What an accepted fact must be like."""

    targets: list[str]
    on_object: str
    values: list[object]

    @property
    def sql(self) -> str:
        return f"target IN (SELECT value FROM json_each(?)) AND {self.on_object}"

    @property
    def parameters(self) -> list[object]:
        return [to_json(self.targets), *self.values]


def find(
    store: Store,
    class_name: str,
    name: str,
    having: Sequence[Condition],
    lacking: Sequence[Condition],
    limit: int,
) -> Listing:
    """List, thing by thing, the facts that meet `having`, or without it all their facts."""
    if limit < 1 or len(having) + len(lacking) > MAX_CONDITIONS:
        raise InputError(f"A question takes a limit of 1 or more, and at most {MAX_CONDITIONS} conditions.")
    store.hold_still()
    ontology, targets = store.ontology(), store.targets()
    wanted, unwanted = ([_test(ontology, targets, *one) for one in side] for side in (having, lacking))
    required = [*wanted, _Test(_family(ontology, targets, class_name), "1", [])]
    deadline = time.monotonic() + MAX_SECONDS
    store.connection.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
    try:
        things = list(islice(_things(store, name, required, unwanted), limit + 1))
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        raise InputError(
            f"The question took over {MAX_SECONDS} seconds. Put the rarest value first."
        ) from None
    store.connection.set_progress_handler(None, 0)
    shown = " OR ".join(f"({test.sql})" for test in wanted) or "1"
    query = (
        f"{_FACTS_OF} ? AND ({shown}) ORDER BY predicate != '{MEMBERSHIP}', standing DESC LIMIT {_FACTS_EACH}"
    )
    values = [value for test in wanted for value in test.parameters]
    ids = [
        row[0] for key in sorted(things[:limit]) for row in store.connection.execute(query, [key, *values])
    ]
    return Listing(entries_of(store, ids), len(things[:limit]), size=limit, is_partial=len(things) > limit)


def _things(store: Store, name: str, required: list[_Test], unwanted: list[_Test]) -> Iterator[str]:
    """Walk the shelves of the first test, and put the others to each subject."""
    first, *others = required
    words = _word_starts(name)
    clauses = [ON_SHELF, first.on_object, _has_words("subject_key", words)]
    for negation, tests in (("", others), ("NOT", unwanted)):
        clauses += [f"{negation} EXISTS ({_FACTS_OF} thing.subject_key AND {test.sql})" for test in tests]
    values = [*first.values, *words, *(value for test in (*others, *unwanted) for value in test.parameters)]
    query = f"""SELECT subject_key FROM candidates AS thing INDEXED BY shelves_by_subject
        WHERE {" AND ".join(clauses)}"""
    seen: set[str] = set()
    for shelf in store.tallies():
        if shelf.target in first.targets and not shelf.rejected_by:
            for (key,) in store.connection.execute(query, [*shelf.place, *values]):
                if key not in seen:
                    seen.add(key)
                    yield key


def _test(ontology: Ontology, targets: list[str], relation: str, value: str) -> _Test:
    """A value is a comparison such as "< 30", or words, which may also name a class of values."""
    relations = [target for target in targets if target not in ontology.classes]
    if relation and relation not in relations:
        raise InputError(unknown_name("relation", relation, relations))
    among, value = [relation] if relation else relations, str(value)
    if comparison := _COMPARISON.fullmatch(value):
        is_number = "object GLOB '*[0-9]' AND NOT object GLOB '*[^-0-9.]*'"
        return _Test(among, f"{is_number} AND CAST(object AS REAL) {comparison[1]} ?", [float(comparison[2])])
    words = _word_starts(value)
    has_words = _has_words("object_key", words)
    for known in ontology.classes.values():
        if fold(value) in map(fold, (known.name, *known.labels)):
            members = """SELECT subject_key FROM candidates
                WHERE target IN (SELECT value FROM json_each(?)) AND seed IN (0, 1) AND fate = ''"""
            family = to_json(ontology.descendants(known.name))
            return _Test(among, f"({has_words} OR +object_key IN ({members}))", [*words, family])
    return _Test(among, has_words, [*words])


def _family(ontology: Ontology, targets: list[str], class_name: str) -> list[str]:
    if class_name in ontology.classes:
        return ontology.descendants(class_name)
    classes = [target for target in targets if target not in ontology.relations]
    if class_name and class_name not in classes:
        raise InputError(unknown_name("class", class_name, classes))
    return [class_name] if class_name else targets


def _word_starts(text: str) -> list[str]:
    """Two patterns for each word. The loose one is quicker, and rules out most names."""
    return [pattern for word in glob_words(text) for pattern in (f"*{word}*", f"* {word}*")]


def _has_words(column: str, patterns: list[str]) -> str:
    return " AND ".join([f"{column} GLOB ? AND ' ' || {column} GLOB ?"] * (len(patterns) // 2)) or "1"
