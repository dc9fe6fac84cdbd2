import io
import json

import owlrl
import pyoxigraph
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib import OWL, PROV, RDF, RDFS, SKOS, Literal, Namespace, URIRef
from rdflib.compare import isomorphic, to_canonical_graph

from populator.errors import InputError
from populator.knowledge.rdf.literals import typed_literal
from populator.knowledge.rdf.naming import local_name
from populator.knowledge.rows import Verdict
from populator.knowledge.store import Store
from populator.knowledge.verdicts import add_verdicts
from populator.ontology.loading import load_ontology

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

SYNTAXES = {
    "ttl": ("turtle", pyoxigraph.RdfFormat.TURTLE),
    "nt": ("nt", pyoxigraph.RdfFormat.N_TRIPLES),
    "rdfxml": ("xml", pyoxigraph.RdfFormat.RDF_XML),
    "jsonld": ("json-ld", pyoxigraph.RdfFormat.JSON_LD),
}
AWKWARD = [
    'Sam "Ace" Ray',
    "This (journal)",
    "Acme Inc.",
    "Acme Inc",
    "50%",
    "東京",
    "a b",
    "a_b",
    "=1+1",
    "<b>x</b>",
    "back\\slash",
    "-1",
    "..",
    "City",
    "C++",
    "C#",
]
TASK = """
classes:
  City: {instances: [Lima], disjoint_with: Country}
  Country: {labels: [country, countries, nation, nations]}
relations:
  1st city of?: {domain: City, range: Country, functional: true, pairs: [[Paris, France]]}
"""
GEO = Namespace("http://example.com/geo#")
ONTOLOGY = """
@prefix : <http://example.com/geo#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
<http://example.com/geo> a owl:Ontology; rdfs:comment "Two\\r\\nlines\u00a0"@en .
:City a owl:Class; owl:disjointWith :Country;
    rdfs:subClassOf [a owl:Restriction; owl:onProperty :capitalOf; owl:allValuesFrom :Country] .
:Country a owl:Class .
:capitalOf a owl:ObjectProperty, owl:InverseFunctionalProperty; rdfs:domain :City; rdfs:range :Country .
:largerThan a owl:AsymmetricProperty, owl:ObjectProperty; rdfs:domain :City; rdfs:range :City .
:people a owl:DatatypeProperty, owl:FunctionalProperty; rdfs:domain :City; rdfs:range xsd:integer .
:Q1 a :City; rdfs:label "Lima"@en; :capitalOf :Peru; :people 9000000 .
:Peru a :Country .
:Quito a :Country; rdfs:label "Not a city" .
"""
FOUND = [
    ("Quito", "type", "City", 0.9),
    ("Quito", "people", "2,011,388", 0.9),
    ("Quito", "people", "12", 0.6),
    ("Cuzco", "people", "many", 0.6),
    ("Cuzco", "capitalOf", "Peru", 0.6),
    ("Singapore", "capitalOf", "Singapore", 0.9),
    ("Singapore", "type", "City", 0.9),
    ("Singapore", "type", "Country", 0.9),
    ("Lima", "largerThan", "Quito", 0.9),
    ("Quito", "largerThan", "Lima", 0.5),
    ("São Paulo", "type", "City", 0.8),
    ("It", "type", "City", 0.1, "stopword"),
]


def exported(kb, format="ttl", **options):
    stream = io.StringIO()
    kb.export(stream, format, **options)
    return stream.getvalue()


def graph_of(kb, format="ttl", **options):
    return rdflib.Graph().parse(data=exported(kb, format, **options), format=SYNTAXES[format][0])


def named(graph, label):
    (node,) = (
        node
        for node in graph.subjects(RDFS.label, Literal(label))
        if (node, RDF.type, OWL.Class) not in graph
    )
    return node


def inconsistencies(graph):
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    return list(graph.objects(None, URIRef("http://www.daml.org/2002/03/agents/agent-ont#error")))


@pytest.fixture
def geography(knowledge):
    return knowledge(ONTOLOGY, FOUND, "geo.ttl")


@pytest.mark.parametrize("format", SYNTAXES)
def test_awkward_names_get_distinct_iris_and_survive_a_round_trip(knowledge, tmp_path, format):
    kb = knowledge(TASK, [(name, "type", "City", 0.9) for name in AWKWARD])
    graph = graph_of(kb, format)
    assert len({named(graph, name) for name in AWKWARD}) == len(AWKWARD)
    assert isomorphic(graph, graph_of(kb, "nt"))
    assert len(set(pyoxigraph.parse(exported(kb, format), SYNTAXES[format][1]))) == len(graph)

    kb.export(tmp_path / f"again.{format}")
    again = load_ontology(tmp_path / f"again.{format}")
    assert sorted(again.classes["City"].instances) == sorted([*AWKWARD, "Lima", "Paris"])
    assert again.classes["Country"].labels == ("country", "countries", "nation", "nations")
    assert again.are_disjoint("City", "Country")
    (relation,) = again.relations.values()
    assert (relation.pairs, relation.functional) == ((("Paris", "France"),), True)


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_two_names_get_valid_and_distinct_iris(one, other):
    nodes = {pyoxigraph.NamedNode(f"http://example.com/#{local_name(name)}") for name in (one, other)}
    assert len(nodes) == len({one, other})
    assert "__" not in local_name(one)


