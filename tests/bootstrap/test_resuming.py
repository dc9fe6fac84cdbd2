from dataclasses import replace

import pytest

from benchmarks.search.loopback import Response, Server
from populator.bootstrap.coupled import CoupledMethod
from populator.errors import KnowledgeBaseError
from populator.knowledge.adding import add_to
from populator.knowledge.store import Store
from populator.knowledge.writing import write_meta
from populator.ontology.model import Ontology, OntologyClass

TASK = """
classes: {City: {}, Country: {instances: [Kenya, Ghana, Norway, Nepal], complete: true}}
relations:
  capital_of: {domain: City, range: Country, pairs: [[Lima, Peru], [Santiago, Chile], [Oslo, Norway]]}
"""
PAIRS = ["Lima Peru", "Santiago Chile", "Oslo Norway", "Nairobi Kenya", "Accra Ghana", "Kathmandu Nepal"]
TEXT = [
    form.format(*pair.split())
    for pair in PAIRS
    for form in ("We know that {} is the capital of {} today.", "We saw cities such as {} and left.")
]


def found(kb):
    return {entry.fact.subject for entry in kb.browse("capital_of") if not entry.fact.seed}


def tamper(kb, **places):
    with Store(kb.path) as store:
        write_meta(store, "run", replace(store.run(), places=store.run().places | places))


def test_a_run_continues_from_anywhere_without_its_task_file(populate_from, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kb = populate_from(TEXT, TASK, method="classic", budget=3, search="local:index", cache="cache")
    add_to(kb.path, "rules", Ontology({"Speaker": OntologyClass("Speaker", ("speaker",))}), [])
    (tmp_path / "task.yaml").unlink()
    monkeypatch.chdir(tmp_path / "index")
    kb.resume()
    assert kb.status().requests == 3
    kb.resume(budget=500)
    assert found(kb) == {"Nairobi", "Accra", "Kathmandu"} and kb.status().fetched == kb.status().requests
    assert "Speaker" in kb.ontology().classes


@pytest.mark.parametrize("method", ["classic", "coupled"])
def test_a_switched_off_pattern_gives_no_evidence_until_it_is_on_again(populate_from, method):
    kb = populate_from(TEXT, TASK, method=method)
    before = found(kb)
    pattern = kb.fact("Accra", "capital_of", "Ghana").grounds.evidence[0].pattern
    assert "Accra" in before and kb.browse(pattern=pattern).total
    kb.switch_pattern("capital_of", pattern, on=False)
    assert kb.has_unused_edits()
    kb.resume()
    assert not kb.has_unused_edits() and not kb.browse("capital_of", pattern=pattern, status="all").total
    kb.undo()
    kb.resume()
    assert found(kb) == before and kb.switched_off() == {}


def test_edits_made_during_a_run_outlast_it_and_the_next(populate_from):
    kb = populate_from(TEXT, TASK, method="classic")
    kb.rename("Accra", "Akra")
    kb.accept("Nairobi", "capital_of", "Kenya")
    kb.resume(progress=lambda _: kb.reject("Kathmandu", "capital_of", "Nepal"))
    assert found(kb) == {"Akra", "Nairobi"} and kb.has_unused_edits()
    assert found(populate_from(TEXT, TASK, method="classic")) == {"Akra", "Nairobi"}


def test_the_coupled_method_is_told_which_seeds_the_task_gave(populate_from, monkeypatch):
    kb, told = populate_from(TEXT, TASK), []
    kb.accept("Accra", "capital_of", "Ghana")
    kb.reject("Oslo", "capital_of", "Norway")
    monkeypatch.setattr(CoupledMethod, "anchor_to", lambda method, task: told.append(task))
    kb.resume()
    assert [task.relations["capital_of"].pairs for task in told] == [
        (("Lima", "Peru"), ("Santiago", "Chile"))
    ]


@pytest.mark.parametrize("option", ["search", "counts"])
def test_a_stored_address_is_not_contacted(populate_from, option):
    kb, asked = populate_from(TEXT, TASK, method="classic", rounds=0), []
    with Server(lambda request: asked.append(request) or Response({})) as own:
        tamper(kb, **{option: f"opensearch:{own.url}/index"})
        with pytest.raises(KnowledgeBaseError, match=f"name it yourself with --{option}"):
            kb.resume()
    assert asked == []


def test_a_stored_folder_is_not_created(populate_from, tmp_path, monkeypatch):
    kb = populate_from(TEXT, TASK, method="classic", rounds=0)
    monkeypatch.chdir(tmp_path)
    tamper(kb, cache=str(tmp_path / "planted"))
    kb.resume()
    assert found(kb) and not (tmp_path / "planted").exists()
