"""Adding recipes to a knowledge base, and reading them back."""

from collections.abc import Iterable
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING

from populator.knowledge.database import transaction
from populator.knowledge.store import Store
from populator.knowledge.writing import extend_ontology
from populator.ontology.merging import merge
from populator.ontology.model import Ontology
from populator.recipes.reading import read_recipes
from populator.recipes.records import Recipe
from populator.recipes.storing.ontology import ONTOLOGY
from populator.recipes.storing.shelf import Added, MoreFacts, Shelf
from populator.tables import FilePath

if TYPE_CHECKING:
    from populator.recipes.flow.model import ModelSource

Given = FilePath | Recipe


def add(
    sources: Given | Iterable[Given],
    into: FilePath,
    *,
    model: "ModelSource" = None,
    flow: bool = True,
    allow_private: bool = False,
) -> list[Added]:
    """Add files, addresses or recipes to a knowledge base, which is created if need be. All or nothing.

    With `flow`, each recipe's flow graph is added too, as `model` or else the shipped model reads it.
    """
    ontology, more_facts = _flow_graphs(model) if flow else (Ontology({}), lambda name, recipe: ())
    recipes: list[Recipe] = []
    for source in [sources] if isinstance(sources, str | PathLike | Recipe) else sources:
        if isinstance(source, Recipe):
            recipes.append(source)
        else:
            recipes += read_recipes(source, allow_private=allow_private)
    with Store(into, create=True) as store, transaction(store.connection):
        extend_ontology(store, merge(ONTOLOGY, ontology))
        return Shelf(store).put(recipes, more_facts)


def stored_names(path: FilePath) -> list[str]:
    """Return the names of the recipes in a knowledge base."""
    with Store(path) as store:
        return Shelf(store).names


def stored_recipe(path: FilePath, name: str) -> Recipe:
    """Return a recipe as it was added."""
    with Store(path) as store:
        return Shelf(store).get(name)


def _flow_graphs(model: "ModelSource") -> tuple[Ontology, MoreFacts]:
    from populator.recipes.flow import load_flow_model
    from populator.recipes.flow.facts import FLOW_ONTOLOGY, flow_facts

    return FLOW_ONTOLOGY, partial(flow_facts, model=load_flow_model(model))
