"""How long the workbench's pages take with a million facts, at rest and while another process writes.

python -m benchmarks.workbench.latency [--facts N] [--keep FILE]
"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

import httpx

from benchmarks.commands import serving
from benchmarks.knowledge_base import made_up_facts, write_made_up
from populator.knowledge.adding import add_facts
from populator.knowledge.store import Store

REPEATS = 9
PAGES = [
    "/",
    "/facts",
    "/facts?status=rejected&sort=-confidence",
    "/facts?target=born_in&sort=-subject&page=200",
    "/facts?status=all&sort=object",
    "/facts?status=all&search=person",
    "/facts?status=all&search=nowhere",
    "/facts?status=all&search=person 499999",
    "/facts?status=all&search=499999&anywhere=true",
    "/facts?status=all&pattern={x} was born in {y}",
    "/fact?subject=Person 7&predicate=born_in&object=Town 7",
    "/review",
    "/patterns",
    "/query",
    "/query?kind=Person&mode=with&relation=born_in&value=4321",
    "/add",
]


def write_rounds(path: Path) -> None:
    """Commit 5,000 facts at a time, with a short pause between: more than any run writes."""
    with Store(path) as store:
        for number in count(time.time_ns(), 2500):
            add_facts(store, "writer", made_up_facts(5000, first=number))
            time.sleep(0.2)


def measure(client: httpx.Client) -> dict[str, list[float]]:
    verdict = {"subject": "Person 7", "predicate": "born_in", "object": "Town 7", "verdict": "reject"}
    times: dict[str, list[float]] = {}
    for _ in range(REPEATS):
        replies = {page: client.get(page) for page in PAGES} | {
            "a verdict": client.post("/judge", data=verdict)
        }
        for name, reply in replies.items():
            assert not reply.is_error, name
            times.setdefault(name, []).append(1000 * reply.elapsed.total_seconds())
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--facts", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a file to make once and use again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = options.keep or Path(folder, "kb.db")
        if not path.exists():
            write_made_up(path, options.facts)
        writer = multiprocessing.Process(target=write_rounds, args=[path], daemon=True)
        with serving(path) as server:
            server.client.get("/job")  # answered once the server has started
            at_rest = measure(server.client)
            writer.start()
            busy = measure(server.client)
            writer.kill()
    print(f"{'milliseconds: median, slowest':60}{'at rest':>14}{'writing':>14}")
    for name in at_rest:
        figures = (
            f"{statistics.median(times[name]):8.0f}{max(times[name]):6.0f}" for times in (at_rest, busy)
        )
        print(f"{name:60}{''.join(figures)}")


if __name__ == "__main__":
    main()
