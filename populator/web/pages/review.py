"""The review queue, and the edits that any page can make."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query
from fastapi.responses import Response
from pydantic import BaseModel, Field

from populator.web.templating import link
from populator.web.workbench import Here

router = APIRouter()

_SHOWN_AHEAD = 6
_SAMPLE_STEP = 30


class Statement(BaseModel):
    subject: str
    predicate: str
    object: str


class Judgement(Statement):
    verdict: Literal["accept", "reject", "withdraw"]
    note: str = Field(default="", max_length=2000)


class Renaming(Statement):
    action: Literal["rename", "merge"]
    side: int = Field(default=0, ge=0, le=1)
    new_name: str


@router.get("/review")
def review(
    here: Here, target: str = "", sampled: bool = False, skip: Annotated[int, Query(ge=0, le=1000)] = 0
) -> Response:
    knowledge = here.knowledge
    queue = knowledge.review_queue(skip + 1 + _SHOWN_AHEAD, target=target, sampled=sampled)
    entries = queue.entries[skip:]
    return here.page(
        "review",
        entries=entries,
        left=queue.total,
        dossier=knowledge.fact(*entries[0].fact.triple) if entries else None,
        target=target,
        targets=list(dict.fromkeys(tally.target for tally in knowledge.tallies())),
        sampled=sampled,
        skip=skip,
        edits=knowledge.edits(5),
        status=knowledge.status(),
        has_unused_edits=knowledge.has_unused_edits(),
    )


@router.post("/judge")
def judge(here: Here, form: Annotated[Judgement, Form()]) -> Response:
    fact = form.subject, form.predicate, form.object
    if form.verdict == "withdraw":
        return here.back(here.knowledge.withdraw(*fact))
    give = here.knowledge.accept if form.verdict == "accept" else here.knowledge.reject
    return here.back(give(*fact, form.note))


@router.post("/rename")
def rename(here: Here, form: Annotated[Renaming, Form()]) -> Response:
    names = here.knowledge.fact(form.subject, form.predicate, form.object).names
    side = min(form.side, len(names) - 1)
    name, class_name = names[side]
    change = here.knowledge.merge if form.action == "merge" else here.knowledge.rename
    notice = change(name, form.new_name, class_name or None)
    if not here.came_from.startswith("/fact?"):
        return here.back(notice)
    # The fact's own page has gone with its old name, and an undo would remove the new one.
    return here.go(link("/facts", search=form.new_name, status="all"), notice)


@router.post("/undo")
def undo(here: Here) -> Response:
    undone = here.knowledge.undo()
    return here.back(f"Undone: {undone}" if undone else "There is nothing to undo.")


@router.post("/review/sample")
def sample(here: Here) -> Response:
    drawn = here.knowledge.estimate_precision().query("target == 'all'")["sampled"].sum()
    here.knowledge.sample(int(drawn) + _SAMPLE_STEP)
    return here.go(link("/review", sampled=True))
