"""Putting recipes into a knowledge base, and taking them out again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Literal, NamedTuple

from populator.errors import InputError, unknown_name
from populator.knowledge.adding import add_facts, restate
from populator.knowledge.records import Stated
from populator.knowledge.rows import Fact
from populator.knowledge.store import Store
from populator.ontology.model import MEMBERSHIP
from populator.recipes.foods import foods_in
from populator.recipes.reading import is_address
from populator.recipes.records import Recipe
from populator.recipes.storing.facts import fingerprint, food_facts, measure_facts, recipe_facts
from populator.recipes.storing.ontology import SOURCE
from populator.recipes.storing.rebuilding import recipe_from_facts
from populator.text.names import fold

MoreFacts = Callable[[str, Recipe], Iterable[Stated]]
"""Further facts about a recipe, given its name."""


class Added(NamedTuple):
    name: str
    """The recipe's name in the knowledge base: its title, with a number if another recipe has that."""
    outcome: Literal["added", "updated", "unchanged"]
    recipe: Recipe


class _Entry(NamedTuple):
    name: str
    title: str
    source: str


class Shelf:
    """The recipes of an open knowledge base."""

    def __init__(self, store: Store) -> None:
        self._store = store
        rows = store.connection.execute(
            """SELECT subject, predicate, object FROM candidates
            WHERE target IN ('title', 'source', 'fingerprint') AND source = ? ORDER BY id""",
            [SOURCE],
        )
        stored: dict[str, dict[str, str]] = {}
        for name, predicate, value in rows:
            stored.setdefault(name, {})[predicate] = value
        self._entries = {
            values["fingerprint"]: _Entry(name, values["title"], values.get("source", ""))
            for name, values in stored.items()
            if "fingerprint" in values
        }
        self._taken = {fold(entry.name) for entry in self._entries.values()}
        self._numbers: dict[str, Iterator[int]] = {}

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self._entries.values()]

    def names_by_key(self) -> dict[str, list[str]]:
        """Map each folded name and title to the recipes that have it."""
        names: dict[str, list[str]] = {}
        for entry in self._entries.values():
            for key in {fold(entry.name), fold(entry.title)}:
                names.setdefault(key, []).append(entry.name)
        return names

    def put(self, recipes: Sequence[Recipe], more_facts: MoreFacts) -> list[Added]:
        """Add recipes. One that has changed at its address or in its file replaces its earlier self."""
        present = set(map(fingerprint, recipes))
        outdated: dict[tuple[str, str], list[str]] = {}
        for mark, entry in self._entries.items():
            if mark not in present and (is_address(entry.source) or Path(entry.source).is_absolute()):
                outdated.setdefault(entry[1:], []).append(mark)
        results, fresh, done = [], [], set()
        for recipe in recipes:
            mark = fingerprint(recipe)
            if mark not in self._entries and (earlier := outdated.get((recipe.title, recipe.source))):
                self._entries[mark] = self._entries.pop(earlier.pop(0))
            known = self._entries.get(mark)
            if known is None:
                name = self._new_name(recipe.title)
                self._entries[mark] = _Entry(name, recipe.title, recipe.source)
                results.append(Added(name, "added", recipe))
                fresh.append(chain(recipe_facts(name, recipe), more_facts(name, recipe)))
            elif known.source == recipe.source and mark not in done:
                facts = [*recipe_facts(known.name, recipe), *more_facts(known.name, recipe)]
                has_changed = restate(self._store, SOURCE, self._facts_of(known.name), facts)
                results.append(Added(known.name, "updated" if has_changed else "unchanged", recipe))
            else:
                results.append(Added(known.name, "unchanged", recipe))
            done.add(mark)
        add_facts(self._store, SOURCE, chain(*fresh, _shared_facts(recipes)))
        return results

    def get(self, name: str) -> Recipe:
        if name not in self.names:
            alike = self.names_by_key().get(fold(name), [])
            if len(alike) != 1:
                raise InputError(unknown_name("recipe", name, alike or self.names[:20]), self._store.path)
            name = alike[0]
        return recipe_from_facts(self._store, name, self._facts_of(name))

    def _new_name(self, title: str) -> str:
        name = plain = title.replace(" / ", "/")  # the slash with spaces sets off a recipe's parts
        numbers = self._numbers.setdefault(fold(plain), count(2))
        while fold(name) in self._taken:
            name = f"{plain} ({next(numbers)})"
        self._taken.add(fold(name))
        return name

    def _facts_of(self, name: str) -> list[Fact]:
        """Return the facts about a recipe and its parts. A food or a unit may have the recipe's name."""
        start = fold(f"{name} / x").removesuffix("x")
        rows = self._store.select(
            "(subject_key = ?1 OR subject_key BETWEEN ?2 AND ?2 || char(0x10ffff)) AND source = ?3",
            (fold(name), start, SOURCE),
        )
        return [
            fact
            for fact in rows
            if fact.subject.startswith(f"{name} / ") or (fact.subject == name and not _is_shared(fact))
        ]


def _is_shared(fact: Fact) -> bool:
    return fact.predicate in ("kindOf", "madeFrom") or (
        fact.predicate == MEMBERSHIP and fact.object != "Recipe"
    )


def _shared_facts(recipes: Iterable[Recipe]) -> Iterator[Stated]:
    ingredients = [ingredient for recipe in recipes for ingredient in recipe.ingredients]
    yield from food_facts(dict.fromkeys(food for line in ingredients for food in foods_in(line.name or "")))
    yield from measure_facts(dict.fromkeys(line.unit for line in ingredients if line.unit))
