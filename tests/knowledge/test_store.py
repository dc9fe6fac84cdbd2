import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import populator
from populator.bootstrap.continuation import task_digest
from populator.bootstrap.settings import Settings
from populator.errors import InputError, KnowledgeBaseError
from populator.knowledge.adding import add_facts
from populator.knowledge.database import indexing_afterwards
from populator.knowledge.records import Candidate, Grounds
from populator.knowledge.rows import Verdict
from populator.knowledge.store import Store
from populator.knowledge.verdicts import add_verdicts, remove_verdicts, with_verdicts

TASK = """
classes: {Country: {instances: [Peru, Perú]}}
relations: {borders: {domain: Country, range: Country, symmetric: true, pairs: [[Peru, Chile]]}}
"""
FOUND = [("São Paulo", "type", "Country", 0.8), ("Kenya", "borders", "Uganda", 0.3, "confidence")]


@pytest.fixture
def store(knowledge):
    with Store(knowledge(TASK, FOUND).path) as opened:
        yield opened


def test_a_name_is_found_under_any_spelling_or_alias(store):
    assert [fact.subject for name in ("sao paulo", "SAMPA") for fact in store.find(name)] == ["São Paulo"] * 2
    assert [fact.subject for fact in store.find("Uganda", "Kenya")] == ["Kenya"]
    assert store.find("Country") == []


def test_a_verdict_outranks_the_extractor_and_can_be_taken_back(store):
    add_verdicts(store, [Verdict("uganda", "borders", "KENYA", False)])
    add_verdicts(store, [Verdict("Kenya", "borders", "Uganda", True, "on the map")])
    (fact,) = store.find("Kenya")
    assert (fact.status, fact.confidence, fact.rejected_by, fact.verdict) == ("accepted", 1, None, "correct")
    assert store.verdicts() == [("Kenya", "borders", "Uganda", True, "on the map", False, 0.3)]
    remove_verdicts(store, [("Uganda", "borders", "Kenya")])
    assert store.find("Kenya")[0].rejected_by == "confidence"


def test_a_verdict_on_one_seed_spares_another_that_folds_alike(store):
    add_verdicts(store, [Verdict("Perú", "type", "Country", False)])
    assert {f.subject: f.status for f in store.find("Peru", "Country")} == {
        "Peru": "accepted",
        "Perú": "rejected",
    }


def test_a_verdict_on_an_unseen_fact_is_a_row_until_an_extractor_finds_it(store):
    add_verdicts(store, [Verdict("Oman", "type", "Country", True)])
    assert [(fact.source, fact.status) for fact in store.find("Oman")] == [("verdict", "accepted")]
    add_facts(store, "rules", [(Candidate("Oman", "type", "Country", 0.1, 0, "confidence"), Grounds())])
    assert [(fact.source, fact.status) for fact in store.find("Oman")] == [("rules", "accepted")]


def test_one_bad_verdict_stores_none(store):
    with pytest.raises(InputError, match="Did you mean 'borders'"):
        add_verdicts(store, [Verdict("Oman", "type", "Country", True), Verdict("a", "border", "b", True)])
    assert store.verdicts() == []


def test_verdicts_become_seeds_and_counterexamples(store):
    assert with_verdicts(store.ontology(), []) == store.ontology()
    verdicts = [Verdict("Kenya", "borders", "Uganda", True), Verdict("chile", "type", "Country", False)]
    task = with_verdicts(store.ontology(), verdicts)
    assert task.classes["Country"].instances == ("Peru", "Perú", "Kenya", "Uganda")
    assert task.classes["Country"].counterexamples == ("chile",)
    assert task.relations["borders"].pairs == (("Kenya", "Uganda"),)


def test_facts_need_no_task_engine_or_rounds(tmp_path, cli):
    with Store(tmp_path / "kb.db", create=True) as store:
        add_facts(store, "recipes", [(Candidate("Ceviche", "needs", "lime", 0.9, 0.9), Grounds())])
    kb = populator.open(tmp_path / "kb.db")
    assert (kb.status().found, kb.status().finished, kb.status().task) == (1, True, None)
    assert "accepted by recipes" in str(kb.explain("lime"))
    assert kb.patterns().empty and kb.evidence().empty and len(kb.facts()) == 1
    assert ":needs :lime" in cli("export", kb.path, "--format", "ttl").out


def test_a_later_format_and_a_damaged_file_are_refused(knowledge):
    path = knowledge(TASK, FOUND).path
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(KnowledgeBaseError, match="Upgrade Populator"):
        populator.open(path)
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(KnowledgeBaseError, match="malformed"):
        populator.open(path).facts()


def test_a_file_in_format_1_still_opens(tmp_path, cli):
    """The fixture was written by release 0.1.0. Never regenerate it."""
    kb = populator.open(shutil.copy(Path(__file__).parent / "fixtures" / "format-1.db", tmp_path))
    pairs = kb.facts().query("predicate == 'capital_of'")
    assert list(zip(pairs.subject, pairs.object, strict=True)) == [("Lima", "Peru"), ("Santiago", "Chile")]
    assert "rejected by your verdict" in str(kb.explain("Cuzco", "Peru"))
    assert "[Santiago] is the capital of [Chile]" in str(kb.explain("Santiago", "Chile"))
    assert "{x} is the capital of {y}" in set(kb.patterns().pattern)
    assert kb.status().finished and len(kb.history()) == 4
    assert ":capital_of :Chile" in cli("export", kb.path, "--format", "ttl").out
    with Store(kb.path) as store:
        assert store.request_log()[0][0].phrases == ("Lima", "Peru")
        assert store.run().task_digest == task_digest(store.ontology(), Settings())


def test_indexes_that_are_built_afterwards_leave_the_same_file(tmp_path):
    facts = [
        (Candidate(f"town {n}", "type", "Town", n / 9, 1, None if n % 3 else "x"), Grounds())
        for n in range(9)
    ]

    def contents(store):
        tables = ("candidates", "shelves", "(SELECT name, sql FROM sqlite_schema ORDER BY name)")
        return [store.connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]

    with Store(tmp_path / "a.db", create=True) as plain, Store(tmp_path / "b.db", create=True) as bulk:
        with pytest.raises(KeyError), indexing_afterwards(bulk.connection):
            add_facts(bulk, "test", facts)
            raise KeyError
        assert contents(bulk) == contents(plain)
        for part in (facts[:5], facts[5:]):
            add_facts(plain, "test", part)
            with indexing_afterwards(bulk.connection):
                add_facts(bulk, "test", part)
            assert contents(bulk) == contents(plain)


def test_an_export_never_replaces_another_knowledge_base(tmp_path):
    for name in ("a.db", "b.db"):
        with Store(tmp_path / name, create=True) as store:
            add_facts(store, "test", [(Candidate(name, "type", "File", 1, 1), Grounds())])
    with pytest.raises(InputError, match="is a knowledge base"):
        populator.open(tmp_path / "a.db").export(tmp_path / "b.db", "csv")
    assert list(populator.open(tmp_path / "b.db").facts().subject) == ["b.db"]
    for earlier in ("", "x", "earlier text " * 100):
        (tmp_path / "a.csv").write_text(earlier)
        populator.open(tmp_path / "a.db").export(tmp_path / "a.csv")
        assert "a.db" in (tmp_path / "a.csv").read_text()
