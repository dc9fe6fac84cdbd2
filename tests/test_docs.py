"""The manual names every command, option and setting, and its examples run."""

import inspect
import re
from pathlib import Path

import pytest
from typer.main import get_command

import populator
from populator.bootstrap.settings import Settings
from populator.cli import app
from populator.evaluation.gold import read_gold
from populator.ontology.loading import load_ontology
from tests.manual import DOCS, blocks, run_examples

PAGES = {path.name: path.read_text(encoding="utf-8") for path in DOCS.glob("*.md")}
MANUAL = "\n".join(PAGES.values())


def commands(command, name):
    if not hasattr(command, "commands"):
        yield name, command
    for word, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{name} {word}")


COMMANDS = dict(commands(get_command(app), "populator"))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_help_and_is_in_the_manual(name):
    assert COMMANDS[name].help
    assert name in MANUAL


@pytest.mark.parametrize("name", ["run", "status", "export", "query", "serve"])
def test_the_main_commands_options_are_in_the_manual(name):
    options = [word for parameter in COMMANDS[f"populator {name}"].params for word in parameter.opts]
    assert [word for word in options if word.startswith("--") and f"`{word}" not in MANUAL] == []


def test_every_setting_is_in_the_manual():
    assert [
        key for key in Settings.model_fields if key != "method" and f"`{key}`" not in PAGES["cli.md"]
    ] == []


def test_every_public_name_is_in_the_manual():
    methods = [name for name in vars(populator.KnowledgeBase) if not name.startswith("_")]
    assert [name for name in [*populator.__all__, *methods] if name not in PAGES["python.md"]] == []
    assert [
        name for name in inspect.signature(populator.populate).parameters if name not in PAGES["python.md"]
    ] == []


def test_links_lead_to_a_page_and_a_heading():
    broken = []
    for name, text in PAGES.items():
        for page, anchor in re.findall(r"\]\(([\w-]+\.md)?(?:#([\w-]+))?\)", text):
            headings = re.findall(r"^#+ (.*)", PAGES.get(page or name, ""), re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            if not anchors or (anchor and anchor not in anchors):
                broken.append(f"{name}: {page}#{anchor}")
    assert broken == []


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """A new workspace, with the user's own files that the pages speak of."""
    populator.init(tmp_path)
    monkeypatch.chdir(tmp_path)
    Path("pairs.tsv").write_text("car\tbus\n")
    for name, text in {
        "notes/Peru.txt": "It borders Chile. It borders Brazil too. Lima is its capital.",
        "corpus/zoo.txt": "A poodle met an okapi. It had an idea.",
    }.items():
        Path(name).parent.mkdir()
        Path(name).write_text(text)


def test_the_examples_of_running_a_task_find_facts(workspace, cli):
    for page in ("tutorial.md", "cli.md", "python.md", "classic.md", "rdf.md"):
        run_examples(page, cli, skip=["my-documents"])
    assert {populator.open(path).status().found > 0 for path in Path("runs").glob("*.db")} == {True}


def test_the_examples_of_evaluation_leave_their_files(workspace, cli):
    for page in ("evaluation.md", "experiments.md"):
        run_examples(page, cli)
    assert all(Path(name).is_file() for name in ("countries.png", "sample.csv", "runs/grid/report.html"))


@pytest.mark.parametrize("page", ["documents.md", "lexicon.md"])
def test_the_examples_print_what_the_page_shows(workspace, cli, page):
    run_examples(page, cli)
    assert list(Path().glob("*index"))


def first_block(page, language="yaml"):
    return next(text for written_in, _, text in blocks(page) if written_in == language)


def test_the_example_task_and_gold_file_load(workspace):
    Path("seeds/example.yaml").write_text(first_block("tasks.md"), encoding="utf-8")
    assert load_ontology("seeds/example.yaml").classes["Restaurant"].instances == ("McDonald's", "KFC")
    Path("gold.csv").write_text(first_block("evaluation.md", "csv"), encoding="utf-8")
    assert len(read_gold("gold.csv", load_ontology("seeds/capitals.yaml"))) == 4
