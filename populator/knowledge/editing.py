"""A curator's changes, one at a time. Each is logged with what undoes it, so undo outlasts a restart."""

from typing import Any

import orjson

from populator.errors import InputError, check_known
from populator.json_text import to_json
from populator.knowledge.database import transaction
from populator.knowledge.rows import SEARCH, Fact, Triple, Verdict, statement
from populator.knowledge.store import Store
from populator.knowledge.verdicts import add_verdicts, apply_verdicts, remove_verdicts, verdicts_behind
from populator.ontology.model import Ontology
from populator.text.names import fold

MAX_NAME_LENGTH = 1000


def judge_fact(store: Store, fact: Triple, correct: bool | None, note: str = "") -> str:
    """Give a verdict, or with None take it back. Each edit returns a sentence that says what it did."""
    with transaction(store.connection):
        earlier = verdicts_behind(store, fact)
        if correct is None:
            if not earlier:
                raise InputError(f"There is no verdict on {statement(fact)}.")
            remove_verdicts(store, [verdict[:3] for verdict in earlier])
        else:
            kept = next((verdict.note for verdict in earlier if verdict.correct == correct), "")
            add_verdicts(store, [Verdict(*fact, correct, note or kept)])
        done = {True: "Accepted", False: "Rejected", None: "Took back the verdict on"}[correct]
        return _log(store, f"{done} {statement(fact)}", fact=fact, verdicts=earlier)


def rename(
    store: Store, name: str, new_name: str, class_name: str | None, *, must_exist: bool = False
) -> str:
    """Give a thing another name, in one class or everywhere. If that name is in use, the two merge."""
    new_name = " ".join(new_name.split())
    if not 0 < len(new_name) <= MAX_NAME_LENGTH:
        raise InputError(f"A name needs from 1 to {MAX_NAME_LENGTH:,} characters.")
    with transaction(store.connection):
        ontology = store.ontology()
        old, new = (_spellings(store, ontology, one, class_name) for one in (name, new_name))
        for one, uses in ((name, old), (new_name, new))[: 1 + must_exist]:
            if not uses:
                raise InputError(f"No fact holds '{one}'" + (f" as a {class_name}." if class_name else "."))
        if any(fact.seed for fact, _ in old):
            raise InputError(f"'{name}' is a seed. Change it in the task, or merge the other name into it.")
        if any(fact.object.startswith(f"{fact.subject} / ") for fact, _ in old):
            raise InputError(f"'{name}' cannot be renamed: a recipe and its parts are tied by their names.")
        is_merge = bool(new) and fold(name) != fold(new_name)
        if is_merge:
            new_name = new[0][1]
        number = store.connection.execute(
            "INSERT INTO renamings VALUES (NULL, ?, ?, ?)", (name, new_name, class_name or "")
        ).lastrowid
        apply_verdicts(store)
        summary = f"Merged {name} into {new_name}" if is_merge else f"Renamed {name} to {new_name}"
        return _log(store, summary, renaming=number)


def switch_pattern(store: Store, target: str, pattern: str, on: bool) -> str:
    if not can_be_switched(pattern):
        raise InputError("Lists are no pattern to switch off. A run ignores them with --set without=lists.")
    with transaction(store.connection):
        off = store.switched_off().get(target, [])
        rows = store.connection.execute(
            """SELECT text FROM patterns WHERE predicate = ?1 AND source = ?2
            UNION SELECT pattern FROM evidence CROSS JOIN candidates ON id = fact
            WHERE pattern != '' AND pattern = ?3 AND target = ?1 AND source = ?2""",
            (target, SEARCH, pattern),
        )
        known = {*off, *(text for (text,) in rows)}
        check_known(f"pattern of {target}", pattern, known)
        _switch(store, target, pattern, on)
        summary = f"Switched {'on' if on else 'off'} {pattern} for {target}"
        return _log(store, summary, pattern=(target, pattern, pattern not in off))


def can_be_switched(pattern: str) -> bool:
    return "{member}" not in pattern


def undo(store: Store) -> str | None:
    """Take back the latest edit and return what it was, or None if there is none."""
    execute = store.connection.execute
    with transaction(store.connection):
        latest = execute("SELECT * FROM edits ORDER BY id DESC LIMIT 1").fetchone()
        if latest is None:
            return None
        execute("DELETE FROM edits WHERE id = ?", latest[:1])
        match orjson.loads(latest[2]):
            case {"fact": fact, "verdicts": earlier}:
                remove_verdicts(store, [fact])
                add_verdicts(store, map(Verdict._make, earlier))
            case {"renaming": number}:
                execute("DELETE FROM renamings WHERE id = ?", [number])
                apply_verdicts(store)
            case {"pattern": [target, pattern, was_on]}:
                _switch(store, target, pattern, was_on)
        return str(latest[1])


def recent_edits(store: Store, limit: int) -> list[str]:
    rows = store.connection.execute("SELECT summary FROM edits ORDER BY id DESC LIMIT ?", [limit])
    return [summary for (summary,) in rows]


def _spellings(store: Store, ontology: Ontology, name: str, class_name: str | None) -> list[tuple[Fact, str]]:
    """Return the facts that use a name for a member of the class, best first, each with how it spells it."""
    uses = []
    for fact in store.find(name):
        for spelling, used_as in ontology.typed_names(*fact.triple):
            if fold(spelling) == fold(name) and class_name in (None, used_as):
                uses.append((fact, spelling))
    return uses


def _switch(store: Store, target: str, pattern: str, on: bool) -> None:
    change = (
        "DELETE FROM switched_off WHERE (target, pattern) =" if on else "REPLACE INTO switched_off VALUES"
    )
    store.connection.execute(f"{change} (?, ?)", (target, pattern))


def _log(store: Store, summary: str, **undoing: Any) -> str:
    store.connection.execute("INSERT INTO edits VALUES (NULL, ?, ?)", (summary, to_json(undoing)))
    return summary
