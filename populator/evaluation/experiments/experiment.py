"""Run a grid, score its cells and write the results."""

import hashlib
import platform
from collections.abc import Callable, Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from populator.errors import InputError
from populator.evaluation.analysis import evaluate_store
from populator.evaluation.experiments.comparison import (
    FIRST_RESULT_COLUMN,
    Accepted,
    compare_facts,
    summarise,
)
from populator.evaluation.experiments.grid import Grid, Search
from populator.evaluation.experiments.report import render_report
from populator.evaluation.experiments.runs import Execution, PlannedRun, carry_out, plan_runs
from populator.evaluation.output import write_frame
from populator.files import replacing, user_path
from populator.knowledge.store import Store
from populator.tables import FilePath

RECORD_FORMAT = 1
_RECORD, _RESULTS, _SUMMARY, _REPORT = _FILES = (
    "experiment.json",
    "results.csv",
    "summary.csv",
    "report.html",
)
_LIBRARIES = ("populator", "numpy", "scipy", "tantivy")


def experiment(
    grid: FilePath | Mapping[str, Any],
    out: FilePath | None = None,
    *,
    jobs: int | None = None,
    cache: FilePath | None = None,
    offline: bool = False,
    overwrite: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> pd.DataFrame:
    """Run a grid and return one row for each cell. Finished runs in `out` are reused, others resumed.

    `out`, by default `runs/GRID`, also receives the tables, a report and a record of the experiment.
    `progress` is told how many runs have ended, and of how many.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}.")
    name = "experiment" if isinstance(grid, Mapping) else Path(grid).stem
    folder = user_path(out) if out else Path("runs", name)
    _check_nothing_is_lost(folder)
    design = Grid(grid)
    plans = plan_runs(design, folder, Execution(user_path(cache) if cache else None, offline, overwrite))
    carry_out(list(plans.values()), jobs, progress)
    results, curves = _score(design, plans)
    summary, record = summarise(results), _record(design, plans)
    with replacing(folder / _RECORD) as stream:
        stream.write(orjson.dumps(record, option=orjson.OPT_INDENT_2).decode())
    for file_name, table in ((_RESULTS, results), (_SUMMARY, summary)):
        with replacing(folder / file_name) as stream:
            write_frame(stream, table)
    with replacing(folder / _REPORT) as stream:
        stream.write(render_report(name, results, summary, curves, record))
    return results


def _check_nothing_is_lost(folder: Path) -> None:
    if folder.is_file():
        raise InputError("is a file. An experiment writes to a folder.", folder)
    if not (folder / _RECORD).exists():
        for path in filter(Path.exists, (folder / name for name in _FILES)):
            raise InputError("would be replaced, and no experiment wrote it. Choose another folder.", path)


def _score(grid: Grid, plans: dict[Search, PlannedRun]) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    """Return the results, and each run's precision-recall curve. One run is in memory at a time."""
    accepted: dict[tuple[Any, ...], Accepted] = {}
    figures: dict[tuple[Any, ...], dict[str, Any]] = {}
    curves = {}
    for search, plan in plans.items():
        task = grid.tasks[search.task]
        whole = evaluate_store(plan.path, task.gold, target=task.target, listed_only=task.listed_only)
        curves[plan.path.name] = whole.curve()
        with Store(plan.path) as store:
            run = store.run()
            cost = {
                "requests": run and run.requests,
                "rounds_run": len(store.rounds()),
                "run": plan.path.name,
            }
        for cell in (cell for cell in grid.cells if cell.search == search):
            scored = whole.recut(**asdict(cell.cut))
            place = tuple(cell.labels.values())
            accepted[place] = Accepted(scored.accepted_outcomes(), len(scored.key.expected))
            figures[place] = scored.summary() | cost
    rows = []
    for cell in grid.cells:
        place, baseline = (tuple(labels.values()) for labels in (cell.labels, cell.labels | grid.baseline))
        compared = compare_facts(accepted[place], accepted[baseline])
        rows.append(cell.labels | {FIRST_RESULT_COLUMN: place == baseline} | compared | figures[place])
    types = {"budget": "Int64", "rounds": "Int64", "threshold": "float", "min_confidence": "float"}
    return pd.DataFrame(rows).astype({axis: types[axis] for axis in types if axis in grid.axes}), curves


def _record(grid: Grid, plans: dict[Search, PlannedRun]) -> dict[str, Any]:
    """Return what it takes to repeat the experiment, and to see that the inputs are the same."""
    runs = {}
    for search, plan in plans.items():
        with Store(plan.path) as store:
            run = store.run()
        assert run is not None
        kept = ("task", "task_digest", "engine", "engine_fingerprint", "budget", "round_limit", "stop_reason")
        runs[plan.path.name] = {key: getattr(run, key) for key in kept} | {
            "settings": search.settings.model_dump(mode="json"),
            "sample": search.sample,
            "seeds": list(plan.ontology.seeds()),
        }
    return {
        "format": RECORD_FORMAT,
        "versions": {"python": platform.python_version(), **{name: version(name) for name in _LIBRARIES}},
        "grid": grid.definition(),
        "baseline": grid.baseline,
        "gold_sha256": {
            n: hashlib.sha256(task.gold.read_bytes()).hexdigest() for n, task in grid.tasks.items()
        },
        "runs": runs,
    }
