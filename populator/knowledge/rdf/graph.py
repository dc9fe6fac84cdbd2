"""The triples of a knowledge base, as a stream."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby

import orjson
from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse

from populator.json_text import to_json
from populator.knowledge.rdf import annotations
from populator.knowledge.rdf.constraints import Constraints
from populator.knowledge.rdf.literals import typed_literal
from populator.knowledge.rdf.naming import Naming
from populator.knowledge.rdf.schema import class_triples, schema_triples, term_triples
from populator.knowledge.rows import SEARCH, Fact
from populator.knowledge.store import Store
from populator.knowledge.writing import added_ontology
from populator.ontology.model import MEMBERSHIP, OntologyClass
from populator.ontology.rdf_vocabulary import DEFAULT_NAMESPACE, PREFIXES, term

_log = logging.getLogger(__name__)

# Every name with each class that it is said to have or that a pair implies: "" for an undeclared relation.
_MENTIONS = """
WITH kept AS NOT MATERIALIZED (SELECT * FROM facts WHERE status = 'accepted' OR (seed AND :every_seed)),
sides AS MATERIALIZED (
    SELECT key AS predicate, json_extract(value, '$[0]') AS domain, json_extract(value, '$[1]') AS range
    FROM json_each(:sides)
),
pairs AS NOT MATERIALIZED (SELECT * FROM kept LEFT JOIN sides USING (predicate) WHERE predicate != 'type')
SELECT subject, object, status = 'accepted', aliases FROM kept WHERE predicate = 'type'
UNION SELECT subject, coalesce(domain, ''), 0, NULL FROM pairs
UNION SELECT object, coalesce(range, ''), 0, NULL FROM pairs
ORDER BY 1, 2
"""


@dataclass(frozen=True)
class RdfOptions:
    all: bool = False
    confidence: bool = False
    provenance: bool = False
    namespace: str | None = None


class KnowledgeGraph:
    """The schema, the individuals, the user's own axioms, and then the pairs."""

    def __init__(self, store: Store, options: RdfOptions) -> None:
        # One transaction, so that the passes over the facts agree while a run writes.
        store.connection.execute("BEGIN")
        self._store = store
        self._options = options
        self._ontology = ontology = store.ontology()
        self.axioms = [quad.triple for quad in parse(ontology.axioms, RdfFormat.N_TRIPLES)]
        namespace = options.namespace or ontology.namespace or DEFAULT_NAMESPACE
        namespace += "" if namespace.endswith(("/", "#", ":", "_")) else "/"
        iris = (node.value for triple in self.axioms for node in triple if isinstance(node, NamedNode))
        self._naming = Naming(ontology, namespace, iris)
        self.prefixes = {**PREFIXES, "": namespace, **ontology.prefixes}
        self._datatypes = {name: known.datatype for name, known in ontology.classes.items() if known.datatype}
        self._left_out: Counter[str] = Counter()

    def triples(self) -> Iterator[Triple]:
        own = set(self.axioms)
        added = chain(self._schema(), self._individuals())
        yield from (triple for triple in added if triple not in own) if own else added
        yield from self._users_axioms()
        yield from self._statements()
        for cause, count in self._left_out.items():
            _log.warning("To keep the graph consistent, %d facts are left out: %s.", count, cause)

    def _schema(self) -> Iterator[Triple]:
        ontology, options = self._ontology, self._options
        if self.axioms:
            added = added_ontology(self._store)
            yield from term_triples(ontology, set(added.targets), self._naming)
        else:
            yield from schema_triples(ontology, self._naming)
            yield from annotations.declarations("skos:altLabel")
        undeclared = self._store.connection.execute(
            """SELECT DISTINCT predicate, iif(predicate = 'type', object, predicate) FROM facts
            WHERE status = 'accepted' ORDER BY 1, 2"""
        )
        for predicate, name in undeclared.fetchall():
            if predicate == MEMBERSHIP and name not in ontology.classes:
                yield from class_triples(OntologyClass(name, ()), self._naming)
            elif predicate != MEMBERSHIP and name not in ontology.relations:
                yield Triple(self._naming.term(name), term("rdf:type"), term("owl:ObjectProperty"))
        if options.confidence or options.provenance:
            yield from annotations.declarations("pop:confidence")
        if options.provenance:
            yield from annotations.declarations("prov:wasDerivedFrom", "prov:wasGeneratedBy")
            if run := self._store.run():
                yield from annotations.run_triples(run)

    def _individuals(self) -> Iterator[Triple]:
        sides = {name: self._ontology.sides(name) for name in self._ontology.relations}
        mentions = self._store.connection.execute(
            _MENTIONS, {"sides": to_json(sides), "every_seed": bool(self.axioms)}
        )
        labelled = {triple.subject for triple in self.axioms if triple.predicate == term("rdfs:label")}
        is_a, label, named = term("rdf:type"), term("rdfs:label"), term("owl:NamedIndividual")
        for name, group in groupby(
            (row for row in mentions if row[1] not in self._datatypes), lambda row: row[0]
        ):
            rows = list(group)
            for iri, classes in self._naming.settle(name, [row[1] for row in rows]).items():
                node = NamedNode(iri)
                if node not in labelled:
                    yield Triple(node, is_a, named)
                    yield Triple(node, label, Literal(name))
                aliases: dict[str, None] = {}
                for _, class_name, is_stated, spellings in rows:
                    if is_stated and class_name in classes:
                        yield Triple(node, is_a, self._naming.term(class_name))
                    if spellings and class_name in classes:
                        aliases |= dict.fromkeys(orjson.loads(spellings))
                yield from (Triple(node, term("skos:altLabel"), Literal(alias)) for alias in aliases)

    def _users_axioms(self) -> Iterator[Triple]:
        """All of them, except a seed that the user has since judged wrong."""
        refuted = (
            set(map(self._triple, self._store.select("seed AND verdict = 'wrong'"))) if self.axioms else ()
        )
        return (triple for triple in self.axioms if triple not in refuted)

    def _statements(self) -> Iterator[Triple]:
        options = self._options
        annotating = options.confidence or options.provenance
        constraints = self._constraints()
        condition = "1" if options.all else "status = 'accepted'"
        for fact in self._store.select(
            condition if annotating or options.all else f"{condition} AND predicate != 'type'"
        ):
            if not fact.accepted:
                yield from annotations.rejection_triples(fact)
            elif triple := self._admitted(fact, constraints.get(fact.predicate)):
                if fact.predicate != MEMBERSHIP and not (fact.seed and self.axioms):
                    yield triple
                if fact.seed or not annotating:
                    continue
                yield from annotations.axiom_triples(fact, triple)
            else:
                continue
            if options.provenance:
                evidence = self._store.evidence(fact)
                yield from annotations.provenance_triples(fact, evidence, from_run=fact.source == SEARCH)

    def _constraints(self) -> dict[str, Constraints]:
        kinds: dict[object, set[object]] = {}
        for subject, predicate, kind in self.axioms:
            if predicate == term("rdf:type"):
                kinds.setdefault(subject, set()).add(kind)
        return {
            name: Constraints(relation, kinds.get(self._naming.term(name), set()))
            for name, relation in self._ontology.relations.items()
        }

    def _admitted(self, fact: Fact, constraints: Constraints | None) -> Triple | None:
        triple = self._triple(fact)
        if triple is None:
            if fact.predicate != MEMBERSHIP and not (fact.seed and self.axioms):
                self._left_out[f"their value does not fit the datatype of {fact.predicate}"] += 1
            return None
        if constraints:
            if not fact.seed and (trait := constraints.conflict(triple)):
                self._left_out[f"{fact.predicate} is {trait}, and a better fact conflicts with them"] += 1
                return None
            constraints.add(triple)
        return triple

    def _triple(self, fact: Fact) -> Triple | None:
        """Return None for a value that has no literal, and for a value's membership in its class."""
        naming = self._naming
        if fact.predicate == MEMBERSHIP:
            if fact.object in self._datatypes:
                return None
            return Triple(
                naming.individual(fact.subject, fact.object), term("rdf:type"), naming.term(fact.object)
            )
        domain, range_ = self._ontology.sides(fact.predicate)
        datatype = self._datatypes.get(range_)
        value = typed_literal(fact.object, datatype) if datatype else naming.individual(fact.object, range_)
        if value is None:
            return None
        return Triple(naming.individual(fact.subject, domain), naming.term(fact.predicate), value)
