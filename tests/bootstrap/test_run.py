"""The run loop, driven by a method that follows a script."""

import sqlite3
from dataclasses import replace

import pytest

from populator.bootstrap.run import RunOptions, run_task
from populator.bootstrap.settings import Settings
from populator.errors import InputError, KnowledgeBaseError
from populator.knowledge.adding import add_facts
from populator.knowledge.records import Candidate, Evidence, Grounds, PatternRecord
from populator.knowledge.rows import Verdict
from populator.knowledge.store import Store
from populator.knowledge.verdicts import add_verdicts
from populator.ontology.model import Ontology, OntologyClass, Relation
from populator.search.engine import Query
from populator.search.indexing import index_documents
from populator.text.documents import Document

COUNTRY = OntologyClass("Country", ("country", "countries"), ("Peru", "Perú", "Chile"))
BORDERS = Relation("borders", "Country", "Country", ("borders",), (("Peru", "Chile"),), symmetric=True)
TASK = Ontology({"Country": COUNTRY}, {"borders": BORDERS})


def country(name, confidence, rejected_by=None):
    return Candidate(name, "type", "Country", confidence, confidence, rejected_by)


SCRIPT = [
    [
        country("Bolivia", 0.9),
        country("Cuzco", 0.6),
        country("Sao Tome", 0.7),
        country("It", 0.1, "stopword"),
    ],
    [country("Bolivia", 0.95), country("Cuzco", 0.2, "confidence"), country("São Tomé", 0.7)],
    [country("Bolivia", 0.96), country("Cuzco", 0.2, "confidence"), country("São Tomé", 0.7)],
]


class Scripted:
    """Asks two queries a round, and reports the script's candidates for that round."""

    def __init__(self, script=SCRIPT, before_round=lambda number: None):
        self.script, self.before_round = script, before_round
        self.earlier, self.grounded = [], []

    def __call__(self, ontology, searcher, settings):
        self.ontology, self.searcher = ontology, searcher
        return self

    def run_round(self, earlier):
        self.earlier.append(list(earlier))
        self.before_round(self.round)
        self.searcher.ask(queries_of(self.round))
        return "the script ended" if self.round >= len(self.script) else None

    @property
    def round(self):
        return len(self.earlier)

    def candidates(self):
        return self.script[self.round - 1]

    def grounds(self, candidate):
        self.grounded.append((self.round, candidate.subject))
        text = f"{candidate.subject} {candidate.object}"
        spans = (0, len(candidate.subject)), (len(candidate.subject) + 1, len(text))
        return Grounds({"round": self.round}, evidence=(Evidence(text, *spans),))

    def patterns(self):
        return [PatternRecord("Country", "{class} such as {x}", self.round, 1.0, 1.0)]

    def unseen_seeds(self):
        return []


def queries_of(number):
    return [Query((f"round {number}",)), Query((f"round {number}", "again"), count_only=True)]


def interrupt_at(wanted):
    def before_round(number):
        if number == wanted:
            raise KeyboardInterrupt

    return before_round


@pytest.fixture
def out(tmp_path):
    return tmp_path / "runs" / "task.db"


@pytest.fixture
def run(tmp_path, out):
    index_documents([Document("Peru borders Chile.", "Peru", "")], tmp_path / "index")

    def start(method=None, task=TASK, **options):
        method = method or Scripted()
        options = RunOptions(
            **{"search": f"local:{tmp_path / 'index'}", "cache": tmp_path / "cache"} | options
        )
        run_task(task, out, options, make_method=method)
        return method

    return start


def found(path):
    with Store(path) as store:
        return {
            fact.subject: (fact.status, fact.confidence) for fact in store.facts(all=True) if not fact.seed
        }


def contents(path):
    with Store(path) as store:
        facts = [(fact[1:], store.grounds(fact)) for fact in store.facts(all=True)]
        return facts, store.history(), store.rounds(), store.request_log(), store.patterns()


def test_the_end_state_and_its_history_are_stored(run, out):
    run()
    assert found(out) == {
        "Bolivia": ("accepted", 0.96),
        "São Tomé": ("accepted", 0.7),
        "Cuzco": ("rejected", 0.2),
    }
    with Store(out) as store:
        assert [(c.round, c.subject, c.accepted) for c in store.history() if c.round > 1] == [
            (2, "Cuzco", False),
            (2, "São Tomé", True),
            (2, "Sao Tome", False),
        ]
        assert store.rounds() == [(1, 2, 3), (2, 4, 2), (3, 6, 2)]
        assert store.request_log() == [queries_of(number) for number in (1, 2, 3)]
        assert (store.run().stopped_by, store.run().stop_reason) == ("method", "the script ended")
        assert store.ontology() == TASK


def test_between_rounds_grounds_are_asked_only_for_new_facts(run):
    early = [call for call in run().grounded if call[0] < 3]
    assert early == [(1, "Bolivia"), (1, "Cuzco"), (1, "Sao Tome"), (2, "São Tomé")]


