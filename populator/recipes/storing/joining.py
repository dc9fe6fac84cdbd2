"""Joining a user's table, such as calories or typical dishes, to foods or recipes."""

import logging
from pathlib import Path
from typing import NamedTuple

from populator.errors import InputError
from populator.knowledge.adding import add_facts, restate
from populator.knowledge.database import transaction
from populator.knowledge.records import Evidence, stated
from populator.knowledge.store import Store
from populator.knowledge.writing import extend_ontology
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.recipes.foods import Food, foods_in, is_food
from populator.recipes.foods.gazetteer import words_of
from populator.recipes.storing.facts import food_facts
from populator.recipes.storing.ontology import ONTOLOGY, SOURCE
from populator.recipes.storing.shelf import Shelf
from populator.recipes.storing.table_columns import property_columns
from populator.tables import FilePath, Row, read_table
from populator.text.names import fold

_log = logging.getLogger(__name__)

_KEYS = {"food": "Food", "ingredient": "Food", "recipe": "Recipe", "title": "Recipe", "name": "Food"}


class Joined(NamedTuple):
    rows: int
    matched: int
    """Rows whose food or recipe is in a stored recipe."""
    properties: list[str]


def join(table: FilePath, into: FilePath) -> Joined:
    """State each column of a table as a property of the food, or the recipe, that its row names.

    Joining a file of the same name again replaces what it stated before.
    """
    read = read_table(table, _KEYS)
    key = next((name for name in _KEYS if read.column(name) is not None), None)
    if key is None or not read.header or len(read.header) < 2:
        raise InputError('needs a header with a column "food" or "recipe", and at least one more.', table)
    domain, key_column = _KEYS[key], read.column(key) or 0
    columns = property_columns(read, key_column, domain)
    relations = {column.name: column.relation for column in columns if column.name != MEMBERSHIP}
    rows = [row for row in read.rows if row.cells[key_column]]
    path = Path(table).resolve()
    with Store(into, create=True) as store, transaction(store.connection):
        extend_ontology(store, Ontology(ONTOLOGY.classes, ONTOLOGY.relations | relations))
        names = dict.fromkeys(row.cells[key_column] for row in rows)
        if domain == "Food":
            foods = _foods_named(list(names))
            subjects = {name: [food.name] for name, food in foods.items()}
            add_facts(store, SOURCE, food_facts(foods.values()))
            stored = {fact.object for fact in store.select("predicate = 'contains'")}
        else:
            shelf = Shelf(store)
            by_key, stored = shelf.names_by_key(), set(shelf.names)
            subjects = {name: by_key.get(fold(name), []) for name in names}
        facts = [
            stated((subject, column.name, value), _evidence(row, path))
            for row in rows
            for subject in subjects[row.cells[key_column]]
            for column in columns
            for value in column.values.get(row.line, ())
        ]
        source = f"table {path.name}"
        restate(store, source, list(store.select("source = ?", [source])), facts)
    matched = sum(not stored.isdisjoint(subjects[row.cells[key_column]]) for row in rows)
    return Joined(len(rows), matched, list(relations))


def _foods_named(names: list[str]) -> dict[str, Food]:
    """Give each food one row, so that sums count it once: "butter" rather than "salted butter"."""
    owners: dict[str, str] = {}
    foods = {}
    for name in sorted(names, key=lambda name: (not is_food(name), len(words_of(name)))):
        own = " ".join(words_of(name))
        found = foods_in(name)
        food = found[0] if len(found) == 1 else Food(own, known_from="")
        if owners.setdefault(food.name, own) != own:
            _log.warning("Recipes with %s take the row '%s', not '%s'.", food.name, owners[food.name], name)
            food = Food(own, food.classes, food, food.made_from)
        foods[name] = food
    return foods


def _evidence(row: Row, path: Path) -> Evidence:
    return Evidence(" | ".join(row.cells), None, None, path.name, str(path), f"line {row.line}")
