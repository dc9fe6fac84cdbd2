"""The overview, and continuing the run."""

from collections import Counter, defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from populator.processes import Worker
from populator.web import charts, work
from populator.web.workbench import Here

router = APIRouter()

_VERDICTS_FOR_AN_ESTIMATE = 10


@router.get("/")
def overview(here: Here) -> Response:
    knowledge = here.knowledge
    ontology, rounds = knowledge.ontology(), knowledge.rounds()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tally in knowledge.tallies():
        counts[tally.target]["rejected" if tally.rejected_by else "seeds" if tally.seed else "found"] += (
            tally.count
        )
    estimates = knowledge.estimate_precision().to_dict("records")
    return here.page(
        "overview",
        status=knowledge.status(),
        ontology=ontology,
        counts={name: counts[name] for name in [*ontology.targets, *counts] if name in counts},
        most=max((one["found"] for one in counts.values()), default=0),
        charts=[charts.by_round(rounds[name].tolist()) for name in ("accepted", "requests") if len(rounds)],
        estimates=[
            one for one in estimates if one["judged"] >= min(_VERDICTS_FOR_AN_ESTIMATE, one["accepted"])
        ],
        has_gold=here.bench.options.gold is not None,
        has_unused_edits=knowledge.has_unused_edits(),
    )


@router.get("/scores")
def scores(here: Here) -> Response:
    """Scoring reads every fact, so the overview asks for it separately."""
    knowledge, gold = here.knowledge, here.bench.options.gold
    if gold is None:
        return here.go("/")
    state = repr((knowledge.status(), knowledge.edits(), knowledge.has_unused_edits(), gold.stat().st_mtime))
    return here.fragment("scores", summary=_summary(knowledge.path, gold, state), gold=gold.name)


@lru_cache(maxsize=1)
def _summary(path: Path, gold: Path, state: str) -> dict[str, float]:
    with Worker() as worker:
        return worker.call(work.evaluate, path, gold)


@router.post("/continue")
def continue_run(here: Here, budget: Annotated[int | None, Form(ge=0, lt=10**12)] = None) -> Response:
    here.bench.jobs.start(
        "Continuing the run", work.continue_run, here.knowledge.path, here.bench.options, budget
    )
    return here.back()


@router.get("/job")
def job(here: Here) -> Response:
    return here.fragment("job")


@router.post("/job/stop")
def stop_job(here: Here) -> Response:
    here.bench.jobs.stop()
    return here.back()
