"""Running the examples on a page of the manual."""

import doctest
import re
import shlex
from fnmatch import fnmatchcase
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page):
    """Return the language and the text of each fenced block."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run_examples(page, cli, skip=()):
    """Run a page's blocks in order in the working folder, except those that hold a text in `skip`.

    `sh` lists commands. `console` also shows their output, where "..." is any text. `python` is executed, and
    `pycon` must print what it shows. Any other block is saved if it starts with a comment that names a file.
    """
    variables = {}
    for language, code in blocks(page):
        if any(text in code for text in skip):
            continue
        if language == "sh":
            for line in code.splitlines():
                _run(cli, line)
        elif language == "console":
            for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
                line, _, shown = step.partition("\n")
                printed = _run(cli, line)
                assert not shown or fnmatchcase(printed, shown.replace("[", "[[]").replace("...", "*")), (
                    printed
                )
        elif language == "python":
            exec(code, variables)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(code, variables, page, None, 0)
            assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
            variables |= examples.globs
        elif named := re.match(r"# (\S+\.\w+)\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")


def _run(cli, line):
    if words := shlex.split(line, comments=True):
        result = cli(*words[1:])
        assert (words[0], result.code) == ("populator", 0), f"{line}\n{result.err}"
        return result.out
    return ""
