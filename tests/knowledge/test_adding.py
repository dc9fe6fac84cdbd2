import sqlite3
from contextlib import closing

import pytest

import populator
from populator.errors import InputError
from populator.knowledge import adding
from populator.knowledge.adding import add_to
from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.ontology.merging import TEXT
from populator.ontology.model import Ontology, OntologyClass, Relation

COUNT = OntologyClass("Count", ("count",), datatype="http://www.w3.org/2001/XMLSchema#integer")
SEATS = "SELECT ?name ?seats { [ a/rdfs:subClassOf :Event ; rdfs:label ?name ; :seats ?seats ] }"


def ontology_of(domain="Talk", values=COUNT):
    classes = [
        OntologyClass("Event", ("event",)),
        OntologyClass(domain, ("a",), subclass_of=("Event",)),
        values,
    ]
    relation = Relation("seats", domain, values.name, ("seats",))
    return Ontology({known.name: known for known in classes}, {"seats": relation})


def fact(subject, predicate, value, snippet="As announced.", confidence=0.9, rejected_by=None):
    grounds = Grounds(evidence=(Evidence(snippet, None, (0, 2), "Notice", "notice.txt"),))
    return Candidate(subject, predicate, value, confidence, confidence, rejected_by), grounds


FACTS = [fact("Bees", "type", "Talk"), fact("Bees", "seats", "40")]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def test_a_new_knowledge_base_can_be_explained_and_queried(tmp_path):
    assert add_to(tmp_path / "kb.db", "rules", ontology_of(), FACTS) == (2, 2)
    kb = populator.open(tmp_path / "kb.db")
    assert kb.status().accepted == 2
    assert "accepted by rules" in repr(kb.explain("bees"))
    assert kb.query(SEATS).values.tolist() == [["Bees", 40]]


@pytest.mark.parametrize("batch", [1, 100])
def test_repeats_change_nothing_and_new_evidence_is_appended(tmp_path, monkeypatch, batch):
    monkeypatch.setattr(adding, "_BATCH", batch)
    path = tmp_path / "kb.db"
    assert add_to(path, "rules", ontology_of(), FACTS * 2) == (2, 2)
    before = dump(path)
    assert add_to(path, "rules", ontology_of(), FACTS) == (0, 0)
    assert dump(path) == before
    later = [
        fact("Bees", "seats", "40", "Again.", 0.95),
        fact("Bees", "seats", "40", "Hm.", 0.99, "confidence"),
    ]
    assert add_to(path, "rules", ontology_of(), later) == (0, 2)
    kb = populator.open(path)
    assert kb.facts().query("predicate == 'seats'").confidence.tolist() == [0.95]
    assert kb.evidence().query("predicate == 'seats'").snippet.tolist() == ["As announced.", "Again.", "Hm."]


def test_an_edit_does_not_wait_for_a_slow_extractor(tmp_path):
    def facts():
        populator.open(path).reject("Bees", "type", "Talk")
        yield fact("Ants", "type", "Talk")

    add_to(path := tmp_path / "kb.db", "rules", ontology_of(), FACTS)
    add_to(path, "rules", ontology_of(), facts())
    assert populator.open(path).browse("Talk").frame().subject.tolist() == ["Ants"]


def test_a_failure_adds_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(adding, "_BATCH", 1)

    def failing():
        yield fact("Ants", "type", "Class")
        raise InputError("unreadable")

    path = tmp_path / "kb.db"
    add_to(path, "rules", ontology_of(), FACTS)
    before = dump(path)
    with pytest.raises(InputError, match="unreadable"):
        add_to(path, "rules", ontology_of("Class"), failing())
    with pytest.raises(InputError, match="'seats' would stand both for things and for plain values"):
        add_to(path, "fields", ontology_of(values=OntologyClass("Chair", ("chair",))), [])
    assert dump(path) == before


def test_a_relation_that_two_extractors_declare_keeps_the_facts_of_both(tmp_path):
    path = tmp_path / "kb.db"
    add_to(path, "rules", ontology_of(), FACTS)
    add_to(
        path,
        "fields",
        ontology_of("Play", TEXT),
        [fact("Lear", "type", "Play"), fact("Lear", "seats", "few")],
    )
    kb = populator.open(path)
    assert sorted(kb.query(SEATS).values.tolist()) == [["Bees", "40"], ["Lear", "few"]]
    assert kb.query("ASK { :seats rdfs:domain owl:Thing }").answer[0]


@pytest.mark.parametrize(
    ("name", "task"),
    [
        ("task.yaml", "classes: {Country: {instances: [Peru]}}"),
        (
            "task.ttl",
            """@prefix : <https://example.org/g#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
            :Country a owl:Class . :Peru a :Country .""",
        ),
    ],
)
def test_a_run_in_the_same_file_keeps_what_was_added(tmp_path, populate_from, name, task):
    add_to(tmp_path / "kb.db", "rules", ontology_of(), FACTS)
    populate_from(["Nothing."], "classes: {River: {instances: [Nile]}}", method="classic", rounds=0)
    kb = populate_from(["Nothing."], task, name, method="classic", rounds=0)
    assert kb.query(SEATS).values.tolist() == [["Bees", 40]]
    assert kb.query("ASK { ?country a :Country }").answer[0]
    assert "River" not in kb.status().targets
