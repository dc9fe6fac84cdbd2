"""An experiment as one HTML page that loads nothing."""

import base64
import json
import logging
from collections.abc import Mapping
from html import escape
from typing import Any

import pandas as pd

from populator.errors import MissingExtraError
from populator.evaluation.experiments.comparison import MEASURES
from populator.evaluation.output import plain_cells

_log = logging.getLogger(__name__)

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 72rem;
       margin: 2rem auto; padding: 0 1rem }
img { max-width: 100% }
.scrolls, pre { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #ddd; text-align: right }
"""


def render_report(
    name: str,
    results: pd.DataFrame,
    summary: pd.DataFrame,
    curves: Mapping[str, pd.DataFrame],
    record: Mapping[str, Any],
) -> str:
    summary_plot, task_plot = _pictures(results, summary, curves)
    baseline = ", ".join(f"{axis} {value or 'default'}" for axis, value in record["baseline"].items())
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(name)}: Populator experiment</title>
<style>{_STYLE}</style>
<h1>{escape(name)}</h1>
<p>Cells: {len(results):,}. Runs: {len(record["runs"]):,}. Baseline: {escape(baseline or "none")}.
Brackets and bars are 95% bootstrap intervals.</p>
<h2>Configurations</h2>
<p>Means over tasks and seed samples. A gain is measured against the baseline on the same task and seeds.</p>
{summary_plot}
{_table(summary)}
<h2>Tasks</h2>
<p>A line follows one run down its ranking of candidates. A dot is what one cell accepted.</p>
{task_plot}
<h2>Cells</h2>
{_table(results)}
<h2>To repeat it</h2>
<details><summary>Grid, versions, engines, settings and seeds</summary>
<pre>{escape(json.dumps(record, indent=1, ensure_ascii=False))}</pre></details>
</html>
"""


def with_intervals(table: pd.DataFrame) -> pd.DataFrame:
    """Fold the ends of each interval into its figure's column, for reading."""
    folded = table.copy()
    for name in (*MEASURES, "f1_gain"):
        ends = zip(table[name], folded.pop(f"{name}_low"), folded.pop(f"{name}_high"), strict=True)
        folded[name] = [f"{value:.2f} [{low:.2f}, {high:.2f}]" for value, low, high in ends]
    return folded


def _table(table: pd.DataFrame) -> str:
    cells = plain_cells(with_intervals(table).round(3))
    cells = cells.where(cells.notna(), "")
    return f'<div class="scrolls">{cells.to_html(index=False, border=0)}</div>'


def _pictures(results: pd.DataFrame, summary: pd.DataFrame, curves: Mapping[str, pd.DataFrame]) -> list[str]:
    try:
        from populator.evaluation.experiments.plots import plot_summary, plot_tasks
    except MissingExtraError as error:
        _log.warning("The report has no plots. %s", error)
        return [f"<p>{escape(str(error))}</p>"] * 2
    figures = {
        "F1 and gain of each configuration": plot_summary(summary),
        "Precision and recall on each task": plot_tasks(results, curves),
    }
    return [
        f'<img alt="{text}" src="data:image/png;base64,{base64.b64encode(figure.png()).decode()}">'
        for text, figure in figures.items()
    ]
