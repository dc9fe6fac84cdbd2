"""Where the benchmark's tasks are, and how one is run and scored in this process."""

import gzip
import json
import os
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.population.pack_gold import pack_task
from benchmarks.search.loopback import PAGE_SIZE, cut
from populator.bootstrap.coupled import CoupledMethod
from populator.search.engine import MAX_PAGE_SIZE, Capabilities, Query, Reply, SearchEngine
from populator.search.registry import open_engine

HERE = Path(__file__).parent
PUBLIC = Path(os.environ.get("POPULATOR_DATA", "../shared")) / "benchmark"
SUITES = {"public": PUBLIC, "dev": HERE / "dev", "heldout": HERE / "heldout"}

sys.path.append(str(PUBLIC))
import score  # noqa: E402


def tasks_of(*suites: str) -> list[str]:
    return [task.stem for suite in suites for task in sorted((SUITES[suite] / "tasks").glob("*.yaml"))]


def task_file(task: str) -> Path:
    return next(file for suite in SUITES.values() if (file := suite / "tasks" / f"{task}.yaml").exists())


@cache
def packed_gold(task: str) -> dict[str, Any]:
    suite = task_file(task).parents[1]
    with tempfile.TemporaryDirectory() as folder:
        packed = (
            suite / "gold" / f"{task}.json.gz"
            if suite == PUBLIC
            else pack_task(task_file(task), Path(folder))
        )
        return json.loads(gzip.decompress(packed.read_bytes()))


def gold_with_seeds(task: str, seeds: list[list[str]]) -> score.Gold:
    with tempfile.TemporaryDirectory() as folder:
        packed = Path(folder, "gold.json.gz")
        packed.write_bytes(gzip.compress(json.dumps(packed_gold(task) | {"seeds": seeds}).encode()))
        return score.Gold(packed)


@cache
def gold(task: str) -> score.Gold:
    return gold_with_seeds(task, packed_gold(task)["seeds"])


class WebLike:
    """An index with no counts, ten results a page and short snippets: the loopback server without HTTP."""

    capabilities = Capabilities(counts=False, page_size=PAGE_SIZE)
    fingerprint = description = "web-like"

    def __init__(self, index: SearchEngine) -> None:
        self._index = index

    def search(self, query: Query) -> Reply:
        page, offset = divmod(query.page * PAGE_SIZE, MAX_PAGE_SIZE)
        hits = self._index.search(query._replace(page=page)).snippets[offset : offset + PAGE_SIZE]
        return Reply(tuple(hit._replace(text=cut(hit.text, query.phrases)) for hit in hits), None, bool(hits))


class Budget:
    """A searcher with no cache. `web:DIR` names the web-like view of a local index."""

    def __init__(self, spec: str, limit: int | None) -> None:
        is_web = spec.startswith("web:")
        engine = open_engine(spec.replace("web:", "local:", 1) if is_web else spec)
        self._engine = WebLike(engine) if is_web else engine
        self._limit = limit or sys.maxsize
        self.capabilities = self._engine.capabilities
        self.requests = 0

    @property
    def exhausted(self) -> bool:
        return self.requests >= self._limit

    def ask(self, queries: list[Query]) -> dict[Query, Reply]:
        affordable = queries[: self._limit - self.requests]
        self.requests += len(affordable)
        return {query: self._engine.search(query) for query in affordable}


def scored(method: CoupledMethod, truth: score.Gold) -> dict[str, Any]:
    rows = [
        {
            "subject": fact.subject,
            "predicate": fact.predicate,
            "object": fact.object,
            "confidence": fact.confidence,
            "status": "rejected" if fact.rejected_by else "accepted",
        }
        for fact in method.candidates()
    ]
    return score.score(truth, rows)
