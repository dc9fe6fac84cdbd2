"""The command that runs a grid."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

import populator
from populator.cli.options import AsCsv, CacheFolder, Offline
from populator.cli.streams import show_frame


def experiment(
    grid: Annotated[Path, Argument(metavar="GRID", help="A YAML file of tasks and what to vary.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Default: runs/GRID.")] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", help="Runs at once. Default: one a core; 1 for a search service.")
    ] = None,
    cache: CacheFolder = None,
    offline: Offline = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Repeat the finished runs too.")] = False,
    as_csv: AsCsv = False,
) -> None:
    """Run a grid of tasks and settings against a baseline."""
    from populator.evaluation.experiments.comparison import configuration_names, summarise
    from populator.evaluation.experiments.report import with_intervals

    folder = out or Path("runs", grid.stem)
    results = populator.experiment(
        grid,
        folder,
        jobs=jobs,
        cache=cache,
        offline=offline,
        overwrite=overwrite,
        progress=lambda done, total: echo(f"Runs ended: {done:,} of {total:,}", err=True),
    )
    summary = summarise(results)
    if as_csv:
        show_frame(results, as_csv=True)
    else:
        table = with_intervals(summary).assign(configuration=configuration_names(summary))
        table[["precision", "recall"]] = summary[["precision", "recall"]].map("{:.2f}".format)
        table.loc[table["is_baseline"], "f1_gain"] = "baseline"
        shown = table[["configuration", "precision", "recall", "f1", "f1_gain", "p_value"]]
        show_frame(shown.dropna(axis="columns", how="all"))
    echo(
        f"Tables: {folder / 'results.csv'}, {folder / 'summary.csv'}\nReport: {folder / 'report.html'}",
        err=True,
    )
