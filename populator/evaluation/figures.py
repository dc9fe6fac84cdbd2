"""Figures that need no display, no pyplot state, and show themselves in a notebook."""

import io
from collections.abc import Sequence

import pandas as pd

from populator.errors import MissingExtraError

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
except ImportError as error:
    raise MissingExtraError("Plotting", "plot") from error

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
"""Okabe and Ito's, which colour-blind readers can tell apart."""
SHARE_LIMITS = (-0.02, 1.02)
_MOST_POINTS = 2000


class Plot(Figure):
    def png(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", metadata={"Software": None})
        return picture.getvalue()

    _repr_png_ = png


def panels(
    count: int, *, columns: int = 2, size: tuple[float, float] = (5.0, 3.6)
) -> tuple[Plot, list[Axes]]:
    columns = min(count, columns)
    rows = -(-count // columns)
    figure = Plot(figsize=(size[0] * columns, size[1] * rows), dpi=90, layout="constrained")
    all_axes = [figure.add_subplot(rows, columns, number + 1) for number in range(count)]
    for axes in all_axes:
        axes.set_prop_cycle(color=COLOURS)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="0.92")
        axes.set_axisbelow(True)
    return figure, all_axes


def draw_steps(axes: Axes, curve: pd.DataFrame, cuts: pd.DataFrame, colour: str) -> Line2D:
    """Draw a precision-recall curve, and a dot for each row of `cuts` that accepted something."""
    curve, cuts = thinned(curve), cuts[cuts["accepted"] > 0]
    # Each precision holds from the recall before it, so the area under the steps is the average precision.
    recall, precision = [0, *curve["recall"]], [*curve["precision"][:1], *curve["precision"]] or [0]
    (line,) = axes.step(recall, precision, where="pre", color=colour)
    axes.plot(cuts["recall"], cuts["precision"], "o", color=colour, markeredgecolor="white", ms=8, zorder=3)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=SHARE_LIMITS, ylim=SHARE_LIMITS)
    return line


def thinned(table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[:: len(table) // _MOST_POINTS + 1]


def literal(text: object) -> str:
    """Matplotlib reads text between dollar signs as a formula."""
    return str(text).replace("$", r"\$")


def label_rows(axes: Axes, labels: Sequence[object]) -> None:
    """Name the rows of a horizontal chart, the first at the top."""
    axes.set_yticks(range(len(labels)), [literal(label) for label in labels])
    axes.set_ylim(max(len(labels), 1) - 0.5, -0.5)
