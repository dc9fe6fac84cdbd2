"""The commands that score runs against a gold file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

import populator
from populator.cli.options import AsCsv, AsJson, KnowledgeBasePath, Target
from populator.cli.streams import show_frame, show_json
from populator.errors import InputError

if TYPE_CHECKING:
    from populator.evaluation.analysis import Evaluation

_TABLE_HELP = (
    "Show by-target, facts, curve, precision-at, by-round, sweep, calibration, patterns, passes, "
    "false-positives or misses."
)


def evaluate(
    path: KnowledgeBasePath,
    gold: Annotated[Path, Option(metavar="FILE", help="The true facts: CSV, or a list of names.")],
    target: Target = None,
    listed_only: Annotated[
        bool, Option("--listed-only", help="Judge only subjects that have an expected fact.")
    ] = False,
    table: Annotated[str | None, Option(metavar="NAME", help=_TABLE_HELP)] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Save plots as .png, .svg or .pdf.")] = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Measure precision and recall against a gold file. Seeds are not scored."""
    import pandas as pd

    from populator.files import drafting

    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError("a plot's file name must end in .png, .svg or .pdf.", plot)
    evaluation = populator.open(path).evaluate(gold, target=target, listed_only=listed_only)
    if plot:
        with drafting(plot) as draft:
            evaluation.plot().savefig(draft, format=plot.suffix[1:].lower(), dpi=150)
    if table:
        show_frame(evaluation.table(table), as_csv=as_csv, as_json=as_json)
    elif as_json:
        show_json(evaluation.summary())
    elif as_csv:
        show_frame(pd.DataFrame([evaluation.summary()]), as_csv=True)
    else:
        _show_summary(evaluation)


def diff(
    before: Annotated[Path, Argument(metavar="KB", help="The earlier run.")],
    after: Annotated[Path, Argument(metavar="KB", help="The later run.")],
    gold: Annotated[Path | None, Option(metavar="FILE", help="Also say which changes are right.")] = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """List the facts that the second run gained and lost."""
    show_frame(populator.open(before).diff(after, gold), as_csv=as_csv, as_json=as_json)


def _show_summary(evaluation: "Evaluation") -> None:
    figures = evaluation.summary()
    lines = (
        "Precision          {precision:.3f}  {true:,} right of {accepted:,} accepted",
        "Recall             {recall:.3f}  {found:,} found of {expected:,} expected, seeds apart",
        "F1                 {f1:.3f}",
        "Average precision  {average_precision:.3f}",
        "Recall at P=0.9    {recall_at_p90:.3f}",
        "Calibration error  {calibration:.3f}",
        "Not scored         {repeats:,} other spellings, {unjudged:,} that the gold cannot judge",
    )
    echo("\n".join(lines).format(found=figures["expected"] - figures["missed"], **figures))
    targets = evaluation.by_target()
    if len(targets) > 1:
        show_frame(targets)
    echo("To see the errors, add --table false-positives or --table misses.", err=True)