@pytest.mark.parametrize("format", SYNTAXES)
def test_the_users_axioms_and_iris_are_kept(geography, format):
    graph = graph_of(geography, format)
    assert set(to_canonical_graph(rdflib.Graph().parse(data=ONTOLOGY))) <= set(to_canonical_graph(graph))
    quito = named(graph, "Quito")
    assert quito != GEO.Quito and quito.startswith(GEO)
    assert (GEO.Q1, GEO.largerThan, quito) in graph
    assert list(graph.objects(quito, GEO.people)) == [Literal("2011388", datatype=rdflib.XSD.integer)]
    assert graph.value(GEO["São_Paulo"], SKOS.altLabel) == Literal("Sampa")
    assert graph.value(GEO.Peru, RDFS.label) == Literal("Peru")


def test_an_export_is_consistent_under_owl_rl_and_says_what_it_left_out(geography, caplog):
    graph = graph_of(geography, all=True, provenance=True)
    assert inconsistencies(graph) == []
    assert all(one == other for one, other in graph.subject_objects(OWL.sameAs) if isinstance(one, URIRef))
    for cause in ("people is functional", "inverse functional", "asymmetric", "datatype of people"):
        assert cause in caplog.text


def test_the_reasoner_does_notice_an_inconsistency():
    assert inconsistencies(rdflib.Graph().parse(data=ONTOLOGY + ":Peru a :City ."))


@pytest.mark.parametrize("format", SYNTAXES)
def test_confidence_and_provenance_annotate_new_facts(geography, format):
    assert (None, RDF.type, OWL.Axiom) not in graph_of(geography, format)
    graph = graph_of(geography, format, provenance=True)
    axiom = graph.value(None, OWL.annotatedSource, GEO["São_Paulo"])
    assert float(graph.value(axiom, URIRef("urn:populator:confidence"))) == 0.8
    passage = graph.value(axiom, PROV.wasDerivedFrom)
    assert graph.value(passage, PROV.value) == Literal("São Paulo is here.")
    assert graph.value(passage, PROV.wasQuotedFrom) == URIRef("https://example.com/a%20page")


def test_a_rejected_candidate_is_described_but_never_asserted(geography):
    graph = graph_of(geography, all=True)
    assert (None, URIRef("urn:populator:rejectedBy"), Literal("stopword")) in graph
    assert (None, RDFS.label, Literal("It")) not in graph


def test_a_seed_judged_wrong_leaves_the_users_axioms(geography):
    with Store(geography.path) as store:
        add_verdicts(store, [Verdict("Lima", "capitalOf", "Peru", False)])
    assert list(graph_of(geography).subjects(GEO.capitalOf, GEO.Peru)) == [GEO.Cuzco]


def test_characters_that_xml_forbids_do_not_break_it(knowledge):
    graph = graph_of(knowledge(TASK, [("a\x01b", "type", "City", 0.9)]), "rdfxml")
    assert named(graph, "a\ufffdb").endswith("/a%01b")


def test_facts_outside_the_task_and_another_namespace(knowledge):
    kb = knowledge(TASK, [("Ceviche", "type", "Dish", 0.9), ("Ceviche", "comes from", "Lima", 0.9)])
    mine = Namespace("https://example.com/mine/")
    graph = graph_of(kb, namespace="https://example.com/mine")
    assert {(mine.Ceviche, RDF.type, mine.Dish), (mine.Ceviche, mine.comes_from, mine.Lima)} <= set(graph)
    with pytest.raises(InputError, match="not an IRI"):
        exported(kb, namespace="my things")


@pytest.mark.parametrize(
    ("text", "datatype", "lexical"),
    [
        ("1,285", "integer", "1285"),
        ("1,28", "integer", None),
        ("1.5", "integer", None),
        ("−3", "nonNegativeInteger", None),
        ("300", "byte", None),
        ("1,285.2", "decimal", "1285.2"),
        ("476", "gYear", "0476"),
        ("1750s", "gYear", None),
        ("January 27, 1756", "date", "1756-01-27"),
        ("27 January 1756", "dateTime", "1756-01-27T00:00:00"),
        ("01/02/2024", "date", None),
        ("True", "boolean", "true"),
        ("1,285", "string", "1,285"),
    ],
)
def test_typed_literals(text, datatype, lexical):
    literal = typed_literal(text, str(rdflib.XSD[datatype]))
    assert (literal and literal.value) == lexical


def test_sparql_from_python(geography):
    answer = geography.query("SELECT ?name ?n { ?city :people ?n; rdfs:label ?name } ORDER BY ?n")
    assert answer.to_dict("list") == {"name": ["Quito", "Lima"], "n": [2011388, 9000000]}
    assert geography.query("ASK { ?x pop:confidence 0.8 }", confidence=True).answer[0]
    assert len(geography.query("CONSTRUCT WHERE { ?x :capitalOf ?y }")) == 2


def test_sparql_from_the_command_line(knowledge, cli, tmp_path):
    kb = knowledge(TASK, [("=1+1", "type", "Country", 0.9)])
    query = tmp_path / "names.rq"
    query.write_text("SELECT ?name ?none { [a :Country; rdfs:label ?name] } ORDER BY ?name")
    assert cli("query", kb.path, query).out == "name    none\n=1+1\nFrance\n"
    assert cli("query", kb.path, query, "--format", "csv").out == "name,none\n'=1+1,\nFrance,\n"
    assert json.loads(cli("query", kb.path, query, "--format", "json").out)[0] == {
        "name": "=1+1",
        "none": None,
    }


@pytest.mark.parametrize(
    ("sparql", "cause"),
    [
        ("SELECT ?x {\n?x", "near line 2"),
        ("DELETE WHERE { ?s ?p ?o }", "must be a SELECT"),
        ("ASK " + "{" * 9000 + "}" * 9000, "nests"),
    ],
    ids=["syntax", "update", "nesting"],
)
def test_a_bad_query_is_refused(geography, sparql, cause):
    with pytest.raises(InputError, match=cause):
        geography.query(sparql)
