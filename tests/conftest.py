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
