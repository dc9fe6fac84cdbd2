"""The list of facts, and one fact."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.responses import Response

from populator.knowledge.browsing import Selection
from populator.web.workbench import Here

router = APIRouter()

_SUGGESTIONS = 12


@router.get("/facts")
def facts(
    here: Here, selection: Annotated[Selection, Depends()], sort: str = "confidence", page: int = 1
) -> Response:
    tallies = here.knowledge.tallies()
    causes = {tally.rejected_by for tally in tallies if selection.target in ("", tally.target)}
    return here.page(
        "facts",
        listing=here.knowledge.browse(**asdict(selection), sort=sort, page=page),
        selection=selection,
        sort=sort,
        targets=list(dict.fromkeys(tally.target for tally in tallies)),
        causes=sorted(filter(None, causes)),
    )


@router.get("/fact")
def fact(here: Here, subject: str, predicate: str, object: str) -> Response:
    dossier = here.knowledge.fact(subject, predicate, object)
    return here.page("fact", dossier=dossier, off=here.knowledge.switched_off().get(dossier.fact.target, []))


@router.get("/names")
def names(here: Here, search: str, kind: str = "") -> list[str]:
    """Suggest what to merge a name into."""
    listing = here.knowledge.browse(kind, status="all", search=search, size=_SUGGESTIONS)
    return list(dict.fromkeys(entry.fact.subject for entry in listing))
