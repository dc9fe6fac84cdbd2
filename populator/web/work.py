"""What the workbench hands to other processes. This module must not need the web framework."""

from pathlib import Path
from typing import Any

from populator.api import KnowledgeBase
from populator.bootstrap.progress import Progress
from populator.processes import report
from populator.web.jobs import Step
from populator.web.options import Options


def continue_run(path: Path, options: Options, budget: int | None) -> str:
    knowledge = KnowledgeBase(path)
    before = knowledge.status()

    def show(progress: Progress) -> None:
        if progress.replaying:
            text = f"Judging round {progress.round} of {before.rounds} again, with your verdicts."
            report(Step(text, progress.round / (before.rounds + 1)))
        else:
            text = f"Round {progress.round}: {progress.accepted:,} facts, {progress.requests:,} requests."
            report(Step(text, progress.requests / progress.budget if progress.budget else None))

    knowledge.resume(budget=budget, search=options.search, counts=options.counts, progress=show)
    after = knowledge.status()
    return (
        f"Finished: {after.stop_reason}. Accepted facts: {after.accepted:,} "
        f"({after.accepted - before.accepted:+,}). New requests: {after.requests - before.requests:,}."
    )


def export(path: Path, output: Path, format: str, choices: dict[str, Any]) -> None:
    KnowledgeBase(path).export(output, format, **choices)


def evaluate(path: Path, gold: Path) -> dict[str, float]:
    return KnowledgeBase(path).evaluate(gold).summary()
