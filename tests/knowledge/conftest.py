import pytest

import populator
from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.knowledge.store import Store
from populator.knowledge.writing import add_facts


@pytest.fixture
def knowledge(tmp_path):
    """Make a knowledge base from a task and further facts: subject, predicate, object, confidence."""
    from populator.search.indexing import index_documents
    from populator.text.documents import Document

    index_documents([Document("Nothing to find.", "", "")], tmp_path / "index")

    def make(task, facts=(), name="task.yaml"):
        (tmp_path / name).write_text(task, encoding="utf-8")
        kb = populator.populate(
            tmp_path / name,
            search=f"local:{tmp_path / 'index'}",
            cache=tmp_path / "cache",
            out=tmp_path / f"{name}.db",
            method="classic",
            rounds=0,
        )
        with Store(kb.path) as store:
            add_facts(store, "rules", map(with_evidence, facts))
        return kb

    return make


def with_evidence(fact):
    subject, predicate, value, confidence, *rejected_by = fact
    passage = Evidence(f"{subject} is here.", (0, len(subject)), None, "A page", "https://example.com/a page")
    grounds = Grounds({"hits": 7}, evidence=(passage,), aliases=("Sampa",) if subject == "São Paulo" else ())
    return Candidate(subject, predicate, value, confidence, confidence, *rejected_by), grounds
