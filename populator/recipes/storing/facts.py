"""A recipe as facts, each with its place in the source."""

import hashlib
from collections.abc import Iterable, Iterator

from populator.knowledge.records import Candidate, Evidence, Grounds
from populator.knowledge.writing import to_json
from populator.ontology.model import MEMBERSHIP
from populator.recipes.foods import Food, foods_in
from populator.recipes.records import Ingredient, Recipe, Span
from populator.recipes.storing.ontology import MEASURE_CLASSES, NUTRITION, RECIPE_NUMBERS, RECIPE_TEXTS
from populator.recipes.units import find_unit

Stated = tuple[Candidate, Grounds]

_UNMARKED_CONFIDENCE = 0.9


def fingerprint(recipe: Recipe) -> str:
    """Two copies of a recipe share this, wherever they were found."""
    content = to_json([recipe.title, [line.source for line in recipe.ingredients], recipe.steps])
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def decimal(number: float) -> str:
    return f"{number:.6f}".rstrip("0").removesuffix(".")


def recipe_facts(name: str, recipe: Recipe) -> Iterator[Stated]:
    """Yield the facts about the recipe and its parts, whose names start with `name`."""
    state = _Witness(recipe).state
    yield state("title", name, MEMBERSHIP, "Recipe")
    yield state("title", name, "fingerprint", fingerprint(recipe))
    for field, predicate in (RECIPE_TEXTS | RECIPE_NUMBERS).items():
        if value := getattr(recipe, field):
            yield state(field if field in recipe.places else "title", name, predicate, value)
    for nutrient, amount in recipe.nutrition.items():
        yield state(nutrient, name, NUTRITION[nutrient], amount)
    for number, ingredient in enumerate(recipe.ingredients, 1):
        part = f"ingredient {number}"
        yield state(part, name, "hasIngredient", f"{name} / {part}")
        for predicate, value, span in [("position", number, None), *_values(ingredient)]:
            yield state(part, f"{name} / {part}", predicate, value, span)
        foods = foods_in(ingredient.name or "")
        for predicate, named in (("uses", _related(foods)), ("contains", _related(foods, with_sources=True))):
            yield from (
                state(part, name, predicate, food.name, ingredient.spans.get("name")) for food in named
            )
    for number, step in enumerate(recipe.steps, 1):
        part = f"step {number}"
        yield state(part, name, "hasStep", f"{name} / {part}")
        for predicate, value in ((MEMBERSHIP, "Step"), ("position", number), ("text", step)):
            yield state(part, f"{name} / {part}", predicate, value)


def food_facts(foods: Iterable[Food]) -> Iterator[Stated]:
    """Queries do no reasoning, so a food is stated to be in every class above its own."""
    for food in _related(foods, with_sources=True):
        links = [(MEMBERSHIP, name) for name in food.classes or ("Food",)]
        links += [("kindOf", food.kind_of.name)] if food.kind_of else []
        links += [("madeFrom", source.name) for source in food.made_from]
        yield from (_from_a_list(food.name, *link, food.known_from) for link in links)


def measure_facts(units: Iterable[str]) -> Iterator[Stated]:
    for unit in filter(None, map(find_unit, units)):
        for name in (MEASURE_CLASSES[unit.kind], "Measure"):
            yield _from_a_list(unit.name, MEMBERSHIP, name, "units")


def _from_a_list(subject: str, predicate: str, value: str, origin: str) -> Stated:
    passage = Evidence(subject, (0, len(subject)), pattern=origin)
    return Candidate(subject, predicate, value, 1.0, 1.0), Grounds(evidence=(passage,))


def _related(foods: Iterable[Food], *, with_sources: bool = False) -> list[Food]:
    """Return the foods with all that they are kinds of and, if asked, all that they are made from."""
    found = list(foods)
    for food in found:
        found += filter(None, (food.kind_of, *(food.made_from if with_sources else ())))
    return list(dict.fromkeys(found))


def _values(ingredient: Ingredient) -> Iterator[tuple[str, str | float, Span | None]]:
    spans = ingredient.spans
    values = [
        (MEMBERSHIP, "IngredientDescription", None),
        (MEMBERSHIP, None if ingredient.parsed else "UnparsedLine", None),
        ("text", ingredient.source, None),
        ("quantity", ingredient.quantity, spans.get("quantity")),
        ("quantityMax", ingredient.quantity_max, spans.get("quantity")),
        ("measure", ingredient.unit, spans.get("unit")),
        ("name", ingredient.name, spans.get("name")),
        ("preparation", ingredient.preparation, None),
        ("comment", ingredient.comment, None),
        ("grams", ingredient.amount_in("gram"), spans.get("quantity")),
        ("milliliters", ingredient.amount_in("milliliter"), spans.get("quantity")),
        *(("food", food.name, spans.get("name")) for food in foods_in(ingredient.name or "")),
    ]
    return ((predicate, value, span) for predicate, value, span in values if value is not None)


class _Witness:
    """Backs each statement with the passage of the recipe that it comes from."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._confidence = _UNMARKED_CONFIDENCE if recipe.read_from in ("text", "layout") else 1.0

    def state(
        self, part: str, subject: str, predicate: str, value: str | float, span: Span | None = None
    ) -> Stated:
        recipe, text = self._recipe, value if isinstance(value, str) else decimal(value)
        place = recipe.places.get(part)
        snippet = place.text if place else recipe.title
        if span is None and predicate != MEMBERSHIP and isinstance(value, str) and text in snippet:
            span = snippet.index(text), snippet.index(text) + len(text)
        where = f"line {place.line}, column {place.column}" if place else ""
        passage = Evidence(snippet, None, span, recipe.title, recipe.source, where)
        return Candidate(subject, predicate, text, self._confidence, self._confidence), Grounds(
            evidence=(passage,)
        )
