"""Confidence and PROV-O provenance, as annotations on axioms."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from populator.knowledge.records import Evidence
from populator.knowledge.rows import Fact, RunRecord
from populator.ontology.rdf_vocabulary import term

_RUN = BlankNode("run")


def declarations(*names: str) -> Iterator[Triple]:
    return (Triple(term(name), term("rdf:type"), term("owl:AnnotationProperty")) for name in names)


def run_triples(run: RunRecord) -> Iterator[Triple]:
    agent = BlankNode("populator")
    yield Triple(_RUN, term("rdf:type"), term("prov:Activity"))
    yield Triple(_RUN, term("rdfs:comment"), Literal(f"The {run.method} method, on the task {run.task}"))
    yield Triple(_RUN, term("prov:wasAssociatedWith"), agent)
    yield Triple(agent, term("rdf:type"), term("prov:SoftwareAgent"))
    yield Triple(agent, term("rdfs:comment"), Literal(f"Populator {run.version}"))


def axiom_triples(fact: Fact, stated: Triple) -> Iterator[Triple]:
    node = _node(fact)
    yield Triple(node, term("rdf:type"), term("owl:Axiom"))
    yield Triple(node, term("owl:annotatedSource"), stated.subject)
    yield Triple(node, term("owl:annotatedProperty"), stated.predicate)
    yield Triple(node, term("owl:annotatedTarget"), stated.object)
    yield _confidence(fact)


def rejection_triples(fact: Fact) -> Iterator[Triple]:
    """Describe a rejected candidate without asserting it. Its names are text, not individuals."""
    node = _node(fact)
    yield Triple(node, term("rdf:type"), term("pop:RejectedCandidate"))
    for part in ("subject", "predicate", "object"):
        yield Triple(node, term(f"pop:{part}"), Literal(getattr(fact, part)))
    yield Triple(node, term("pop:rejectedBy"), Literal(fact.rejected_by or ""))
    yield _confidence(fact)


def provenance_triples(fact: Fact, evidence: Iterable[Evidence], *, from_run: bool) -> Iterator[Triple]:
    node = _node(fact)
    passages = {BlankNode(f"{node.value}e{rank}"): passage for rank, passage in enumerate(evidence)}
    if from_run:
        yield Triple(node, term("prov:wasGeneratedBy"), _RUN)
    yield from (Triple(node, term("prov:wasDerivedFrom"), quotation) for quotation in passages)
    for quotation, passage in passages.items():
        yield Triple(quotation, term("rdf:type"), term("prov:Entity"))
        yield Triple(quotation, term("prov:value"), Literal(passage.snippet))
        for name, text in (("pop:title", passage.title), ("pop:pattern", passage.pattern)):
            if text:
                yield Triple(quotation, term(name), Literal(text))
        if page := _page(passage.url):
            yield Triple(quotation, term("prov:wasQuotedFrom"), page)
        elif passage.url:
            yield Triple(quotation, term("pop:location"), Literal(passage.url))


def _page(url: str) -> NamedNode | None:
    with suppress(ValueError):
        return NamedNode(quote(url, safe="%/:?#@!$&'()*+,;="))
    return None


def _confidence(fact: Fact) -> Triple:
    value = Literal(f"{fact.confidence:.6f}", datatype=term("xsd:decimal"))
    return Triple(_node(fact), term("pop:confidence"), value)


def _node(fact: Fact) -> BlankNode:
    return BlankNode(f"f{fact.id}")
