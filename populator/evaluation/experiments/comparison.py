"""Intervals, and paired comparisons with a baseline."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from populator.evaluation.answer_key import SCORED
from populator.evaluation.experiments.grid import UNIT_AXES
from populator.evaluation.gold import EXPECTED
from populator.learning import metrics

MEASURES = metrics.Scores._fields
FIRST_RESULT_COLUMN = "is_baseline"
"""In a frame of results, the columns before this one are the axes."""


class Accepted(NamedTuple):
    """What a cell accepted, against how many facts were expected."""

    outcomes: Mapping[str, str]
    expected: int


def compare_facts(cell: Accepted, baseline: Accepted) -> dict[str, float]:
    """Return a cell's intervals and its gain in F1. Both cells are scored on the same resamples of facts."""
    kinds = Counter(
        (outcome, fact in cell.outcomes, fact in baseline.outcomes)
        for fact, outcome in {**baseline.outcomes, **cell.outcomes}.items()
    )
    kinds[EXPECTED, False, False] = cell.expected - sum(n for kind, n in kinds.items() if kind[0] == EXPECTED)
    ordered = sorted(kinds)
    observed = np.array([kinds[kind] for kind in ordered])
    counts = np.vstack([observed, metrics.resampled_counts(observed)])
    ours, theirs = (
        metrics.tally_scores(counts @ np.array([_tallies(kind[0], bool(kind[side])) for kind in ordered]))
        for side in (1, 2)
    )
    series = {**dict(zip(MEASURES, ours.T, strict=True)), "f1_gain": ours[:, 2] - theirs[:, 2]}
    columns: dict[str, float] = {}
    for name, values in series.items():
        columns |= _columns(name, metrics.percentile_interval(values[0], values[1:]))
    return columns


def _tallies(outcome: str, accepted: bool) -> list[bool]:
    found = [accepted and outcome == name for name in SCORED]
    return [*found, not accepted and outcome == EXPECTED]


def axes_of(results: pd.DataFrame) -> list[str]:
    columns = list(results.columns)
    return columns[: columns.index(FIRST_RESULT_COLUMN)]


def summarise(results: pd.DataFrame) -> pd.DataFrame:
    """Average each configuration of an experiment over its tasks and seed samples.

    Intervals come from resampling those runs, and `p_value` from flipping the signs of their gains over the
    baseline. A configuration with a single run keeps that run's intervals.
    """
    axes = [axis for axis in axes_of(results) if axis not in UNIT_AXES]
    rows = []
    for labels, runs in results.groupby(axes, sort=False, dropna=False):
        row: dict[str, Any] = dict(zip(axes, labels, strict=True))
        row |= {FIRST_RESULT_COLUMN: runs[FIRST_RESULT_COLUMN].iloc[0], "runs": len(runs)}
        for name in (*MEASURES, "f1_gain"):
            if len(runs) == 1:
                row |= runs[[name, f"{name}_low", f"{name}_high"]].iloc[0].to_dict()  # type: ignore[arg-type]
            else:
                resampled = metrics.resampled_means(runs[name])
                row |= _columns(name, metrics.percentile_interval(runs[name].mean(), resampled))
        is_tested = len(runs) > 1 and not row[FIRST_RESULT_COLUMN]
        row["p_value"] = metrics.paired_p_value(runs["f1_gain"]) if is_tested else np.nan
        rows.append(row | {name: runs[name].mean() for name in ("average_precision", "requests")})
    return pd.DataFrame(rows).astype(results[axes].dtypes.to_dict())


def configuration_names(table: pd.DataFrame) -> list[str]:
    """Name each row of results or of a summary by the axes on which the configurations differ."""
    axes = [a for a in axes_of(table) if a not in UNIT_AXES and table[a].nunique(dropna=False) > 1]

    def part(axis: str, value: Any) -> str:
        shown = "default" if pd.isna(value) else f"{value:g}" if isinstance(value, float) else str(value)
        return shown if axis in ("search", "method", "variant") else f"{axis.removeprefix('set.')} {shown}"

    rows = table[axes].astype(object).to_numpy()
    return [", ".join(map(part, axes, values)) or "default" for values in rows]


def _columns(name: str, interval: metrics.Interval) -> dict[str, float]:
    return {name: interval.estimate, f"{name}_low": interval.low, f"{name}_high": interval.high}
