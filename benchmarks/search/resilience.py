"""Run one task through the loopback web engine: slow, concurrent, failing and killed. Compare the facts.

python -m benchmarks.search.resilience INDEX TASK [--budget 600]
"""

import argparse
import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.commands import POPULATOR
from benchmarks.search.loopback import Request, Responder, Response, Server, searxng, unreliable
from populator.search.local import LocalEngine

LATENCY = 0.2


def run(respond: Responder, arguments: list[str], kill_within: float | None = None) -> tuple[str, float, int]:
    """Finish a run from an empty cache. Return its candidates, its seconds and how often it was killed."""
    chance, kills = random.Random(0), 0
    with tempfile.TemporaryDirectory() as folder, Server(respond) as server:
        places = ["--search", f"searxng:{server.url}", "--out", f"{folder}/kb.db", "--cache", folder]
        start = time.perf_counter()
        while True:
            # Resuming takes longer as the run grows, so the lives must grow too.
            life = kill_within and chance.uniform(0, kill_within * (1 + kills / 4))
            try:
                subprocess.run(
                    [*POPULATOR, "run", *arguments, *places], timeout=life, check=True, capture_output=True
                )
                break
            except subprocess.TimeoutExpired:
                kills += 1
        seconds = time.perf_counter() - start
        export = [*POPULATOR, "export", f"{folder}/kb.db", "--format", "csv", "--all"]
        return subprocess.check_output(export, text=True), seconds, kills


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path)
    parser.add_argument("task")
    parser.add_argument("--budget", default="600")
    options = parser.parse_args()
    web = searxng(LocalEngine(options.index))
    task = [options.task, "--budget", options.budget, "--concurrency"]

    calm, one_at_a_time, _ = run(unreliable(web, LATENCY), [*task, "1"])
    facts, eight_at_a_time, _ = run(unreliable(web, LATENCY), [*task, "8"])
    print(
        f"concurrency 1: {one_at_a_time:.1f} s; 8: {eight_at_a_time:.1f} s, "
        f"{one_at_a_time / eight_at_a_time:.1f} times faster; same facts: {facts == calm}"
    )

    served: Counter[str] = Counter()

    def counting(request: Request) -> Response:
        served[str(request.fields)] += 1
        return web(request)

    facts, _, kills = run(unreliable(counting, 0.02, failures=0.1), [*task, "4"], kill_within=4)
    print(
        f"one request in ten failing, {kills} kills: same facts: {facts == calm}; "
        f"{served.total() - len(served)} of {len(served)} requests asked again (4 are in flight at a kill)"
    )


if __name__ == "__main__":
    main()
