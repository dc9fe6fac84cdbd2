"""Plots of one evaluation, or of several side by side."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Literal

import pandas as pd

from populator.errors import check_known
from populator.evaluation.figures import (
    COLOURS,
    SHARE_LIMITS,
    Plot,
    draw_steps,
    label_rows,
    literal,
    panels,
    thinned,
)
from populator.learning.metrics import proportion_interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

    from populator.evaluation.analysis import Evaluation


def plot_evaluation(evaluation: Evaluation, kinds: Sequence[str]) -> Plot:
    for kind in kinds:
        check_known("plot", kind, _KINDS)
    figure, all_axes = panels(len(kinds))
    for kind, axes in zip(kinds, all_axes, strict=True):
        _KINDS[kind](axes, evaluation)
    return figure


def plot_curves(evaluations: Mapping[str, Evaluation]) -> Plot:
    """Draw the precision-recall curves of several runs, each with a dot at what it accepted."""
    figure, (axes,) = panels(1, size=(7.5, 4.2))
    lines = [
        _curve(axes, evaluation, colour) for evaluation, colour in zip(evaluations.values(), cycle(COLOURS))
    ]
    figure.legend(lines, list(map(literal, evaluations)), loc="outside right upper", frameon=False)
    return figure


def _curve(axes: Axes, evaluation: Evaluation, colour: str = COLOURS[0]) -> Line2D:
    axes.set_title("Precision and recall (dot: as accepted)")
    return draw_steps(axes, evaluation.curve(), pd.DataFrame([evaluation.summary()]), colour)


def _sweep(axes: Axes, evaluation: Evaluation, by: Literal["confidence", "score"] = "confidence") -> None:
    sweep = thinned(evaluation.sweep(by))
    _draw_scores(axes, sweep, "threshold", drawstyle="steps-post")
    axes.set(xlabel=f"Threshold on {by}", title="Threshold sweep")
    if by == "confidence":
        axes.set_xlim(SHARE_LIMITS)
    elif sweep["threshold"].max() > 100:
        axes.set_xscale("symlog", linthresh=1)
        axes.set_xlim(left=0)
        axes.xaxis.set_major_formatter("{x:,.0f}")


def _rounds(axes: Axes, evaluation: Evaluation) -> None:
    _draw_scores(axes, evaluation.by_round(), "round", marker=".")
    axes.locator_params(axis="x", integer=True)
    axes.set(xlabel="Round", title="By round")


def _requests(axes: Axes, evaluation: Evaluation) -> None:
    _draw_scores(axes, evaluation.by_round(), "requests", marker=".")
    axes.set(xlabel="Requests", title="By requests spent")
    axes.set_xlim(left=0)


def _calibration(axes: Axes, evaluation: Evaluation) -> None:
    bins = evaluation.calibration()
    axes.plot([0, 1], [0, 1], "--", color="0.6")
    for facts, confidence, precision in bins[["facts", "confidence", "precision"]].to_numpy():
        _, low, high = proportion_interval(round(precision * facts), int(facts))
        axes.vlines(confidence, low, high, color=COLOURS[0], alpha=0.4)
    axes.plot(bins["confidence"], bins["precision"], "o", color=COLOURS[0])
    axes.set(xlabel="Confidence", ylabel="Precision", xlim=SHARE_LIMITS, ylim=SHARE_LIMITS)
    axes.set_title("Calibration (bars: 95% intervals)")


def _misses(axes: Axes, evaluation: Evaluation) -> None:
    stages = evaluation.misses()["stage"].value_counts()
    axes.bar_label(axes.barh(range(len(stages)), stages), padding=3)
    label_rows(axes, list(stages.index))
    axes.margins(x=0.1)
    axes.set(xlabel="Expected facts", title="Where misses were lost")


def _draw_scores(axes: Axes, table: pd.DataFrame, along: str, **style: str) -> None:
    for column, label in (("precision", "Precision"), ("recall", "Recall"), ("f1", "F1")):
        # With nothing accepted, precision is not known to be low.
        values = table[column].where((table["accepted"] > 0) | (column != "precision"))
        (line,) = axes.plot(table[along], values, label=label)
        line.set(**style)
    axes.set_ylim(SHARE_LIMITS)
    axes.legend(frameon=False)


_KINDS: dict[str, Callable[[Axes, Evaluation], object]] = {
    "curve": _curve,
    "sweep": _sweep,
    "score-sweep": lambda axes, evaluation: _sweep(axes, evaluation, "score"),
    "rounds": _rounds,
    "requests": _requests,
    "calibration": _calibration,
    "misses": _misses,
}
