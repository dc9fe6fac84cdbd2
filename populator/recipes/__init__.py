"""Recipes: ingredient lines, pages and text, and flow graphs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from populator.recipes.flow import FlowGraph as FlowGraph
    from populator.recipes.flow import FlowModel as FlowModel
    from populator.recipes.flow import evaluate_flow as evaluate_flow
    from populator.recipes.flow import flow_graph as flow_graph
    from populator.recipes.flow import flow_graphs as flow_graphs
    from populator.recipes.flow import load_flow_model as load_flow_model
    from populator.recipes.flow import suggest_annotations as suggest_annotations
    from populator.recipes.flow import train_flow as train_flow
    from populator.recipes.flow.stored import stored_flow_svg as stored_flow_svg
    from populator.recipes.foods import Food as Food
    from populator.recipes.foods import foods_in as foods_in
    from populator.recipes.ingredients import parse_ingredient as parse_ingredient
    from populator.recipes.library import add as add
    from populator.recipes.library import stored_names as stored_names
    from populator.recipes.library import stored_recipe as stored_recipe
    from populator.recipes.reading import read_recipes as read_recipes
    from populator.recipes.reading import recipes_in as recipes_in
    from populator.recipes.records import Ingredient as Ingredient
    from populator.recipes.records import Recipe as Recipe
    from populator.recipes.storing.joining import join as join
    from populator.recipes.units import convert as convert

# Each public name and its module, which is imported on first use.
_HOMES = {
    "Food": "foods",
    "Ingredient": "records",
    "Recipe": "records",
    "add": "library",
    "convert": "units",
    "foods_in": "foods",
    "join": "storing.joining",
    "parse_ingredient": "ingredients",
    "read_recipes": "reading",
    "recipes_in": "reading",
    "stored_names": "library",
    "stored_recipe": "library",
    "FlowGraph": "flow",
    "FlowModel": "flow",
    "evaluate_flow": "flow",
    "flow_graph": "flow",
    "flow_graphs": "flow",
    "load_flow_model": "flow",
    "suggest_annotations": "flow",
    "train_flow": "flow",
    "stored_flow_svg": "flow.stored",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'populator.recipes' has no attribute '{name}'")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
