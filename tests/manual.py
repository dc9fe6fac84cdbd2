"""Running the examples on a page of the manual."""

import doctest
import re
import shlex
from fnmatch import fnmatchcase
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page):
    """Return the language, the file name and the text of each fenced block."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', text, re.MULTILINE | re.DOTALL)


def run_examples(page, cli, skip=()):
    """Run a page's blocks in order in the working folder, except those that hold a text in `skip`.

    A block is saved as a file if its fence has `title="NAME"` or its first line is `# NAME`. `sh` lists
    commands. `console` also shows their output, or else their messages, and "..." there is any text. `python`
    is executed, and `pycon` must print what it shows.
    """
    variables = {}
    for language, title, code in blocks(page):
        if any(text in code for text in skip):
            continue
        if name := title or "".join(re.findall(r"\A# (\S+\.\w+)\n", code)):
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(code, encoding="utf-8")
        elif language == "sh":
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


def _run(cli, line):
    words = shlex.split(line, comments=True)
    if not words:
        return ""
    output = words[-1] if words[-2:-1] == [">"] else None
    result = cli(*words[1 : -2 if output else None])
    assert (words[0], result.code) == ("populator", 0), f"{line}\n{result.err}"
    if output:
        Path(output).write_text(result.out, encoding="utf-8")
    return result.err if output else result.out or result.err
