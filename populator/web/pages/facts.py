"""The list of facts, and one fact."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import BaseModel

from populator.web.workbench import Here

router = APIRouter()

_SUGGESTIONS = 12
_SEARCHED_IN_FULL = 250_000
"""Among more facts than this, a search inside the names is offered as a second step."""


class Filters(BaseModel):
    target: str = ""
    status: str = "accepted"
    rejected_by: str = ""
    search: str = ""
    anywhere: bool = False
    pattern: str = ""
    sort: str = "confidence"
    page: int = 1


@router.get("/facts")
def facts(here: Here, selection: Annotated[Filters, Query()]) -> Response:
    tallies = here.knowledge.tallies()
    of_target = [tally for tally in tallies if selection.target in ("", tally.target)]
    selection.anywhere |= sum(tally.count for tally in of_target) <= _SEARCHED_IN_FULL
    return here.page(
        "facts",
        listing=here.knowledge.browse(**selection.model_dump()),
        selection=selection,
        sort=selection.sort,
        targets=list(dict.fromkeys(tally.target for tally in tallies)),
        causes=sorted({tally.rejected_by for tally in of_target if tally.rejected_by}),
    )


@router.get("/fact")
def fact(here: Here, subject: str, predicate: str, object: str) -> Response:
    dossier = here.knowledge.fact(subject, predicate, object)
    return here.page("fact", dossier=dossier, off=here.knowledge.switched_off().get(dossier.fact.target, []))


@router.get("/names")
def names(here: Here, search: str, kind: str = "") -> list[str]:
    """Suggest what to merge a name into."""
    listing = here.knowledge.browse(kind, status="all", search=search, anywhere=False, size=_SUGGESTIONS)
    return list(dict.fromkeys(entry.fact.subject for entry in listing))
