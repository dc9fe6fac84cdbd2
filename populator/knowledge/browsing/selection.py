"""One page of the facts, filtered and sorted."""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from populator.errors import InputError, check_known
from populator.json_text import to_json
from populator.knowledge.browsing.listing import Listing, entries_of
from populator.knowledge.store import ON_SHELF, Store, Tally, holding
from populator.text.names import fold

STATUSES = ("accepted", "rejected", "judged", "all")
MAX_MATCHES = 5000
"""How many facts a search or a pattern may select."""
_MAX_WORDS = 8
_MAX_POSITION = 2**31
# Each order as the columns of an index, and as values that Python sorts the same way.
_ORDERS = {
    "confidence": ("-standing, id", "standing DESC, id", "standing, id DESC"),
    "subject": (
        "subject_key, object_key, id",
        "subject_key, object_key, id",
        "subject_key DESC, object_key DESC, id DESC",
    ),
    "object": ("object_key, id", "object_key, id", "object_key DESC, id DESC"),
}
SORTS = (*_ORDERS, *(f"-{name}" for name in _ORDERS))


@dataclass(frozen=True)
class Selection:
    """Which facts to list. An empty text selects all."""

    target: str = ""
    status: str = "accepted"
    rejected_by: str = ""
    search: str = ""
    pattern: str = ""
    anywhere: bool = True
    """Whether to search inside names, which reads them all, or only at their start."""

    def covers(self, shelf: Tally) -> bool:
        if self.target not in ("", shelf.target):
            return False
        if self.rejected_by:
            return shelf.rejected_by == self.rejected_by
        return self.status != ("accepted" if shelf.rejected_by else "rejected")


def browse(store: Store, selection: Selection, sort: str, page: int, size: int) -> Listing:
    check_known("status", selection.status, STATUSES)
    check_known("order", sort, SORTS)
    if min(page, size) < 1 or page * size > _MAX_POSITION:
        raise InputError(f"There is no page {page:,} of {size:,} facts.")
    store.hold_still()
    if selection.target:
        check_known("class or relation", selection.target, store.targets())
    shelves = list(filter(selection.covers, store.tallies()))
    is_reversed = sort.startswith("-")
    key, *directions = _ORDERS[sort.removeprefix("-")]
    query = f"SELECT {key} FROM candidates WHERE {{}} ORDER BY {directions[is_reversed]}"
    execute = store.connection.execute
    if selection.search.strip() or selection.pattern or selection.status == "judged":
        matches = _matches(store, selection, shelves)
        total, is_partial = len(matches), len(matches) >= MAX_MATCHES
        runs = [execute(query.format("id IN (SELECT value FROM json_each(?))"), [to_json(matches)])]
    else:
        total, is_partial = sum(shelf.count for shelf in shelves), False
        runs = [execute(query.format(ON_SHELF), shelf.place) for shelf in shelves]
    start = min((page - 1) * size, total)
    rows = islice(heapq.merge(*runs, reverse=is_reversed), start, start + size) if start < total else ()
    return Listing(entries_of(store, [row[-1] for row in rows]), total, page, size, is_partial)


def _matches(store: Store, selection: Selection, shelves: list[Tally]) -> list[int]:
    found: dict[int, None] = {}
    for number in _matching(store, selection, shelves):
        found[number] = None
        if len(found) == MAX_MATCHES:
            break
    return list(found)


def _matching(store: Store, selection: Selection, shelves: list[Tally]) -> Iterator[int]:
    """Start from the narrowest index that the selection allows. Whole names come before parts of names."""
    execute = store.connection.execute
    words = glob_words(selection.search)
    has_words = " AND ".join(["(subject_key GLOB ? OR object_key GLOB ?)"] * len(words)) or "1"
    twice = [f"*{word}*" for word in words for _ in range(2)]
    places = {shelf.place for shelf in shelves}

    def on_the_shelves(tables: str, condition: str, *values: str) -> Iterator[int]:
        rows = execute(f"SELECT id, target, seed, fate FROM {tables} WHERE {condition}", values)
        return (row[0] for row in rows if row[1:] in places)

    judged = "verdict IS NOT NULL" if selection.status == "judged" else "1"
    if selection.pattern:
        condition = f"pattern != '' AND pattern = ? AND {judged} AND {has_words}"
        yield from on_the_shelves(
            "evidence CROSS JOIN candidates ON id = fact", condition, selection.pattern, *twice
        )
    elif selection.status == "judged":
        yield from on_the_shelves("candidates", f"{judged} AND {has_words}", *twice)
    else:
        keys = store.spellings(selection.search)
        yield from on_the_shelves("candidates", holding(MAX_MATCHES), to_json(keys))
        if selection.anywhere:
            yield from _with_words_anywhere(store, selection.target, shelves, has_words, twice)
        else:
            yield from _starting_with(store, keys[0], shelves)


def _with_words_anywhere(
    store: Store, target: str, shelves: list[Tally], has_words: str, patterns: list[str]
) -> Iterator[int]:
    """One pass over the index is a third quicker than a pass over each shelf."""
    of_target = "target = ?" if target else "'' = ?"
    rows = store.connection.execute(
        f"""SELECT id FROM candidates INDEXED BY shelves_by_subject
        WHERE {of_target} AND {has_words} AND fate IN (SELECT value FROM json_each(?))""",
        (target, *patterns, to_json([shelf.place[2] for shelf in shelves])),
    )
    return (number for (number,) in rows)


def _starting_with(store: Store, key: str, shelves: list[Tally]) -> Iterator[int]:
    for side, shelf in product(("subject", "object"), shelves):
        rows = store.connection.execute(
            f"""SELECT id FROM candidates INDEXED BY shelves_by_{side}
            WHERE {ON_SHELF} AND {side}_key BETWEEN ? AND ?""",
            (*shelf.place, key, f"{key}\U0010ffff"),
        )
        yield from (number for (number,) in rows)


def glob_words(text: str) -> list[str]:
    """Return the words of a search as they stand in folded names, escaped for GLOB."""
    return [
        re.sub(r"[*?[]", r"[\g<0>]", word)
        for word in fold(text[:200].replace("\0", " ")).split()[:_MAX_WORDS]
    ]
