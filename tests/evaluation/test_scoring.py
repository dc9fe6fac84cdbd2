import gzip
import json
import random
import runpy
from collections import defaultdict

import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import populator
from populator.errors import InputError
from populator.ontology.loading import load_ontology


@pytest.fixture
def evaluation(kb, gold):
    return kb.evaluate(gold)


def accepted(evaluation):
    return evaluation.facts().query("accepted")["subject"].tolist()


def test_headline_figures(evaluation):
    assert (evaluation.precision, evaluation.recall) == pytest.approx((2 / 3, 2 / 6))
    facts = evaluation.facts()
    among_candidates = average_precision_score(facts["outcome"] != "wrong", facts["confidence"])
    assert evaluation.summary()["average_precision"] == pytest.approx(among_candidates * 3 / 6)
    assert evaluation.precision_at([1, 2, 100]).to_numpy().tolist() == [[1, 1], [2, 0.5]]


def test_a_recut_needs_no_search_and_leaves_the_original(evaluation):
    assert accepted(evaluation.recut(80)) == ["KFC", "=1+1"]
    assert accepted(evaluation.recut(min_confidence=0.25)) == ["KFC", "=1+1", "Café Rio", "Wimpy"]
    assert accepted(evaluation.recut(100, passes=[])) == ["KFC", "Chinese", "This"]
    assert accepted(evaluation.recut(passes=["stopword"])) == ["KFC", "=1+1", "Café Rio", "Chinese"]
    assert accepted(evaluation) == ["KFC", "=1+1", "Café Rio"]
    with pytest.raises(InputError, match="Did you mean 'stopword'"):
        evaluation.recut(passes=["stopwords"])


@pytest.mark.parametrize("passes", [None, []])
def test_each_point_of_a_sweep_is_that_recut(evaluation, passes):
    sweep = evaluation.recut(passes=passes).sweep("score")
    assert len(sweep) == (5 if passes is None else 8)
    for point in sweep.itertuples():
        recut = evaluation.recut(point.threshold, passes=passes)
        assert (point.precision, point.recall) == pytest.approx((recut.precision, recut.recall))


def test_a_pass_takes_the_pairs_of_a_name_with_it(score):
    gold = "subject,predicate,object\nKFC,operates_in,Peru"
    evaluation = score(gold, "KFC/operates_in/Peru", "Chinese/operates_in/Peru")
    assert (evaluation.precision, evaluation.recut(passes=["gazetteer"]).precision) == (0.5, 1)


def test_the_table_of_passes_is_a_funnel(evaluation):
    assert evaluation.passes().iloc[:, :5].to_numpy().tolist() == [
        ["all candidates", 0, 0, 3, 5],
        ["hit count", 1, 2, 2, 3],
        ["stopword", 0, 1, 2, 2],
        ["gazetteer", 0, 1, 2, 1],
    ]


@pytest.mark.parametrize("name", ["countries", "elements", "languages", "capitals", "borders", "births"])
def test_agrees_with_the_public_scorer(public_data, tmp_path, name):
    benchmark = public_data / "benchmark"
    packed, task = benchmark / "gold" / f"{name}.json.gz", benchmark / "tasks" / f"{name}.yaml"
    raw = json.loads(gzip.decompress(packed.read_bytes()))
    aliases = defaultdict(list, raw["aliases"])
    rows = [
        ("|".join([subject, *aliases[subject]]), raw["predicate"], "|".join([value, *aliases[value]]), status)
        for status in ("expected", "correct", "disputed")
        for subject, value in raw[status]
    ]
    gold = pd.DataFrame(rows, columns=["subject", "predicate", "object", "status"])
    gold.to_csv(tmp_path / "gold.csv", index=False)
    facts = noisy_facts(rows, random.Random(0))

    scorer = runpy.run_path(str(benchmark / "score.py"))
    theirs = scorer["score"](scorer["Gold"](packed), facts.to_dict("records"))
    listed_only = raw.get("listed_subjects_only", False)
    ours = populator.evaluate_facts(
        facts, load_ontology(task), tmp_path / "gold.csv", listed_only=listed_only
    )
    del theirs["wrong"]
    assert 0 < theirs["precision"] < 1
    assert {key: round(ours.summary()[key], 3) for key in theirs} == theirs


def noisy_facts(gold_rows, rng):
    facts = []
    for subjects, predicate, values, _ in rng.choices(gold_rows, k=600):
        confidence = round(rng.random(), 2)
        subject, value = (rng.choice(cell.replace("*", "Other").split("|")) for cell in (subjects, values))
        if rng.random() > confidence + 0.3:
            subject = rng.choice([f"Not {subject}", rng.choice(gold_rows)[0].split("|")[0]])
        status = "accepted" if confidence + rng.gauss(0, 0.1) > 0.5 else "rejected"
        facts.append((rng.choice([subject, subject.upper()]), predicate, value, confidence, status))
    return pd.DataFrame(facts, columns=["subject", "predicate", "object", "confidence", "status"])
