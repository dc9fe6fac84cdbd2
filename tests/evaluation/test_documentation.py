import re
import shlex
import shutil
from pathlib import Path

import pytest

from populator.evaluation.gold import read_gold
from populator.ontology.loading import load_ontology
from populator.resources import shipped

DOCS = Path(__file__).parents[2] / "docs"


def examples(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    shutil.copytree(shipped("seeds"), tmp_path / "seeds")
    (tmp_path / "cache").mkdir()
    monkeypatch.chdir(tmp_path)


def test_the_example_task_loads(workspace):
    Path("seeds/example.yaml").write_text(dict(examples("tasks.md"))["yaml"], encoding="utf-8")
    assert load_ontology("seeds/example.yaml").classes["Restaurant"].instances == ("McDonald's", "KFC")


def test_the_examples_of_evaluation_and_experiments_run(workspace, cli):
    for language, text in examples("evaluation.md") + examples("experiments.md"):
        if language == "sh":
            for command in filter(None, (shlex.split(line, comments=True) for line in text.splitlines())):
                result = cli(*command[1:])
                assert result.code == 0, result.err
        elif language == "python":
            exec(text, {})
        elif language == "yaml":
            Path("grid.yaml").write_text(text, encoding="utf-8")
        else:
            Path("gold.csv").write_text(text, encoding="utf-8")
            assert len(read_gold("gold.csv", load_ontology("seeds/capitals.yaml"))) == 4
    assert all(Path(name).is_file() for name in ("countries.png", "sample.csv", "runs/grid/report.html"))
