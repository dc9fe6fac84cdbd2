"""SPARQL within a time limit. Only killing its process stops a query that is under way."""

import threading
from functools import cache
from pathlib import Path

from populator.errors import InputError
from populator.knowledge.rdf.sparql import Answer, QueryGraph
from populator.knowledge.store import Store
from populator.processes import Worker, WorkerStoppedError


class QueryProcess:
    """Keeps the graph in a process of its own until the knowledge base changes. Safe for several threads."""

    def __init__(self, path: Path, seconds: float) -> None:
        if not 0 < seconds < threading.TIMEOUT_MAX:
            raise InputError(f"A query's time limit must be a number of seconds above 0, not {seconds}.")
        self._path, self._seconds = path, seconds
        self._worker: Worker | None = None
        self._turn = threading.Lock()

    def answer(
        self, sparql: str, *, confidence: bool = False, provenance: bool = False, max_rows: int | None = None
    ) -> Answer:
        """The time limit starts once the graph is loaded."""
        with self._turn:
            if self._worker is None or not self._worker.is_alive:
                self.close()
                self._worker = Worker()
            worker = self._worker
            try:
                worker.call(_load, self._path, confidence, provenance)
                return worker.call(_answer, sparql, max_rows, seconds=self._seconds)
            except TimeoutError:
                raise InputError(
                    f"the query was stopped after {self._seconds:g} seconds. Narrow it, or add a LIMIT."
                ) from None
            except WorkerStoppedError:
                raise InputError("the query is too long or needs too much memory. Simplify it.") from None

    def close(self) -> None:
        if self._worker:
            self._worker.close()


# What follows runs in the worker.
_loaded: dict[tuple[int, bool, bool], QueryGraph] = {}


@cache
def _watcher(path: Path) -> Store:
    """SQLite tells a connection of changes since it last looked, so this one stays open."""
    return Store(path)


def _load(path: Path, confidence: bool, provenance: bool) -> None:
    (version,) = _watcher(path).connection.execute("PRAGMA data_version").fetchone()
    if (version, confidence, provenance) not in _loaded:
        _loaded.clear()
        with Store(path) as store:
            graph = QueryGraph(store, confidence=confidence, provenance=provenance)
        _loaded[version, confidence, provenance] = graph


def _answer(sparql: str, max_rows: int | None) -> Answer:
    (graph,) = _loaded.values()
    return graph.answer(sparql, max_rows)
