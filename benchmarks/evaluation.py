#!/usr/bin/env python3
"""Measure what evaluation and experiments cost.

evaluation.py size [--facts N]...     `populator evaluate` on knowledge bases of N candidates
evaluation.py grid [--search ENGINE]  a 24-cell grid of thresholds and passes, against one run
"""

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks.commands import POPULATOR, cost_of
from populator.knowledge.adding import add_facts
from populator.knowledge.records import Candidate, Grounds
from populator.knowledge.store import Store
from populator.resources import shipped

GRID = """\
tasks: {task}
search: {search}
min_confidence: [0.1, 0.3, 0.5, 0.7, 0.8, 0.9]
passes: [none, stopword, gazetteer, stopword+gazetteer]
"""


def evaluate_size(folder: Path, size: int) -> None:
    rng = random.Random(0)

    def candidate(number: int) -> Candidate:
        confidence = rng.random()
        names = f"Town {number}", "lies_in", f"Region {number % 1000}"
        return Candidate(*names, confidence, confidence, None if confidence > 0.2 else "confidence")

    path, gold = folder / f"{size}.db", folder / f"{size}.csv"
    with Store(path, create=True) as store:
        add_facts(store, "benchmark", ((candidate(number), Grounds()) for number in range(size)))
    for step in (100, 1):
        rows = (f"Town {number},lies_in,Region {number % 1000}\n" for number in range(0, size, step))
        gold.write_text("subject,predicate,object\n" + "".join(rows))
        seconds, megabytes = cost_of(*POPULATOR, "evaluate", path, "--gold", gold)
        print(f"{size:>9,} candidates, {size // step:>9,} gold rows: {seconds:5.1f} s, {megabytes:,.0f} MB")


def compare_grid(folder: Path, search: str, task: Path) -> None:
    grid = folder / "grid.yaml"
    grid.write_text(GRID.format(task=task.resolve(), search=search))
    # Each has a cache of its own that holds no replies, with the embedded index already built.
    for name in ("run", "grid"):
        cost_of(*POPULATOR, "search", search, "warm", "--cache", folder / name)
    run, _ = cost_of(
        *POPULATOR, "run", task, "--search", search, "--out", folder / "run.db", "--cache", folder / "run"
    )
    cells, _ = cost_of(*POPULATOR, "experiment", grid, "--out", folder / "out", "--cache", folder / "grid")
    print(f"one run: {run:.1f} s; 24 cells with report: {cells:.1f} s; ratio {cells / run:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["size", "grid"])
    parser.add_argument("--facts", type=int, action="append")
    parser.add_argument("--search", default="wordnet", help="a local index needs its absolute path")
    parser.add_argument("--task", type=Path, default=shipped("seeds") / "capitals.yaml")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.what == "grid":
            compare_grid(Path(folder), args.search, args.task)
        else:
            for size in args.facts or [10_000, 100_000, 1_000_000]:
                evaluate_size(Path(folder), size)


if __name__ == "__main__":
    main()
