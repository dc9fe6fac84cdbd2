import subprocess
import sys

import pytest


def test_help_imports_no_heavy_library():
    program = "import sys, populator.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pandas", "numpy", "pydantic", "tantivy", "httpx", "pyoxigraph", "populator.api"} & set(
        modules
    )


def test_version(cli):
    assert cli("--version").out.startswith("populator 0.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run missing.yaml", "missing.yaml: cannot be read"),
        ("run task.yaml --set treshold=3", "Did you mean 'threshold'?"),
        ("run task.yaml --set threshold", "KEY=VALUE"),
        ("run task.yaml --set threshold=nan", "threshold=nan"),
        ("run task.yaml --set passes=stopwords", "'stopword' or 'gazetteer'"),
        ("run task.yaml --min-confidence 80", "less than or equal to 1"),
        ("run task.yaml --budget -1", "budget must be"),
        ("run task.yaml --out .", "is a folder"),
        ("run task.yaml --search local:nowhere --cache cache", "nowhere"),
        ("status missing.db", "no such knowledge base"),
        ("explain task.yaml Lima", "not a Populator knowledge base"),
        ("init task.yaml", "task.yaml"),
    ],
)
def test_a_failure_is_one_message_and_leaves_no_knowledge_base(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "task.yaml").write_text("classes: {Country: {instances: [Peru]}}")
    result = cli(*arguments.split())
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert result.err.startswith("Error: ") and cause in result.err
    assert not (tmp_path / "runs").exists()
