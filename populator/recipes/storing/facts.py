"""A recipe as facts, each with its place in the source."""

from collections.abc import Iterable, Iterator
from functools import partial

from populator.json_text import digest_of
from populator.knowledge.records import Evidence, Stated, stated
from populator.ontology.model import MEMBERSHIP
from populator.recipes.foods import Food, foods_in
from populator.recipes.records import Ingredient, Recipe
from populator.recipes.storing.ontology import MEASURE_CLASSES, NUTRITION, RECIPE_NUMBERS, RECIPE_TEXTS
from populator.recipes.units import find_unit
from populator.text.spans import Span

_UNMARKED_CONFIDENCE = 0.9


def fingerprint(recipe: Recipe) -> str:
    """Two copies of a recipe share this, wherever they were found."""
    return digest_of([recipe.title, [line.source for line in recipe.ingredients], recipe.steps])[:16]


def decimal(number: float) -> str:
    return f"{number:.6f}".rstrip("0").removesuffix(".")


def recipe_facts(name: str, recipe: Recipe) -> Iterator[Stated]:
    """Yield the facts about the recipe and its parts, whose names start with `name`."""
    state = partial(_in_recipe, recipe)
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
        for predicate in ("uses", "contains"):
            for food in _related(foods_in(ingredient.name or ""), with_sources=predicate == "contains"):
                yield state(part, name, predicate, food.name, ingredient.spans.get("name"))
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
    return stated((subject, predicate, value), Evidence(subject, (0, len(subject)), pattern=origin))


def _related(foods: Iterable[Food], *, with_sources: bool) -> list[Food]:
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


def _in_recipe(
    recipe: Recipe, part: str, subject: str, predicate: str, value: str | float, span: Span | None = None
) -> Stated:
    """Back a statement with the passage that gives one part of the recipe."""
    text, place = value if isinstance(value, str) else decimal(value), recipe.places.get(part)
    snippet = place.text if place else recipe.title
    if span is None and predicate != MEMBERSHIP and isinstance(value, str) and text in snippet:
        span = snippet.index(text), snippet.index(text) + len(text)
    where = f"line {place.line}, column {place.column}" if place else ""
    passage = Evidence(snippet, None, span, recipe.title, recipe.source, where)
    confidence = _UNMARKED_CONFIDENCE if recipe.read_from in ("text", "layout") else 1.0
    return stated((subject, predicate, text), passage, confidence)
