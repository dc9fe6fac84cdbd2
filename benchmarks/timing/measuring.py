"""The cost of one case through each interface. A child inherits this process's peak, so it imports little."""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil

from benchmarks.commands import POPULATOR, Cost, cost_of, serving
from benchmarks.timing.cases import Web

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


def through_command(command: str, folder: Path) -> Cost:
    arguments, _, output = command.partition(" > ")
    with (folder / (output or "output.txt")).open("w") as stream:
        return cost_of(*POPULATOR, *shlex.split(arguments), cwd=folder, stdout=stream)


def through_python(statement: str, folders: list[Path]) -> list[Cost]:
    """Run it in each folder in turn. The first pays for imports and is not reported."""
    output = subprocess.check_output([sys.executable, "-c", _IN_ONE_PROCESS, statement, *folders])
    return [Cost(*json.loads(line)) for line in output.splitlines()[1:]]


def through_web(web: Web, folder: Path) -> Cost:
    """Count what a new server and its workers spend, once it has shown its first page."""
    if web.prepare:
        through_command(web.prepare, folder)
    with serving(*shlex.split(web.serve), cwd=folder) as server:
        client = server.client
        client.get("/")
        start = _seconds_of_family(server.pid)
        files = [("files", (path.name, path.read_bytes())) for path in folder.glob(web.uploads or "none")]
        for page in web.pages.split():
            reply = client.request("GET" if web.form is None else "POST", page, data=web.form, files=files)
            assert not reply.is_error, reply.text
        while 'data-state="running"' in (job := client.get("/job").text):
            time.sleep(0.5)
        assert 'data-state="failed"' not in job, job
        seconds = _seconds_of_family(server.pid) - start
    return Cost(seconds, server.cost.megabytes)


def _seconds_of_family(pid: int) -> float:
    parent = psutil.Process(pid)
    return sum(sum(one.cpu_times()[:4]) for one in [parent, *parent.children(recursive=True)])
