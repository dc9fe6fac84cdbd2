"""The cost of one case through each interface. A child inherits this process's peak, so it imports little."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from benchmarks.timing.cases import Web

POPULATOR = [sys.executable, "-m", "populator"]
_IN_ONE_PROCESS = """
import json, os, resource, sys
from pathlib import Path
import populator as p
lines = lambda path: Path(path).read_text(encoding="utf-8").splitlines()
usage = lambda: [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
seconds = lambda: sum(part.ru_utime + part.ru_stime for part in usage())
for folder in sys.argv[2:]:
    os.chdir(folder)
    start = seconds()
    exec(sys.argv[1])
    print(json.dumps([seconds() - start, max(part.ru_maxrss for part in usage()) >> 10]))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: int


def through_command(command: str, folder: Path) -> Cost:
    arguments, _, output = command.partition(" > ")
    with (folder / (output or "output.txt")).open("w") as stream:
        return _finish(_start(arguments, folder, stream))


def through_python(statement: str, folders: list[Path]) -> list[Cost]:
    """Run it in each folder in turn. The first pays for imports and is not reported."""
    output = subprocess.check_output([sys.executable, "-c", _IN_ONE_PROCESS, statement, *folders])
    return [Cost(*json.loads(line)) for line in output.splitlines()[1:]]


def through_web(web: Web, folder: Path) -> Cost:
    """Count what a new server and its workers spend, once it has shown its first page."""
    if web.prepare:
        through_command(web.prepare, folder)
    server = _start(f"serve {web.serve} --port 0", folder, subprocess.DEVNULL)
    try:
        origin = re.findall(r"http://[\d.:]+", server.stderr.readline())[0]
        with httpx.Client(
            base_url=origin, headers={"Origin": origin}, trust_env=False, timeout=600
        ) as client:
            client.get("/")
            start = _seconds_of_family(server.pid)
            files = [("files", (path.name, path.read_bytes())) for path in folder.glob(web.uploads or "none")]
            for page in web.pages.split():
                reply = client.request(
                    "GET" if web.form is None else "POST", page, data=web.form, files=files
                )
                assert not reply.is_error, reply.text
            while 'data-state="running"' in (job := client.get("/job").text):
                time.sleep(0.5)
            assert 'data-state="failed"' not in job, job
            seconds = _seconds_of_family(server.pid) - start
    finally:
        server.send_signal(signal.SIGINT)
    return Cost(seconds, _finish(server, 128 + signal.SIGINT).megabytes)


def _start(arguments: str, folder: Path, output) -> subprocess.Popen:
    command = [*POPULATOR, *shlex.split(arguments)]
    return subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.PIPE, text=True)


def _finish(process: subprocess.Popen, expected: int = 0) -> Cost:
    with process.stderr:
        messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, expected), f"{process.args}: {messages}"
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)


def _seconds_of_family(pid: int) -> float:
    parent = psutil.Process(pid)
    return sum(sum(one.cpu_times()[:4]) for one in [parent, *parent.children(recursive=True)])
