"""The manual names every command, option and setting, and its examples run."""

import inspect
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

import populator
from populator.bootstrap.settings import Settings
from populator.cli import app

DOCS = Path(__file__).parent.parent / "docs"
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


@pytest.mark.parametrize("name", ["run", "status", "export", "query"])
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


def test_the_examples_run_in_a_new_workspace(cli, tmp_path, monkeypatch):
    populator.init(tmp_path)
    monkeypatch.chdir(tmp_path)
    variables = {}
    for page in ("tutorial.md", "cli.md", "python.md", "classic.md", "rdf.md"):
        for language, code in re.findall(r"^```(\w+)\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL):
            if language in ("turtle", "yaml"):
                Path(code.split()[1]).write_text(code, encoding="utf-8")
            elif language == "python":
                exec(code, variables)
            elif language == "console":
                for line in code.splitlines():
                    result = cli(*shlex.split(line.removeprefix("$ populator")))
                    assert result.code == 0, f"{page}: {line}\n{result.err}"
    assert all(populator.open(path).status().found for path in Path("runs").glob("*.db"))
