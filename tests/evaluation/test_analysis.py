import json
import sys

import pytest

import populator
from populator.errors import InputError, MissingExtraError
from populator.evaluation.analysis import TABLES
from populator.evaluation.plots import plot_curves

PLOTS = ("curve", "sweep", "score-sweep", "rounds", "requests", "calibration", "misses")


def test_rounds_follow_acceptances_and_withdrawals(kb, gold):
    rounds = kb.evaluate(gold).by_round()
    assert rounds[["round", "requests", "accepted", "true"]].to_numpy().tolist() == [
        [1, 1, 2, 1],
        [2, 2, 3, 2],
    ]


def test_patterns_are_counted_right_and_wrong(kb, gold):
    like, is_a = kb.evaluate(gold).patterns().itertuples()
    assert (like.right, like.wrong, like.accepted_wrong, like.estimated_precision) == (2, 3, 1, 0.75)
    assert (is_a.right, is_a.wrong, is_a.accepted_right) == (1, 2, 0)


def test_a_false_positive_comes_with_its_evidence(kb, gold):
    assert kb.evaluate(gold).false_positives()["evidence"].tolist() == ["restaurants like =1+1"]


def test_a_miss_names_the_stage_that_lost_it(kb, gold, engine, tmp_path):
    misses = kb.evaluate(gold).misses(engine, cache=tmp_path / "cache")
    assert dict(zip(misses["subject"], misses["stage"], strict=True)) == {
        "Wimpy": "hit count",
        "Taco Town": "never extracted",
        "Molly's": "never extracted",
        "Pizza Barn": "not in the text",
    }


def test_a_missed_pair_is_traced_to_its_names(kb, write):
    rows = "".join(f"{name},operates_in,Peru\n" for name in ("KFC", "Wimpy", "Taco Town"))
    misses = kb.evaluate(write("gold.csv", "subject,predicate,object\n" + rows)).misses().set_index("subject")
    assert misses["stage"].to_dict() == {
        "KFC": "never extracted",
        "Wimpy": "argument rejected",
        "Taco Town": "argument never extracted",
    }
    assert misses.loc["Wimpy", "detail"] == "Wimpy was rejected as Restaurant by hit count"


def test_a_diff_lists_gains_and_losses(scripted, gold):
    first, second = scripted("first.db", rounds=1), scripted("second.db")
    assert first.diff(second, gold)[["change", "subject", "outcome", "other_reason"]].to_numpy().tolist() == [
        ["gained", "=1+1", "wrong", "never considered"],
        ["gained", "Café Rio", "expected", "never considered"],
        ["lost", "Bank", "wrong", "hit count"],
    ]
    assert first.diff(first).empty


@pytest.mark.parametrize("rounds", [0, 2])
def test_every_table_and_plot_works_with_and_without_facts(scripted, gold, rounds):
    evaluation = scripted(rounds=rounds).evaluate(gold)
    for name in TABLES:
        table = evaluation.table(name)
        assert len(table.columns) > 1
        assert len(table) > 0 or rounds == 0 or name == "precision_at"
    assert len(evaluation.plot(*PLOTS).axes) == len(PLOTS)
    assert plot_curves({"$a^$": evaluation, "_b": evaluation}).png().startswith(b"\x89PNG")
    assert "<table" in evaluation._repr_html_()


def test_facts_from_elsewhere_score_like_the_knowledge_base(kb, task, gold):
    evaluation = populator.evaluate_facts(kb.facts(all=True), task, gold)
    assert evaluation.summary() == kb.evaluate(gold).summary()
    with pytest.raises(InputError, match="only for the facts of a knowledge base"):
        evaluation.by_round()


def test_facts_from_elsewhere_may_spell_their_targets_freely(kb, task, gold):
    facts = kb.facts().query("object == 'Restaurant'")
    respelt = facts.assign(predicate="rdf:type", object="restaurants", status="Accepted")
    assert populator.evaluate_facts(respelt, task, gold).f1 == kb.evaluate(gold).f1 > 0
    with pytest.raises(InputError, match="must be numbers"):
        populator.evaluate_facts(facts.assign(confidence="high"), task, gold)


def test_plotting_without_matplotlib_gives_the_install_command(kb, gold, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    for module in ("figures", "plots"):
        monkeypatch.delitem(sys.modules, f"populator.evaluation.{module}")
    with pytest.raises(MissingExtraError, match=r"\[plot\]"):
        kb.evaluate(gold).plot()


def test_the_evaluate_command(cli, kb, gold, tmp_path):
    evaluate = "evaluate", kb.path, "--gold", gold
    assert "Precision          0.667  2 right of 3 accepted" in cli(*evaluate).out
    assert json.loads(cli(*evaluate, "--json").out) == kb.evaluate(gold).summary()
    assert "\n'=1+1,type" in cli(*evaluate, "--table", "false-positives", "--csv").out
    assert "hit count" in cli(*evaluate, "--table", "misses", "--plot", tmp_path / "plot.svg").out
    assert "<svg" in (tmp_path / "plot.svg").read_text()
    failure = cli(*evaluate, "--table", "mises")
    assert (failure.code, "Did you mean 'misses'" in failure.err) == (1, True)


def test_the_diff_command(cli, scripted):
    result = cli("diff", scripted("first.db", rounds=1).path, scripted("second.db").path, "--json")
    assert [change["change"] for change in json.loads(result.out)] == ["gained", "gained", "lost"]
