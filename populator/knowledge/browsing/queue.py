"""What to ask a curator first: the facts whose verdicts are expected to put most right."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from populator.errors import InputError, check_known
from populator.knowledge.browsing.listing import Listing, entries_of
from populator.knowledge.rows import Verdict
from populator.knowledge.store import ON_SHELF, Store, Tally
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.text.names import fold

_WEIGHED = 2000
"""How many candidates are weighed, shared out among the shelves."""
_RIVAL_FATES = ("functional", "inverse functional")
_OPEN_FATES = (None, "confidence", "hit count", *_RIVAL_FATES)
"""The other rejections follow from the task, or from another fact that can be asked about instead."""
_WORTH_OF_ARGUMENT = 0.15
_WORTH_OF_PASSAGE, _MAX_PASSAGES = 0.15, 5
_IMAGINED_ERRORS = 3
_MAX_DEPENDANTS = 100


class _Doubt(NamedTuple):
    id: int
    subject_key: str
    predicate: str
    object_key: str
    target: str
    fate: str
    confidence: float
    passages: int


def review_queue(store: Store, size: int, target: str) -> Listing:
    """Rank by the chance that the extractor decided wrongly, times what hangs on the decision."""
    if size < 1:
        raise InputError(f"A queue needs a size of 1 or more, not {size}.")
    store.hold_still()
    if target:
        check_known("class or relation", target, store.targets())
    ontology, shelves = store.ontology(), store.tallies()
    undecided = [
        shelf
        for shelf in shelves
        if target in ("", shelf.target) and not shelf.seed and shelf.rejected_by in _OPEN_FATES
    ]
    lessons, stakes = _Lessons(ontology, store.verdicts()), _Stakes(store, ontology, shelves)
    weighed = [
        (*stakes.weigh(doubt, chance), doubt.id)
        for shelf in undecided
        for doubt in _most_doubtful(store, shelf, max(size, _WEIGHED // len(undecided)))
        if (chance := lessons.chance_of_error(doubt))
    ]
    best = sorted(weighed, key=lambda one: -one[0])[:size]
    entries = entries_of(store, [number for _, _, number in best])
    explained = [entry._replace(reason=reason) for entry, (_, reason, _) in zip(entries, best, strict=True)]
    return Listing(explained, len(explained), size=size)


def sample_queue(store: Store, size: int) -> Listing:
    """List the randomly drawn facts that have no verdict yet, in the order of the draw."""
    store.hold_still()
    draws = (store.meta("samples") or {}).values()
    drawn = (store.stating(*fact) for draw in draws for fact in draw["facts"])
    left = list(dict.fromkeys(fact.id for fact in drawn if fact and not fact.verdict))
    return Listing(entries_of(store, left[:size]), len(left), size=size)


def _most_doubtful(store: Store, shelf: Tally, limit: int) -> Iterator[_Doubt]:
    rows = store.connection.execute(
        f"""SELECT {", ".join(_Doubt._fields[:-1])},
            (SELECT count(*) FROM evidence WHERE fact = id AND rank < {_MAX_PASSAGES})
        FROM candidates WHERE {ON_SHELF} AND verdict IS NULL
        ORDER BY {"standing DESC, id" if shelf.rejected_by else "standing, id DESC"} LIMIT ?""",
        (*shelf.place, limit),
    )
    return map(_Doubt._make, rows)


class _Lessons:
    """What the verdicts so far say about the other candidates."""

    def __init__(self, ontology: Ontology, verdicts: list[Verdict]) -> None:
        self._ontology = ontology
        self._refuted: set[tuple[str, str]] = set()
        self._confirmed: set[tuple[str, str]] = set()
        self._filled: set[tuple[str, int, str]] = set()
        # Errors met, and errors that the confidences promised, on each side of each target's cut.
        self._met: Counter[tuple[str, bool]] = Counter()
        self._promised: dict[tuple[str, bool], float] = {}
        for subject, predicate, value, correct, _, was_accepted, confidence in verdicts:
            if predicate == MEMBERSHIP and not correct:
                self._refuted.add((fold(subject), value))
            elif correct:
                implied = ontology.memberships(subject, predicate, value)
                self._confirmed.update((fold(name), kind) for name, _, kind in implied)
                self._filled.update(self._single_values(fold(subject), predicate, fold(value)))
            if was_accepted is not None and confidence is not None:
                side = value if predicate == MEMBERSHIP else predicate, was_accepted
                self._met[side] += correct != was_accepted
                self._promised[side] = self._promised.get(side, 0) + abs(was_accepted - confidence)

    def chance_of_error(self, doubt: _Doubt) -> float:
        if self._is_settled(doubt):
            return 0
        side = doubt.target, not doubt.fate
        surprise = (self._met[side] + _IMAGINED_ERRORS) / (self._promised.get(side, 0) + _IMAGINED_ERRORS)
        return surprise * abs(side[1] - doubt.confidence)

    def _is_settled(self, doubt: _Doubt) -> bool:
        """Whether a verdict on another fact will decide this one when the run continues."""
        if doubt.predicate == MEMBERSHIP:
            return (doubt.subject_key, doubt.target) in self._confirmed
        arguments = {(name, kind) for name, _, kind in self._ontology.memberships(*doubt[1:4])}
        return bool(arguments & self._refuted or self._filled.intersection(self._single_values(*doubt[1:4])))

    def _single_values(self, subject: str, predicate: str, value: str) -> list[tuple[str, int, str]]:
        """Return the places that a pair fills and that hold only one value."""
        relation = self._ontology.relations.get(predicate)
        sides = ((subject, relation.functional), (value, relation.inverse_functional)) if relation else ()
        return [(predicate, side, name) for side, (name, is_single) in enumerate(sides) if is_single]


class _Stakes:
    """What hangs on a decision."""

    def __init__(self, store: Store, ontology: Ontology, shelves: list[Tally]) -> None:
        self._execute = store.connection.execute
        self._roles: dict[str, list[tuple[Tally, str]]] = {}
        for shelf in shelves:
            if (relation := ontology.relations.get(shelf.target)) and not shelf.rejected_by:
                self._roles.setdefault(relation.domain, []).append((shelf, "subject_key"))
                self._roles.setdefault(relation.range, []).append((shelf, "object_key"))

    def weigh(self, doubt: _Doubt, chance: float) -> tuple[float, str]:
        """Return what a verdict is expected to be worth, and the reason in words."""
        reason = f"{'Rejected' if doubt.fate else 'Accepted'} with a confidence of {doubt.confidence:.2f}."
        # A fact that is often stated has more to teach about patterns and contexts.
        worth = chance * (1 - _WORTH_OF_PASSAGE * (_MAX_PASSAGES - doubt.passages))
        if doubt.fate in _RIVAL_FATES:
            return 2 * worth, f"{reason} It lost to a rival, and its verdict may decide both."
        if doubt.predicate != MEMBERSHIP or doubt.target not in self._roles:
            return worth, reason
        # A number that fills the slot of many pairs is hardly of the wrong class.
        roles = [] if doubt.fate or doubt.subject_key.isdigit() else self._roles[doubt.target]
        if pairs := sum(self._pairs(doubt.subject_key, *role) for role in roles):
            reason += f" Accepted pairs that depend on it: {pairs}{'+' * (pairs >= _MAX_DEPENDANTS)}."
        # The pairs vouch for the name as well as depend on it, so the chance counts twice.
        return worth * (_WORTH_OF_ARGUMENT + chance * max(pairs - 1, 0)), reason

    def _pairs(self, key: str, shelf: Tally, side: str) -> int:
        pairs = f"SELECT 1 FROM candidates WHERE {ON_SHELF} AND {side} = ? LIMIT {_MAX_DEPENDANTS}"
        return int(self._execute(f"SELECT count(*) FROM ({pairs})", (*shelf.place, key)).fetchone()[0])
