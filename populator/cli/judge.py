"""The commands that estimate precision from a person's verdicts on a sample."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

import populator
from populator.cli.options import AsJson, KnowledgeBasePath, Target
from populator.cli.streams import show_frame


def sample(
    path: KnowledgeBasePath,
    size: Annotated[int, Option(metavar="N", help="How many facts.")] = 50,
    target: Target = None,
    seed: Annotated[int, Option(metavar="N", help="The random seed.")] = 0,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="A new file. Default: standard output.")
    ] = None,
) -> None:
    """Draw accepted facts at random, as CSV for you to judge."""
    drawn = populator.open(path).sample(size, target=target, seed=seed, output=output)
    if output is None:
        show_frame(drawn, as_csv=True)
    echo(
        f"Facts drawn: {len(drawn):,}. Write correct or wrong in the verdict column, then give the file to "
        "`populator judge`.",
        err=True,
    )


def judge(
    path: KnowledgeBasePath,
    verdicts: Annotated[Path | None, Argument(metavar="[FILE]", help="A filled-in sample.")] = None,
    allow_new: Annotated[bool, Option("--allow-new", help="Take facts that the run did not find.")] = False,
    level: Annotated[float, Option(metavar="SHARE", help="The interval's confidence level.")] = 0.95,
    as_json: AsJson = False,
) -> None:
    """Store your verdicts on a sample, and estimate precision."""
    knowledge = populator.open(path)
    if verdicts:
        correct, wrong, skipped = knowledge.judge(verdicts, allow_new=allow_new)
        echo(
            f"Verdicts stored: {correct:,} correct, {wrong:,} wrong. Rows without one: {skipped:,}.", err=True
        )
        if correct or wrong:
            echo("The same `populator run` command now continues from them.", err=True)
    estimates = knowledge.estimate_precision(level)
    if as_json or not estimates.empty:
        show_frame(estimates, as_json=as_json)
    if estimates.empty:
        echo("An estimate of precision needs a random sample. `populator sample` draws one.", err=True)
    elif (estimates["judged"] < estimates["sampled"]).any():
        echo(
            "Some sampled facts have no verdict. If those are the doubtful ones, the estimate is high.",
            err=True,
        )
