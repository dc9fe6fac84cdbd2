import shutil
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import populator
from populator.errors import InputError
from populator.knowledge.adding import add_to
from populator.ontology.model import Ontology
from tests.knowledge.conftest import with_evidence

TASK = """
classes: {City: {}, Country: {}}
relations:
  capital_of: {domain: City, range: Country, pairs: [[Lima, Peru]]}
  borders: {domain: Country, range: Country, symmetric: true}
"""
FOUND = [
    ("Mexico", "type", "City", 0.7),
    ("Mexico", "type", "Country", 0.9),
    ("Mexico", "capital_of", "Mexico", 0.8),
    ("USA", "type", "Country", 0.9),
    ("America", "type", "Country", 0.4, "confidence"),
    ("USA", "borders", "Mexico", 0.6),
    ("Mexico", "borders", "America", 0.7),
    ("USA", "borders", "America", 0.6),
]


@pytest.fixture
def kb(knowledge):
    return knowledge(TASK, FOUND)


def triples(kb):
    return {entry.fact.triple for entry in kb.browse() if not entry.fact.seed}


def test_a_renaming_keeps_to_its_class_and_covers_later_facts(kb):
    assert kb.rename("Mexico", " Mexico  City", "City") == "Renamed Mexico to Mexico City"
    add_to(kb.path, "later", Ontology({}), [with_evidence(("mexico", "capital_of", "New Spain", 0.9))])
    assert {fact for fact in triples(kb) if fact[0] == "Mexico City"} == {
        ("Mexico City", "type", "City"),
        ("Mexico City", "capital_of", "Mexico"),
        ("Mexico City", "capital_of", "New Spain"),
    }
    assert ("Mexico", "type", "Country") in triples(kb)
    assert kb.query("ASK { :Mexico_City :capital_of :Mexico }").answer[0]


def test_a_merge_joins_facts_and_evidence(kb):
    assert kb.merge("USA", "america") == "Merged USA into America"
    joined = kb.fact("America", "type", "Country")
    assert (joined.fact.status, joined.fact.confidence, joined.fact.aliases) == ("accepted", 0.9, ("USA",))
    assert [passage.snippet for passage in joined.grounds.evidence] == ["USA is here.", "America is here."]
    assert [fact for fact in triples(kb) if fact[1] == "borders"] == [("America", "borders", "Mexico")]
    (turned,) = (one for one in kb.fact("America", "borders", "Mexico").grounds.evidence if one.object_span)
    assert turned.snippet == "Mexico is here."


def test_a_verdict_follows_a_renaming_but_does_not_spoil_a_merge(kb):
    kb.reject("Mexico", "type", "City")
    kb.rename("Mexico", "CDMX", "City")
    assert kb.fact("CDMX", "type", "City").fact.verdict == "wrong"
    kb.withdraw("CDMX", "type", "City")
    assert kb.fact("CDMX", "type", "City").fact.accepted
    kb.reject("America", "type", "Country")
    kb.merge("America", "USA")
    assert kb.fact("USA", "type", "Country").fact.accepted
    kb.reject("USA", "type", "Country")
    assert not kb.fact("USA", "type", "Country").fact.accepted


def test_a_name_can_be_merged_into_a_seed(kb):
    kb.merge("Mexico", "Lima", "City")
    assert kb.fact("Lima", "type", "City").fact.seed and kb.status().seeds == 3
    kb.rename("Mexico", "MEXICO")
    assert ("Lima", "capital_of", "MEXICO") in triples(kb)


def test_a_whole_and_its_parts_keep_their_names(kb):
    add_to(kb.path, "recipes", Ontology({}), [with_evidence(("Soup", "hasStep", "Soup / step 1", 1))])
    for name in ("Soup", "Soup / step 1"):
        with pytest.raises(InputError, match="cannot be renamed"):
            kb.rename(name, "Stew")


def test_bad_edits_are_refused_and_change_nothing(kb):
    for edit, message in [
        (lambda: kb.rename("Lima", "Lyma"), "is a seed"),
        (lambda: kb.rename("USA", " "), "needs from 1"),
        (lambda: kb.rename("USA", "US", "City"), "No fact holds 'USA' as a City"),
        (lambda: kb.merge("USA", "Atlantis"), "No fact holds 'Atlantis'"),
        (lambda: kb.withdraw("USA", "type", "Country"), "no verdict"),
        (lambda: kb.accept("USA", "type", "Contry"), "Did you mean"),
        (lambda: kb.switch_pattern("City", "{x} !", on=False), "unknown pattern"),
    ]:
        with pytest.raises(InputError, match=message):
            edit()
    assert kb.edits() == [] and kb.undo() is None


NAMES = st.sampled_from(["Mexico", "USA", "America", "Peru", "usa", "Other"])
FACTS = st.sampled_from([fact[:3] for fact in FOUND] + [("Other", "type", "Country")])
EDITS = st.one_of(
    st.tuples(st.sampled_from(["accept", "reject", "withdraw"]), FACTS),
    st.tuples(st.just("rename"), st.tuples(NAMES, NAMES, st.sampled_from([None, "City", "Country"]))),
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(EDITS, min_size=2, max_size=6))
def test_counts_stay_true_and_undo_retraces_every_step(kb, edits):
    copy = populator.open(shutil.copy(kb.path, kb.path.with_name("copy.db")))

    def state():
        facts = [entry.fact for entry in copy.browse(status="all")]
        counted = {(one.target, one.seed, one.rejected_by): one.count for one in copy.tallies()}
        assert counted == Counter((fact.target, fact.seed, fact.rejected_by) for fact in facts)
        return {fact[1:] for fact in facts}

    states = [state()]
    for name, arguments in edits:
        try:
            getattr(copy, name)(*arguments)
        except InputError:
            continue
        states.append(state())
    for earlier in reversed(states[:-1]):
        copy.undo()
        assert state() == earlier
