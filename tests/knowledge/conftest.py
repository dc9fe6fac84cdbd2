import pytest

from populator.knowledge.adding import add_facts
from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.knowledge.store import Store


@pytest.fixture
def knowledge(populate_from):
    """Make a knowledge base from a task and further facts: subject, predicate, object, confidence."""

    def make(task, facts=(), name="task.yaml"):
        kb = populate_from(["Nothing to find."], task, name, method="classic", rounds=0)
        with Store(kb.path) as store:
            add_facts(store, "rules", map(with_evidence, facts))
        return kb

    return make


def with_evidence(fact):
    subject, predicate, value, confidence, *rejected_by = fact
    passage = Evidence(f"{subject} is here.", (0, len(subject)), None, "A page", "https://example.com/a page")
    grounds = Grounds({"hits": 7}, evidence=(passage,), aliases=("Sampa",) if subject == "São Paulo" else ())
    return Candidate(subject, predicate, value, confidence, confidence, *rejected_by), grounds