def test_zero_rounds_store_every_seed_and_search_nothing(run, out):
    assert run(rounds=0).round == 0
    with Store(out) as store:
        assert sorted(fact[1:4] for fact in store.facts()) == sorted(TASK.seeds())
        assert store.run().finished
    run()
    assert "Bolivia" in found(out)


def test_a_seed_keeps_the_users_spelling_order_and_status(run, out):
    run(Scripted([[country("PERU", 0.1, "stopword"), Candidate("Chile", "borders", "Peru", 0.8, 3)]]))
    with Store(out) as store:
        assert sorted(fact[1:5] for fact in store.facts()) == sorted((*seed, 1.0) for seed in TASK.seeds())
        (passage,) = store.evidence(*store.find("Chile", "Peru"))
        assert passage.snippet[slice(*passage.subject_span)] == "Peru"


def test_an_interrupted_run_keeps_its_rounds_and_resumes_to_the_same_result(run, out):
    run()
    uninterrupted = contents(out)
    with pytest.raises(KeyboardInterrupt):
        run(Scripted(before_round=interrupt_at(3)), overwrite=True)
    assert found(out)["Bolivia"] == ("accepted", 0.9)
    assert run().earlier == [queries_of(1), queries_of(2), []]
    assert contents(out) == uninterrupted


def test_nothing_is_written_until_the_run_has_caught_up(run, out):
    run(rounds=2)
    before = contents(out)
    with pytest.raises(KeyboardInterrupt):
        run(Scripted(before_round=interrupt_at(2)))
    assert contents(out) == before


def test_a_larger_budget_continues_and_pays_only_for_what_is_new(run, out):
    run(budget=3)
    with Store(out) as store:
        assert (store.run().stopped_by, store.run().requests) == ("budget", 3)
    assert run(budget=3).round == 0
    assert run(budget=6).earlier == [queries_of(1), queries_of(2)[:1], []]
    with Store(out) as store:
        assert (store.run().stopped_by, store.run().requests, store.run().fetched) == ("method", 6, 6)


def test_verdicts_continue_a_run_as_seeds_and_counterexamples_and_outrank_it(run, out):
    run()
    assert run().round == 0
    with Store(out) as store:
        add_verdicts(
            store, [Verdict("cuzco", "type", "Country", True), Verdict("Bolivia", "type", "Country", False)]
        )
    handed = run().ontology.classes["Country"]
    assert (handed.instances[-1], handed.counterexamples) == ("cuzco", ("Bolivia",))
    assert (found(out)["Cuzco"], found(out)["Bolivia"]) == (("accepted", 1.0), ("rejected", 0.0))
    assert run().round == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"task": replace(TASK, relations={})}, "another version of the task"),
        ({"settings": Settings(threshold=3)}, "threshold was the default"),
    ],
)
def test_a_changed_run_needs_overwrite(run, out, change, cause):
    run()
    before = contents(out)
    with pytest.raises(KnowledgeBaseError, match=f"{cause}.*--overwrite"):
        run(**change)
    assert contents(out) == before
    assert run(**change, overwrite=True).earlier == [[], [], []]


def test_a_rebuilt_index_needs_overwrite(run, tmp_path):
    run()
    index_documents([Document("Other text.", "", "")], tmp_path / "index")
    with pytest.raises(KnowledgeBaseError, match="before it changed"):
        run()


def test_overwrite_keeps_verdicts_and_the_facts_of_other_extractors(run, out):
    run()
    with Store(out) as store:
        add_verdicts(store, [Verdict("Cuzco", "type", "Country", True)])
        add_facts(store, "recipes", [(Candidate("Ceviche", "needs", "lime", 0.9, 0.9), Grounds())])
    run(rounds=0, overwrite=True)
    assert found(out) == {"Cuzco": ("accepted", 1.0), "Ceviche": ("accepted", 0.9)}


def test_a_method_that_cannot_be_built_leaves_the_earlier_run_whole(run, out):
    def broken(*arguments):
        raise InputError("no such gazetteer")

    run()
    with pytest.raises(InputError):
        run(broken, overwrite=True)
    assert "Bolivia" in found(out)


def test_a_reader_neither_blocks_a_run_nor_sees_half_a_round(run, out):
    run(rounds=1)
    with Store(out) as store:
        facts = store.facts()
        next(facts)
        run()
        assert "Sao Tome" in [fact.subject for fact in facts]
    assert "Sao Tome" not in found(out)


def test_of_two_runs_on_one_file_the_first_stops(run, out):
    with pytest.raises(KnowledgeBaseError, match="another run has taken over"):
        run(Scripted(before_round=lambda number: number == 2 and run()))
    assert found(out)["Bolivia"] == ("accepted", 0.96)


@pytest.mark.parametrize("is_database", [False, True])
def test_a_file_that_is_not_a_knowledge_base_is_never_overwritten(run, out, is_database):
    out.parent.mkdir()
    if is_database:
        sqlite3.connect(out).execute("CREATE TABLE notes (text)").connection.close()
    else:
        out.write_text("My notes, which matter to me.\n" * 9)
    before = out.read_bytes()
    with pytest.raises(KnowledgeBaseError, match="not a Populator knowledge base"):
        run(overwrite=True)
    assert out.read_bytes() == before
