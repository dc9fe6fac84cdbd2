"""Why a name or a pair was accepted, rejected or never seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from html import escape

from populator.knowledge.records import Evidence, Grounds
from populator.knowledge.rows import Change, Fact, statement
from populator.knowledge.store import Store
from populator.ontology.model import MEMBERSHIP
from populator.text.names import fold

_FACTS_IN_FULL = 8
_PASSAGES_SHOWN = 3
_NAMES_COMPARED = 20_000


@dataclass(frozen=True)
class Account:
    """One candidate, with all that is known about it."""

    fact: Fact
    grounds: Grounds
    history: tuple[Change, ...]

    def lines(self) -> Iterator[str]:
        yield f"{statement(self.fact.triple)}: {_fate(self.fact)}"
        if self.fact.aliases:
            yield f"  also written: {', '.join(self.fact.aliases)}"
        if len(self.history) > 1 or (self.history and not self.fact.accepted):
            steps = (f"{'accepted' if c.accepted else 'withdrawn'} in round {c.round}" for c in self.history)
            yield f"  {', '.join(steps)}"
        scores, weights = self.grounds.scores, self.grounds.weights
        for name in dict.fromkeys([*scores, *weights]):
            value = f" {scores[name]:g}" if scores.get(name) is not None else ""
            effect = f" ({weights[name]:+.2f} to the log-odds)" if weights.get(name) else ""
            yield f"  {name}:{value}{effect}"
        for passage in self.grounds.evidence[:_PASSAGES_SHOWN]:
            yield f"  > {_marked(passage)}"
            if origin := " | ".join(filter(None, (passage.pattern, passage.title, passage.url))):
                yield f"    {origin}"


@dataclass(frozen=True, repr=False)
class Explanation:
    accounts: tuple[Account, ...]
    notes: tuple[str, ...] = ()
    """Why there is no account, or which further candidates hold the name."""

    def __repr__(self) -> str:
        paragraphs = ["\n".join(account.lines()) for account in self.accounts]
        return "\n\n".join(filter(None, [*paragraphs, "\n".join(self.notes)]))

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(repr(self))}</pre>'


def explain(store: Store, name: str, other: str | None = None) -> Explanation:
    facts = sorted(store.find(name, other), key=lambda fact: fact.predicate != MEMBERSHIP)
    if not facts:
        notes = _missing_name(store, name) if other is None else _missing_pair(store, name, other)
        return Explanation((), tuple(notes))
    return Explanation(
        tuple(
            Account(fact, store.grounds(fact), tuple(store.history(fact))) for fact in facts[:_FACTS_IN_FULL]
        ),
        tuple(f"{statement(fact.triple)}: {_fate(fact)}" for fact in facts[_FACTS_IN_FULL:]),
    )


def _fate(fact: Fact) -> str:
    if fact.verdict:
        return f"{fact.status} by your verdict"
    if fact.seed:
        return "accepted as a seed"
    if not fact.accepted:
        return f"rejected by {fact.rejected_by}, confidence {fact.confidence:.2f}"
    when = f"by {fact.source}" if fact.accepted_round is None else f"in round {fact.accepted_round}"
    return f"accepted {when}, confidence {fact.confidence:.2f}"


def _marked(passage: Evidence) -> str:
    return "".join(f"[{text}]" if is_name else text for text, is_name in passage.pieces())


def _missing_name(store: Store, name: str) -> Iterator[str]:
    yield f"'{name}' was never seen as a candidate: no pattern matched it in the text that was fetched."
    if similar := _similar_names(store, name):
        yield f"Similar candidates: {', '.join(similar)}."
    yield from _next_step(store, "it")


def _missing_pair(store: Store, name: str, other: str) -> Iterator[str]:
    yield f"'{name}' with '{other}' was never seen as a candidate: no pattern joined the two."
    for one in (name, other):
        facts = store.find(one)
        yield from (f"{statement(fact.triple)}: {_fate(fact)}" for fact in facts[:_PASSAGES_SHOWN])
        if not facts:
            yield f"'{one}' was never seen at all."
    yield from _next_step(store, "both")


def _next_step(store: Store, what: str) -> Iterator[str]:
    if run := store.run():
        if run.stopped_by != "method":
            yield f"The run stopped early: {run.stop_reason or 'it is unfinished'}."
        yield f"`populator search {run.engine}` with the same names shows whether any text holds {what}."


def _similar_names(store: Store, name: str) -> list[str]:
    key = fold(name)
    rows = store.connection.execute(
        """SELECT subject_key, subject FROM candidates
        WHERE subject_key >= ?1 AND subject_key < ?1 || char(0x10ffff) LIMIT ?2""",
        (key[:1], _NAMES_COMPARED),
    )
    spellings = dict(rows.fetchall())
    return [spellings[near] for near in get_close_matches(key, spellings, cutoff=0.7)]
