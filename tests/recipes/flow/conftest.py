import pytest

from populator.recipes.flow import FlowGraph
from populator.recipes.flow.english import english_recipes
from populator.recipes.flow.english.notation import read_notation


@pytest.fixture(scope="session")
def recipes():
    return english_recipes()


@pytest.fixture
def annotated():
    """The graph of a recipe in bracket notation, so that a test does not depend on a model."""
    return lambda marked: FlowGraph(read_notation(marked)[0])


@pytest.fixture
def write(tmp_path):
    def to_file(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return to_file
