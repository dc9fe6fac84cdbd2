"""Adding recipes to a knowledge base, and reading them back."""

from collections.abc import Iterable
from os import PathLike

from populator.knowledge.database import transaction
from populator.knowledge.store import Store
from populator.recipes.reading import read_recipes
from populator.recipes.records import Recipe
from populator.recipes.storing.shelf import Added, Shelf
from populator.tables import FilePath

Given = FilePath | Recipe


def add(sources: Given | Iterable[Given], into: FilePath, *, allow_private: bool = False) -> list[Added]:
    """Add files, addresses or recipes to a knowledge base, which is created if need be. All or nothing."""
    given = [sources] if isinstance(sources, str | PathLike | Recipe) else sources
    recipes: list[Recipe] = []
    for source in given:
        recipes += (
            [source] if isinstance(source, Recipe) else read_recipes(source, allow_private=allow_private)
        )
    with Store(into, create=True) as store, transaction(store.connection):
        return Shelf(store).put(recipes, lambda name, recipe: ())


def stored_names(path: FilePath) -> list[str]:
    """Return the names of the recipes in a knowledge base."""
    with Store(path) as store:
        return Shelf(store).names_of()


def stored_recipe(path: FilePath, name: str) -> Recipe:
    """Return a recipe as it was added."""
    with Store(path) as store:
        return Shelf(store).get(name)
