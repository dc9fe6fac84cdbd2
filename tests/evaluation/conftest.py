import pandas as pd
import pytest

import populator
from populator.bootstrap.run import RunOptions, run_task
from populator.knowledge.records import Candidate, Evidence, Grounds, PatternRecord
from populator.ontology.loading import load_ontology
from populator.search.engine import Query
from populator.search.indexing import index_documents
from populator.text.documents import Document

TASK = """\
classes:
  Restaurant: {labels: [restaurant, restaurants], instances: [Subway, Nando's], exclude: [nationalities]}
  Country: {instances: [Peru, Chad, Japan], complete: true}
relations:
  operates_in: {domain: Restaurant, range: Country, pairs: [[Subway, Peru]]}
  founded_in: {domain: Restaurant, range: Country}
  borders: {domain: Country, range: Country, symmetric: true, pairs: [[Peru, Chile]]}
"""
CHAINS = ["Subway", "Nando's", "KFC", "Taco Town", "Café Rio", "Wimpy", "Molly's", "Pizza Barn"]


class ScriptedMethod:
    """Two rounds: the second withdraws "Bank" and finds more."""

    ROUNDS = (
        [("KFC", 0.9, 500, None), ("Bank", 0.6, 60, None)],
        [
            ("KFC", 0.9, 500, None),
            ("=1+1", 0.8, 90, None),
            ("Café Rio", 0.7, 70, None),
            ("Chinese", 0.65, 288, "gazetteer"),
            ("This", 0.55, 166, "stopword"),
            ("Wimpy", 0.4, 40, "hit count"),
            ("It", 0.3, 28, "hit count"),
            ("Bank", 0.2, 12, "hit count"),
        ],
    )

    def __init__(self, ontology, searcher, settings):
        self._searcher, self._round = searcher, 0

    def run_round(self, earlier):
        self._round += 1
        self._searcher.ask([Query((f"round {self._round}",))])
        return "the script has ended" if self._round == len(self.ROUNDS) else None

    def candidates(self):
        return [Candidate(name, "type", "Restaurant", *rest) for name, *rest in self.ROUNDS[self._round - 1]]

    def grounds(self, candidate):
        pattern = "{class} like {x}" if candidate.confidence > 0.5 else "{x} is a {class}"
        return Grounds(evidence=(Evidence(f"restaurants like {candidate.subject}", None, pattern=pattern),))

    def patterns(self):
        return [PatternRecord("Restaurant", "{class} like {x}", 5, 0.75, 1.0)]

    def unseen_seeds(self):
        return []


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    index = tmp_path_factory.mktemp("corpus") / "index"
    sentences = [
        f"On day {day} we ate at restaurants {link} {chain} and left."
        for number, chain in enumerate([*CHAINS[:-1], "Bank", "Chinese"])
        for day in range(10 - number)
        for link in ("such as", "like")
    ]
    index_documents([Document(text, "Diary", f"diary/{n}") for n, text in enumerate(sentences)], index)
    return f"local:{index}"


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding=encoding)
        return path

    return write


@pytest.fixture
def task(write):
    return write("task.yaml", TASK)


@pytest.fixture
def gold(write):
    return write("chains.txt", "\n".join(CHAINS))


@pytest.fixture
def scripted(task, engine, tmp_path):
    def run(name="run.db", rounds=None):
        options = RunOptions(search=engine, cache=tmp_path / "cache", rounds=rounds)
        run_task(load_ontology(task), tmp_path / name, options, make_method=ScriptedMethod)
        return populator.open(tmp_path / name)

    return run


@pytest.fixture
def kb(scripted):
    return scripted()


@pytest.fixture
def score(task, write):
    """Score facts written as "subject/predicate/object" against the text of a gold file."""

    def score(gold_text, *facts, name="gold.csv", **options):
        frame = pd.DataFrame([fact.split("/") for fact in facts], columns=["subject", "predicate", "object"])
        return populator.evaluate_facts(frame, task, write(name, gold_text), **options)

    return score
