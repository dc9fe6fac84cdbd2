import runpy
import shutil

import nbformat
import pytest

from populator.resources import shipped

NOTEBOOKS = sorted(path.name for path in shipped("notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    for name in ("notebooks", "patterns", "seeds"):
        shutil.copytree(shipped(name), folder / name)
    (folder / "cache").mkdir()
    return folder


def outputs(path):
    cells = nbformat.read(path, as_version=4).cells
    return [output for cell in cells for output in cell.get("outputs", [])]


def plots(path):
    return sum("image/png" in output.get("data", {}) for output in outputs(path))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_offline_and_is_committed_with_its_plots(workspace, name, monkeypatch):
    monkeypatch.delenv("POPULATOR_SEARCH", raising=False)
    monkeypatch.setenv("POPULATOR_BUDGET", "120")
    executed = workspace / "notebooks" / name
    runpy.run_path(str(shipped("notebooks") / "refresh.py"))["refresh"](executed)
    assert plots(executed) == plots(shipped("notebooks") / name) > 0
    assert [output.text for output in outputs(executed) if "Warning" in output.get("text", "")] == []
