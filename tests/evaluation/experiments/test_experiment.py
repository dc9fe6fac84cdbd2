import json
import re

import numpy as np
import pandas as pd
import pytest

import populator
from populator.errors import InputError, PopulatorError
from populator.evaluation.experiments.comparison import Accepted, compare_facts


@pytest.fixture
def run(task, gold, engine, tmp_path):
    def run(out="out", name="chains", options=None, **axes):
        grid = {"tasks": {"task": task, "gold": gold, "name": name}, "search": engine, "method": "classic"}
        options = {"jobs": 1, "cache": tmp_path / "cache", **(options or {})}
        return populator.experiment(grid | axes, tmp_path / out, **options)

    return run


def test_a_grid_of_cuts_is_one_run_and_agrees_with_evaluate(run, gold, tmp_path):
    results = run(threshold=[1, 4, 8, 12, 16, 100], passes=["none", "stopword", "gazetteer", "default"])
    (path,) = (tmp_path / "out" / "runs").glob("*.db")
    assert len(results) == 24
    cell = results.query("threshold == 8 and passes == 'none'").iloc[0]
    assert 0 < cell["f1"] == populator.open(path).evaluate(gold).recut(8, passes=[]).f1
    assert cell["f1_gain"] == pytest.approx(cell["f1"] - results["f1"][0])
    assert results["is_baseline"].tolist() == [True] + [False] * 23
    assert ((results["f1_low"] <= results["f1"]) & (results["f1"] <= results["f1_high"])).all()
    assert pd.read_csv(tmp_path / "out" / "results.csv")["f1"].tolist() == pytest.approx(
        results["f1"], abs=1e-6
    )


def test_parallel_and_serial_agree_and_a_wider_grid_reuses_runs(run, tmp_path):
    parallel = run(sample=[1, 2], options={"jobs": 2})
    assert parallel.equals(run("serial", sample=[1, 2]))
    finished = {path: path.read_bytes() for path in (tmp_path / "out" / "runs").glob("*.db")}
    wider = run(sample=[1, 2, 3], rounds=["none", 0])
    assert len(finished) == 2
    assert all(path.read_bytes() == content for path, content in finished.items())
    summary = populator.summarise(wider)
    assert summary["runs"].tolist() == [3, 3]
    assert (summary["f1_gain"][1], summary["p_value"][1]) == (pytest.approx(-summary["f1"][0]), 0.25)


def test_the_report_is_self_contained_and_shows_names_as_text(run, tmp_path):
    run(name="<b>$x^$</b>", variants={"=1+1": {}, "<i>": {"patterns": 1}})
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"] * 2
    assert not re.search("<[bi]>", page)
    assert ",'=1+1," in (tmp_path / "out" / "summary.csv").read_text()
    record = json.loads((tmp_path / "out" / "experiment.json").read_text(encoding="utf-8"))
    assert record["format"] == 1
    assert [entry["settings"]["patterns"] for entry in record["runs"].values()] == [20, 1]


def test_a_failed_run_does_not_lose_the_others(run, tmp_path):
    with pytest.raises(PopulatorError, match="1 of 2 runs failed"):
        run(set={"without": ["no-such-part", "none"]}, method="coupled", rounds=1)
    (path,) = (tmp_path / "out" / "runs").glob("*.db")
    assert populator.open(path).status().finished


def test_files_that_no_experiment_wrote_are_kept(run, write):
    mine = write("out/results.csv", "mine")
    with pytest.raises(InputError, match="would be replaced"):
        run()
    assert mine.read_text() == "mine"


def test_pairing_sees_a_gain_that_separate_intervals_hide():
    baseline = Accepted({f"fact {n}": "expected" for n in range(50)}, 100)
    better = Accepted({f"fact {n}": "expected" for n in range(58)}, 100)
    paired, alone = compare_facts(better, baseline), compare_facts(baseline, baseline)
    assert paired["f1_low"] < alone["f1_high"]
    assert paired["f1_gain_low"] > 0 == alone["f1_gain_high"]
    assert alone["recall_high"] - 0.5 == pytest.approx(1.96 * np.sqrt(0.25 / 100), abs=0.01)


def test_the_experiment_command(cli, write, task, gold, engine, tmp_path):
    grid = write(
        "grid.yaml", f"tasks: {{task: task.yaml, gold: chains.txt}}\nsearch: {engine}\nrounds: [0, 1]"
    )
    result = cli("experiment", grid, "--out", tmp_path / "out", "--cache", tmp_path / "cache", "--jobs", 1)
    assert result.code == 0
    assert re.search(r"rounds 0 .* baseline", result.out)
    assert "Runs ended: 2 of 2" in result.err
