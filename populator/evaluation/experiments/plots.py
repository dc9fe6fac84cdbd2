"""Plots of an experiment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import pandas as pd

from populator.evaluation.experiments.comparison import FIRST_RESULT_COLUMN, configuration_names
from populator.evaluation.figures import COLOURS, SHARE_LIMITS, Plot, draw_steps, label_rows, literal, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_CONFIGURATIONS = 40
MOST_TASKS = 12


def plot_summary(summary: pd.DataFrame) -> Plot:
    """Draw each configuration's F1 and its gain over the baseline, with their intervals; the best first."""
    named = summary.assign(name=configuration_names(summary))
    shown = named.sort_values("f1", ascending=False, kind="stable").head(MOST_CONFIGURATIONS)
    figure, (scores, gains) = panels(2, size=(5.0, 1.2 + 0.26 * len(shown)))
    _draw_intervals(scores, shown, "f1")
    label_rows(scores, list(shown["name"]))
    scores.set(xlabel="F1", xlim=SHARE_LIMITS, title="F1 (orange: baseline)")
    _draw_intervals(gains, shown, "f1_gain")
    gains.axvline(0, color="0.4", linewidth=1)
    gains.set(xlabel="Paired gain in F1", title="Against the baseline", yticks=[], ylim=scores.get_ylim())
    return figure


def _draw_intervals(axes: Axes, table: pd.DataFrame, column: str) -> None:
    colours = [COLOURS[int(is_baseline)] for is_baseline in table[FIRST_RESULT_COLUMN]]
    axes.hlines(range(len(table)), table[f"{column}_low"], table[f"{column}_high"], colors=colours)
    axes.scatter(table[column], range(len(table)), c=colours, zorder=3)


def plot_tasks(results: pd.DataFrame, curves: Mapping[str, pd.DataFrame]) -> Plot:
    """Draw, for each task, a precision-recall curve for each run and a dot for each of its cells."""
    tasks = list(results["task"].unique()[:MOST_TASKS])
    searched = results.drop(columns=["threshold", "min_confidence", "passes"], errors="ignore")
    named = results.assign(name=configuration_names(searched))
    colour_of = {name: COLOURS[n % len(COLOURS)] for n, name in enumerate(named["name"].unique())}
    figure, all_axes = panels(len(tasks), columns=3, size=(3.6, 3.6) if len(tasks) > 1 else (6.0, 4.0))
    lines = {}
    for task, axes in zip(tasks, all_axes, strict=True):
        for (name, run), cells in named[named["task"] == task].groupby(["name", "run"], sort=False):
            lines[name] = draw_steps(axes, curves[str(run)], cells, colour_of[name])
        axes.set_title(literal(task))
    if len(lines) > 1:
        labels = list(map(literal, lines))
        figure.legend(list(lines.values()), labels, loc="outside lower center", ncols=3, frameon=False)
    return figure
