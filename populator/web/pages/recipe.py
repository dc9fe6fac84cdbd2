"""A recipe and its flow graph."""

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from populator import recipes
from populator.knowledge.store import Store
from populator.recipes.flow.stored import stored_flow_svg
from populator.web.workbench import Here, Visit

router = APIRouter()


@router.get("/recipe")
def recipe(here: Here, name: str) -> Response:
    stored = recipes.stored_recipe(here.knowledge.path, name)
    return here.page("recipe", name=name, recipe=stored, has_flow=_drawing(here, name) is not None)


@router.get("/recipe/flow.svg")
def flow(here: Here, name: str) -> Response:
    """An image of its own, where no script could run even if one got in."""
    if drawing := _drawing(here, name):
        return Response(drawing, media_type="image/svg+xml")
    raise HTTPException(404, "No flow graph is stored for that recipe")


def _drawing(here: Visit, name: str) -> str | None:
    with Store(here.knowledge.path) as store:
        return stored_flow_svg(store, name)
