"""All that a curator may want to see of one fact."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from populator.errors import InputError
from populator.json_text import to_json
from populator.knowledge.records import PatternRecord
from populator.knowledge.reports.explanation import Account
from populator.knowledge.rows import SEARCH, Fact, Triple, statement
from populator.knowledge.store import Store, holding
from populator.knowledge.verdicts import verdicts_behind
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.text.names import fold

_PASSAGES = 30
_RELATED = 12
_RELATED_READ = 200


class Check(NamedTuple):
    """A pass or constraint that a candidate was put through."""

    name: str
    passed: bool


@dataclass(frozen=True)
class Dossier(Account):
    names: tuple[tuple[str, str], ...]
    """Each name in the fact, with its class, or "" if that is not declared."""
    checks: tuple[Check, ...]
    patterns: tuple[PatternRecord, ...]
    """Those of the evidence that have stored scores."""
    related: tuple[Fact, ...]
    """Other candidates that hold the subject or, under a relation that allows one subject, the object."""
    note: str


def dossier(store: Store, triple: Triple) -> Dossier:
    store.hold_still()
    fact = store.stating(*triple)
    if fact is None:
        raise InputError(
            f"There is no candidate '{statement(triple)}'. A run or a renaming may have removed it."
        )
    ontology, grounds = store.ontology(), store.grounds(fact, _PASSAGES)
    used = {(fact.target, passage.pattern) for passage in grounds.evidence}
    return Dossier(
        fact,
        grounds,
        tuple(store.history(fact)),
        names=tuple(ontology.typed_names(*fact.triple)),
        checks=tuple(_checks(store, ontology, fact, "hits" in grounds.scores)),
        patterns=tuple(pattern for pattern in store.patterns() if (pattern.predicate, pattern.text) in used),
        related=tuple(_related(store, ontology, fact)),
        note=next((verdict.note for verdict in verdicts_behind(store, fact.triple)), "")
        if fact.verdict
        else "",
    )


def _related(store: Store, ontology: Ontology, fact: Fact) -> Iterator[Fact]:
    relation = ontology.relations.get(fact.predicate)
    names = [fact.subject, *([fact.object] if relation and relation.inverse_functional else [])]
    values = to_json(list(map(fold, names))), fact.id
    return store.select(f"{holding(_RELATED_READ)} AND id != ?2", values, _RELATED)


def _checks(store: Store, ontology: Ontology, fact: Fact, has_hits: bool) -> Iterator[Check]:
    """Only the first failure is stored. Confidence is tested last, so whatever reached it passed the rest."""
    (failed,) = store.connection.execute(
        "SELECT rejected_by FROM candidates WHERE id = ?", [fact.id]
    ).fetchone()
    run = store.run()
    if run and fact.source == SEARCH and not fact.seed and failed in (None, "confidence"):
        enabled = run.settings.get("passes", ("stopword", "gazetteer"))
        lineage = [
            ontology.classes[above]
            for _, kind in ontology.typed_names(*fact.triple)
            if kind in ontology.classes
            for above in ontology.ancestors(kind)
        ]
        relation = ontology.relations.get(fact.predicate) if run.method == "coupled" else None
        applies = {
            "stopword": "stopword" in enabled,
            "gazetteer": "gazetteer" in enabled and any(known.exclude for known in lineage),
            "hit count": has_hits,
            "argument type": fact.predicate != MEMBERSHIP,
            "functional": relation and relation.functional,
            "inverse functional": relation and relation.inverse_functional,
            "confidence": not failed,
        }
        yield from (Check(name, True) for name, was_met in applies.items() if was_met)
    if failed:
        yield Check(failed, False)
