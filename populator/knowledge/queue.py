"""What to ask a curator first: the facts whose verdicts are expected to put most right."""

from collections.abc import Iterator
from typing import NamedTuple

from populator.errors import InputError, unknown_name
from populator.knowledge.listing import Listing, entries_of
from populator.knowledge.store import ON_SHELF, Store, Tally
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.text.names import fold

_WEIGHED = 3000
"""How many candidates are weighed, shared out among the classes and relations."""
_OPEN_FATES = (None, "confidence", "hit count", "functional", "inverse functional")
"""The other rejections follow from the task, or from another fact that can be asked about instead."""
_WORTH_OF_ARGUMENT = 0.15
_MAX_DEPENDANTS = 200


class _Doubt(NamedTuple):
    id: int
    subject_key: str
    predicate: str
    object_key: str
    target: str
    fate: str
    confidence: float

    @property
    def chance_of_error(self) -> float:
        return self.confidence if self.fate else 1 - self.confidence


def review_queue(store: Store, size: int, target: str) -> Listing:
    """Rank by the chance that the extractor decided wrongly, times the facts that hang on the decision."""
    if size < 1:
        raise InputError(f"A queue needs a size of 1 or more, not {size}.")
    store.hold_still()
    if target and target not in (targets := store.targets()):
        raise InputError(unknown_name("class or relation", target, targets))
    ontology, shelves = store.ontology(), store.tallies()
    undecided = [
        shelf
        for shelf in shelves
        if target in ("", shelf.target) and not shelf.seed and shelf.rejected_by in _OPEN_FATES
    ]
    stakes = _Stakes(store, ontology, shelves)
    share = max(size, _WEIGHED // max(len(undecided), 1))
    weighed = [
        (*stakes.weigh(doubt), doubt.id)
        for shelf in undecided
        for doubt in _most_doubtful(store, shelf, share)
        if doubt.chance_of_error and not stakes.is_settled(doubt)
    ]
    best = sorted(weighed, key=lambda one: -one[0])[:size]
    entries = entries_of(store, [number for _, _, number in best])
    explained = [entry._replace(reason=reason) for entry, (_, reason, _) in zip(entries, best, strict=True)]
    return Listing(explained, len(explained), size=size)


def sample_queue(store: Store, size: int) -> Listing:
    """List the randomly drawn facts that have no verdict yet, in the order of the draw."""
    store.hold_still()
    drawn = (
        store.stating(*fact) for draw in (store.meta("samples") or {}).values() for fact in draw["facts"]
    )
    left = list(dict.fromkeys(fact.id for fact in drawn if fact and not fact.verdict))
    return Listing(entries_of(store, left[:size]), len(left), size=size)


def _most_doubtful(store: Store, shelf: Tally, limit: int) -> Iterator[_Doubt]:
    rows = store.connection.execute(
        f"""SELECT {", ".join(_Doubt._fields)} FROM candidates WHERE {ON_SHELF} AND verdict IS NULL
        ORDER BY {"standing DESC, id" if shelf.rejected_by else "standing, id DESC"} LIMIT ?""",
        (*shelf.place, limit),
    )
    return map(_Doubt._make, rows)


class _Stakes:
    def __init__(self, store: Store, ontology: Ontology, shelves: list[Tally]) -> None:
        self._execute, self._ontology = store.connection.execute, ontology
        self._roles: dict[str, list[tuple[Tally, str]]] = {}
        for shelf in shelves:
            if (relation := ontology.relations.get(shelf.target)) and not shelf.rejected_by:
                self._roles.setdefault(relation.domain, []).append((shelf, "subject_key"))
                self._roles.setdefault(relation.range, []).append((shelf, "object_key"))
        self._refuted: set[tuple[str, str]] = set()
        self._confirmed: set[tuple[str, str]] = set()
        self._filled: set[tuple[str, int, str]] = set()
        for subject, predicate, value, correct, *_ in store.verdicts():
            if predicate == MEMBERSHIP and not correct:
                self._refuted.add((fold(subject), value))
            elif correct:
                implied = ontology.memberships(subject, predicate, value)
                self._confirmed.update((fold(name), kind) for name, _, kind in implied)
                self._filled.update(self._single_values(fold(subject), predicate, fold(value)))

    def is_settled(self, doubt: _Doubt) -> bool:
        """Whether a verdict on another fact will decide this one when the run continues."""
        if doubt.predicate == MEMBERSHIP:
            return (doubt.subject_key, doubt.target) in self._confirmed
        arguments = ((name, kind) for name, _, kind in self._ontology.memberships(*doubt[1:4]))
        return not (
            self._refuted.isdisjoint(arguments) and self._filled.isdisjoint(self._single_values(*doubt[1:4]))
        )

    def weigh(self, doubt: _Doubt) -> tuple[float, str]:
        """Return the errors that a verdict is expected to remove, and the reason in words."""
        reason = f"{'Rejected' if doubt.fate else 'Accepted'} with a confidence of {doubt.confidence:.2f}."
        if doubt.predicate != MEMBERSHIP or doubt.target not in self._roles:
            return doubt.chance_of_error, reason
        pairs = sum(self._pairs(doubt.subject_key, *role) for role in self._roles[doubt.target])
        if pairs:
            reason += f" Accepted pairs that depend on it: {pairs}{'+' * (pairs >= _MAX_DEPENDANTS)}."
        return doubt.chance_of_error * (_WORTH_OF_ARGUMENT + max(pairs - 1, 0) / 2), reason

    def _pairs(self, key: str, shelf: Tally, side: str) -> int:
        pairs = f"SELECT 1 FROM candidates WHERE {ON_SHELF} AND {side} = ? LIMIT {_MAX_DEPENDANTS}"
        return int(self._execute(f"SELECT count(*) FROM ({pairs})", (*shelf.place, key)).fetchone()[0])

    def _single_values(self, subject: str, predicate: str, value: str) -> list[tuple[str, int, str]]:
        """Return the places that a pair fills and that hold only one value."""
        relation = self._ontology.relations.get(predicate)
        sides = ((subject, relation.functional), (value, relation.inverse_functional)) if relation else ()
        return [(predicate, side, name) for side, (name, is_single) in enumerate(sides) if is_single]
