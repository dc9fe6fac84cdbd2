import doctest
import re
import shlex
import shutil
from pathlib import Path

from populator.resources import shipped

PAGE = (Path(__file__).parents[2] / "docs" / "lexicon.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


def test_the_python_examples_print_what_the_page_shows():
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, "lexicon.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_the_commands_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("seeds", "patterns"):
        shutil.copytree(shipped(folder), folder)
    Path("pairs.tsv").write_text("car\tbus\n")
    Path("corpus").mkdir()
    Path("corpus/zoo.txt").write_text("A poodle met an okapi. It had an idea.")
    for line in blocks("sh").splitlines():
        result = cli(*shlex.split(line)[1:])
        assert result.code == 0, result.err
