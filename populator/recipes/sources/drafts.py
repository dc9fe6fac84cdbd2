"""From the lines that a reader found to a `Recipe`."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from populator.recipes.ingredients import parse_ingredient
from populator.recipes.records import Place, Recipe
from populator.recipes.sources.details import NUTRIENTS, minutes_in, nutrient_in, servings_in
from populator.recipes.sources.lines import LONGEST_ITEM, Draft, Line, without_number

Value = TypeVar("Value")

_AROUND_TITLE = re.compile(r"(?i)^\d{1,3}[.)] | ?\((?:serves|makes|yields?) [^()]*\):?$|:+$")
# Markup may run all the steps together: "add oil.Stir", or "add oil. 2. Stir".
_LOST_BREAK = re.compile(r"(?<=[a-z)][.!])(?:(?=[A-Z][a-z ])| (?=(?:\d{1,2}[.)]|Step \d{1,2}:?) [A-Z]))")


class Source:
    """A page or a file, which turns offsets into lines and columns."""

    def __init__(self, name: str, content: str) -> None:
        self.name = name
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", content))]

    def place(self, line: Line) -> Place:
        number = bisect_right(self._line_starts, line.offset)
        return Place(line.text, number, line.offset - self._line_starts[number - 1] + 1)


def recipe_from(draft: Draft, source: Source, read_from: str) -> Recipe:
    places: dict[str, Place] = {}

    def first(field: str, read: Callable[[str], Value | None], stated_in: str = "") -> Value | None:
        for line in draft.get(stated_in or field, ()):
            if (value := read(line.text[:LONGEST_ITEM])) is not None:
                places[field] = source.place(line)
                return value
        return None

    ingredients = draft["ingredients"]
    steps = _steps(draft.get("steps", []))
    for kind, lines in (("ingredient", ingredients), ("step", steps)):
        places |= {f"{kind} {number}": source.place(line) for number, line in enumerate(lines, 1)}
    nutrition = {name: first(name, partial(nutrient_in, name=name)) for name in NUTRIENTS}
    return Recipe(
        title=first("title", lambda title: _AROUND_TITLE.sub("", title) or None) or "Untitled",
        ingredients=tuple(parse_ingredient(line.text) for line in ingredients),
        steps=tuple(line.text for line in steps),
        source=source.name,
        read_from=read_from,
        prep_minutes=first("prep_minutes", minutes_in),
        cook_minutes=first("cook_minutes", minutes_in),
        total_minutes=first("total_minutes", minutes_in),
        servings=first("servings", servings_in, "yields"),
        yields=first("yields", lambda text: None if text.isdecimal() else text) or first("yields", str),
        author=first("author", str),
        cuisine=first("cuisine", str),
        course=first("course", str),
        url=first("url", str),
        nutrition={name: amount for name, amount in nutrition.items() if amount is not None},
        places=places,
    )


def _steps(lines: list[Line]) -> list[Line]:
    if len(lines) == 1:
        lines = [replace(lines[0], text=text) for text in _LOST_BREAK.split(lines[0].text)]
    return [replace(line, text=text) for line in lines if (text := without_number(line.text))]
