"""Load a corpus into OpenSearch with three shards, and compare runs on it with runs on a local index.

.ci/with-services python -m benchmarks.search.cluster CORPUS TASK...
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.commands import POPULATOR


def populator(*arguments: str) -> tuple[bytes, float]:
    """Return a command's output and its seconds."""
    start = time.perf_counter()
    done = subprocess.run([*POPULATOR, *arguments], check=True, capture_output=True)
    return done.stdout, time.perf_counter() - start


def run(task: str, engine: str) -> tuple[bytes, float]:
    with tempfile.TemporaryDirectory() as folder:
        _, seconds = populator("run", task, "--search", engine, "--out", f"{folder}/kb.db", "--cache", folder)
        return populator("export", f"{folder}/kb.db", "--format", "csv", "--all")[0], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("tasks", nargs="+")
    options = parser.parse_args()
    cluster = f"opensearch:{os.environ['POPULATOR_TEST_OPENSEARCH']}/benchmark"
    print(f"loading: {populator('index', options.corpus, '--into', cluster, '--shards', '3')[1]:.0f} s")
    with tempfile.TemporaryDirectory() as folder:
        populator("index", options.corpus, "--out", folder)
        for task in options.tasks:
            (expected, local), (facts, remote) = run(task, f"local:{folder}"), run(task, cluster)
            print(
                f"{Path(task).stem}: local {local:.0f} s, cluster {remote:.0f} s; same: {facts == expected}"
            )


if __name__ == "__main__":
    main()
