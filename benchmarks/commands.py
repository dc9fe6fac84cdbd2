"""Running commands to measure them. A child inherits this process's peak memory, so this imports little."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

POPULATOR = [sys.executable, "-m", "populator"]


class Cost(NamedTuple):
    seconds: float
    """CPU time."""
    megabytes: int


def cost_of(*command: object, cwd=None, stdout=subprocess.DEVNULL) -> Cost:
    return _finish(_start(command, cwd, stdout))


class Workbench:
    """A running `populator serve`. It has a `cost` once it has stopped."""

    def __init__(self, process: subprocess.Popen) -> None:
        import httpx

        origin = re.findall(r"http://[\d.:]+", process.stderr.readline())[0]
        self.client = httpx.Client(base_url=origin, headers={"Origin": origin}, trust_env=False, timeout=600)
        self.pid = process.pid
        self.cost: Cost | None = None


@contextmanager
def serving(*arguments: object, cwd=None) -> Iterator[Workbench]:
    process = _start([*POPULATOR, "serve", *arguments, "--port", 0], cwd, subprocess.DEVNULL)
    try:
        workbench = Workbench(process)
        with workbench.client:
            yield workbench
    finally:
        process.send_signal(signal.SIGINT)
    workbench.cost = _finish(process, 128 + signal.SIGINT)


def _start(command, cwd, stdout) -> subprocess.Popen:
    return subprocess.Popen(
        list(map(str, command)), cwd=cwd, stdout=stdout, stderr=subprocess.PIPE, text=True
    )


def _finish(process: subprocess.Popen, expected: int = 0) -> Cost:
    with process.stderr:
        messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, expected):
        sys.exit(f"{' '.join(process.args)} failed: {messages}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)
