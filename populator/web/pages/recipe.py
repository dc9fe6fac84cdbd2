"""A recipe and its flow graph."""

from functools import lru_cache
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import Response

from populator import recipes
from populator.web.workbench import Here

router = APIRouter()


@router.get("/recipe")
def recipe(here: Here, name: str) -> Response:
    return here.page("recipe", name=name, recipe=recipes.stored_recipe(here.knowledge.path, name))


@router.get("/recipe/flow.svg")
def flow(here: Here, name: str) -> Response:
    model = next((model.path for model in here.bench.models if model.kind == "flow"), None)
    steps = recipes.stored_recipe(here.knowledge.path, name).steps
    return Response(_drawing(steps, model), media_type="image/svg+xml")


@lru_cache(maxsize=64)
def _drawing(steps: tuple[str, ...], model: Path | None) -> str:
    from populator.recipes.flow import flow_graph

    return flow_graph(steps, model).to_svg()
