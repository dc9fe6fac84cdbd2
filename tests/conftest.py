import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public corpora and labelled sets, which is not part of the repository."""
    folder = Path(os.environ.get("POPULATOR_DATA", "/nonexistent"))
    if not folder.is_dir():
        pytest.skip("set POPULATOR_DATA to the folder of public test data")
    return folder


@pytest.fixture
def cli(capsys):
    """Run the `populator` command in this process; the result has `code`, `out` and `err`."""
    from types import SimpleNamespace

    from populator.cli import main

    def invoke(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return invoke


@pytest.fixture
def populate_from(tmp_path):
    """Index sentences, one page each, and run a task on them. It leaves `task.yaml` and `index` behind."""
    import populator
    from populator.search.indexing import index_documents
    from populator.text.documents import Document

    def run(sentences, task, name="task.yaml", **options):
        pages = [Document(text, f"Page {n}", f"https://example.com/{n}") for n, text in enumerate(sentences)]
        index_documents(pages, tmp_path / "index")
        (tmp_path / name).write_text(task, encoding="utf-8")
        places = {
            "search": f"local:{tmp_path / 'index'}",
            "cache": tmp_path / "cache",
            "out": tmp_path / "kb.db",
        }
        return populator.populate(tmp_path / name, overwrite=True, **places | options)

    return run
