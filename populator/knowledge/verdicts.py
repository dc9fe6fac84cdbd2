"""The user's verdicts, which outrank every extractor."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from populator.errors import InputError, check_known
from populator.knowledge.database import transaction
from populator.knowledge.renaming import Names, apply_renamings, lift_renamings
from populator.knowledge.rows import JUDGED_ONLY, Triple, Verdict
from populator.knowledge.store import Store
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.text.names import fold, identity


def add_verdicts(store: Store, verdicts: Iterable[Verdict]) -> None:
    """Store verdicts, all or none. A later verdict on a fact replaces an earlier one."""
    with transaction(store.connection):
        ontology = store.ontology()
        targets = set(store.targets())
        stored = {ontology.fact_key(*verdict[:3]): verdict for verdict in store.verdicts()}
        for verdict in verdicts:
            _check(verdict, targets)
            key = ontology.fact_key(*verdict[:3])
            if earlier := stored.pop(key, None):
                opinion = earlier.was_accepted, earlier.confidence
            else:
                opinion = next((row[1:] for row in _rows_judged_by(store, ontology, verdict)), (None, None))
            stored[key] = verdict._replace(was_accepted=opinion[0], confidence=opinion[1])
        _replace_verdicts(store, stored.values())


def remove_verdicts(store: Store, facts: Iterable[Triple]) -> None:
    """Take verdicts back, so that the extractor's own judgement counts again."""
    with transaction(store.connection):
        key = store.ontology().fact_key
        withdrawn = {key(*fact) for fact in facts}
        _replace_verdicts(
            store, [verdict for verdict in store.verdicts() if key(*verdict[:3]) not in withdrawn]
        )


def verdicts_behind(store: Store, fact: Triple) -> list[Verdict]:
    """Return the verdicts on a fact, and those given before it was renamed."""
    ontology = store.ontology()
    names, key = Names(store, ontology), ontology.fact_key(*fact)
    return [
        verdict
        for verdict in store.verdicts()
        if verdict.predicate == fact[1]
        and key in (ontology.fact_key(*verdict[:3]), ontology.fact_key(*names.of_fact(*verdict[:3])))
    ]


def _replace_verdicts(store: Store, verdicts: Iterable[Verdict]) -> None:
    store.connection.execute("DELETE FROM verdicts")
    store.connection.executemany("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?)", verdicts)
    apply_verdicts(store)


def apply_verdicts(store: Store) -> None:
    """Bring the rows in line with the verdicts and renamings. Every transaction that adds rows ends so."""
    execute = store.connection.execute
    lift_renamings(store)
    execute("DELETE FROM candidates WHERE verdict IS NOT NULL AND source = ?", [JUDGED_ONLY])
    marked = dict(execute("SELECT id, verdict FROM candidates WHERE verdict IS NOT NULL"))
    wanted: dict[int, bool | None] = dict.fromkeys(marked)
    verdicts, has_renamings = store.verdicts(), execute("SELECT 1 FROM renamings").fetchone()
    ontology = store.ontology() if verdicts or has_renamings else Ontology({})
    for verdict in verdicts:
        rows = list(_rows_judged_by(store, ontology, verdict))
        wanted |= {fact_id: verdict.correct for fact_id, _, _ in rows}
        if not rows:
            execute(
                """INSERT INTO candidates
                (source, subject, predicate, object, verdict, subject_key, object_key, confidence, score)
                VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)""",
                (JUDGED_ONLY, *verdict[:4], fold(verdict.subject), fold(verdict.object)),
            )
    changes = [(correct, fact_id) for fact_id, correct in wanted.items() if correct != marked.get(fact_id)]
    store.connection.executemany("UPDATE candidates SET verdict = ? WHERE id = ?", changes)
    if has_renamings:
        apply_renamings(store, ontology)


def with_verdicts(ontology: Ontology, verdicts: Iterable[Verdict]) -> Ontology:
    """Return the task with the facts judged correct as seeds and those judged wrong as counterexamples."""
    seeds = {ontology.fact_key(*seed): seed for seed in ontology.seeds()}
    refuted: dict[Triple, Triple] = {}
    for subject, predicate, value, correct, *_ in verdicts:
        fact = subject, predicate, value
        (seeds if correct else refuted).setdefault(ontology.fact_key(*fact), fact)
        if correct:
            for membership in ontology.memberships(*fact):
                seeds.setdefault(ontology.fact_key(*membership), membership)
    if refuted:
        seeds = {
            key: seed
            for key, seed in seeds.items()
            if not any(ontology.fact_key(*fact) in refuted for fact in (seed, *ontology.memberships(*seed)))
        }

    def members(facts: dict[Triple, Triple], class_name: str) -> tuple[str, ...]:
        return tuple(fact[0] for fact in facts.values() if fact[1:] == (MEMBERSHIP, class_name))

    def pairs(facts: dict[Triple, Triple], relation: str) -> tuple[tuple[str, str], ...]:
        return tuple((fact[0], fact[2]) for fact in facts.values() if fact[1] == relation)

    classes = {}
    for name, known in ontology.classes.items():
        instances = members(seeds, name)
        confirmed = set(map(identity, instances))
        wrong = tuple(term for term in known.counterexamples if identity(term) not in confirmed)
        classes[name] = replace(known, instances=instances, counterexamples=wrong + members(refuted, name))
    relations = {}
    for name, relation in ontology.relations.items():
        wrong_pairs = tuple(
            (x, y) for x, y in relation.counterexamples if ontology.fact_key(x, name, y) not in seeds
        )
        relations[name] = replace(
            relation, pairs=pairs(seeds, name), counterexamples=wrong_pairs + pairs(refuted, name)
        )
    return replace(ontology, classes=classes, relations=relations)


def _check(verdict: Verdict, targets: set[str]) -> None:
    if not verdict.subject.strip() or not verdict.object.strip():
        raise InputError(f"a verdict needs a subject and an object: {verdict[:3]}")
    if verdict.predicate == MEMBERSHIP:
        check_known("class", verdict.object, targets)
    else:
        check_known("relation", verdict.predicate, targets)


def _rows_judged_by(store: Store, ontology: Ontology, verdict: Verdict) -> Iterator[tuple[int, bool, float]]:
    """Yield id, acceptance and confidence. Any spelling matches, but a seed only as the user spelt it."""
    key = ontology.fact_key(*verdict[:3])
    pairs = {(verdict.subject, verdict.object)}
    if ontology.is_symmetric(verdict.predicate):
        pairs.add((verdict.object, verdict.subject))
    for subject, value in sorted(pairs):
        rows = store.connection.execute(
            """SELECT id, rejected_by IS NULL, confidence, seed, subject, predicate, object FROM candidates
            WHERE subject_key = ? AND predicate = ? AND object_key = ?""",
            (fold(subject), verdict.predicate, fold(value)),
        )
        for fact_id, accepted, confidence, seed, *fact in rows.fetchall():
            if not seed or ontology.fact_key(*fact) == key:
                yield fact_id, bool(accepted), confidence
