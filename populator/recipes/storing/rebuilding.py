"""A stored recipe as a record again."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from populator.knowledge.rows import Fact
from populator.knowledge.store import Store
from populator.recipes.ingredients import parse_ingredient
from populator.recipes.records import Place, Recipe
from populator.recipes.storing.ontology import NUTRITION, RECIPE_NUMBERS, RECIPE_TEXTS

_PLACE = re.compile(r"line (\d+), column (\d+)")


def recipe_from_facts(store: Store, name: str, stated: Iterable[Fact]) -> Recipe:
    facts = {fact[1:3]: fact for fact in stated}
    places: dict[str, Place] = {}

    def value(key: str, subject: str, predicate: str) -> str | None:
        fact = facts.get((subject, predicate))
        for passage in store.evidence(fact) if fact and key not in ("source", "read_from") else ():
            if place := _PLACE.fullmatch(passage.pattern):
                places[key] = Place(passage.snippet, int(place[1]), int(place[2]))
        return fact.object if fact else None

    def parts(kind: str) -> Iterator[str]:
        for number in count(1):
            if (text := value(f"{kind} {number}", f"{name} / {kind} {number}", "text")) is None:
                return
            yield text

    def values(properties: dict[str, str], convert: type) -> dict[str, Any]:
        texts = {key: value(key, name, predicate) for key, predicate in properties.items()}
        return {key: convert(text) for key, text in texts.items() if text is not None}

    return Recipe(
        **values(RECIPE_TEXTS, str) | values(RECIPE_NUMBERS, float),
        ingredients=tuple(map(parse_ingredient, parts("ingredient"))),
        steps=tuple(parts("step")),
        nutrition=values(NUTRITION, float),
        places=places,
    )
