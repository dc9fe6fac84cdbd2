"""`populator run`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from populator.cli.options import CacheFolder, Offline
from populator.errors import InputError


def run(
    task: Annotated[Path, Argument(help="A task in YAML, or an ontology in Turtle, RDF/XML or JSON-LD.")],
    search: Annotated[
        str, Option(metavar="ENGINE", help="What to search: wordnet, local:DIR, wikipedia, ...")
    ] = "wordnet",
    out: Annotated[
        Path | None, Option(metavar="KB", help="The knowledge base. Default: runs/TASK.db.")
    ] = None,
    method: Annotated[str | None, Option(metavar="NAME", help="coupled (the default) or classic.")] = None,
    budget: Annotated[int | None, Option(metavar="REQUESTS", help="Stop after this many requests.")] = None,
    rounds: Annotated[
        int | None, Option(metavar="N", help="Stop after N rounds; 0 stores the seeds.")
    ] = None,
    min_confidence: Annotated[
        float | None, Option(metavar="P", help="The confidence that a fact needs, from 0 to 1.")
    ] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated.")
    ] = None,
    cache: CacheFolder = None,
    offline: Offline = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Start again. Verdicts are kept.")] = False,
    counts: Annotated[
        str | None, Option(metavar="ENGINE", help="Take hit counts from another engine.")
    ] = None,
    concurrency: Annotated[int | None, Option(metavar="N", help="Requests in flight at once.")] = None,
) -> None:
    """Find new facts for a task, or resume a run."""
    from populator.api import populate
    from populator.cli.display import live_progress, show_result

    settings: dict[str, object] = dict(map(_split, assignments or ()))
    if min_confidence is not None:
        settings["min_confidence"] = min_confidence
    with live_progress() as progress:
        knowledge = populate(
            task,
            search=search,
            out=out,
            method=method,
            budget=budget,
            rounds=rounds,
            settings=settings,
            cache=cache,
            offline=offline,
            overwrite=overwrite,
            counts=counts,
            concurrency=concurrency,
            progress=progress,
        )
    show_result(knowledge)


def _split(assignment: str) -> tuple[str, str]:
    key, equals, value = assignment.partition("=")
    if not equals:
        raise InputError(f"--set takes KEY=VALUE, such as threshold=3, not '{assignment}'.")
    return key, value.strip()
