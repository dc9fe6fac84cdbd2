"""Real processes: the same facts in each one, and after kill -9."""

import io
import os
import signal
import subprocess
import sys

import pytest

import populator

NAMES = [f"{first}{second}ia" for first in ("Al", "Bor", "Cal", "Dor") for second in ("an", "ev", "om", "ur")]
TEXT = [
    sentence
    for place, name in enumerate(NAMES)
    for sentence in (
        f"Trade grew in countries such as {name} and {NAMES[place - 1]}.",
        f"We saw {NAMES[place - 3]}, {name} and other countries.",
        f"{name} borders {NAMES[place - 1]} in the north.",
    )
]
PAIRS = [[NAMES[n + 1], NAMES[n]] for n in range(3)]
TASK = f"""
classes: {{Country: {{instances: {NAMES[:5]}}}}}
relations: {{borders: {{domain: Country, range: Country, pairs: {PAIRS}}}}}
"""
# Dies in the middle of the second commit: its candidates are written, its round is not.
KILLED_WHILE_WRITING = """
import os, signal
from populator.cli import main
from populator.knowledge.journal import Journal
log_round = Journal.log_round
def log_or_die(journal, number, *rest):
    os.kill(os.getpid(), signal.SIGKILL) if number == 2 else log_round(journal, number, *rest)
Journal.log_round = log_or_die
main()
"""


def everything(path):
    kb, stream = populator.open(path), io.StringIO()
    kb.export(stream, "jsonl", all=True)
    return stream.getvalue(), kb.patterns().to_csv(), kb.rounds().to_csv(), kb.history().to_csv()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("method", ["classic", "coupled"])
def test_a_killed_run_resumes_in_another_process_to_the_same_result(populate_from, tmp_path, method):
    reference = populate_from(TEXT, TASK, method=method)
    assert reference.status().found > 5

    def command(program, hash_seed):
        options = [
            "--method",
            method,
            "--search",
            "local:index",
            "--cache",
            "other-cache",
            "--out",
            "killed.db",
        ]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        arguments = [sys.executable, *program, "run", "task.yaml", *options]
        return subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert command(["-c", KILLED_WHILE_WRITING], "1").returncode == -signal.SIGKILL
    status = populator.open(tmp_path / "killed.db").status()
    assert (status.finished, status.rounds, status.found) == (False, 1, reference.rounds().accepted[0])

    resumed = command(["-m", "populator"], "2")
    assert resumed.returncode == 0, resumed.stderr
    assert everything(tmp_path / "killed.db") == everything(reference.path)
