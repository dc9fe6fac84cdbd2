"""A recipe and its ingredients, whatever they were read from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from populator.recipes.units import are_convertible, convert
from populator.text.spans import Span


class Amount(NamedTuple):
    quantity: float
    quantity_max: float | None
    unit: str | None


@dataclass(frozen=True, slots=True)
class Ingredient:
    """One line of an ingredient list."""

    source: str
    """The line as written."""
    quantity: float | None = None
    quantity_max: float | None = None
    """The upper end of a range."""
    unit: str | None = None
    """In full and singular, such as "tablespoon"."""
    name: str | None = None
    preparation: str | None = None
    comment: str | None = None
    size: str | None = None
    """Such as "large" or "heaping"."""
    each: Amount | None = None
    """What one package or piece holds: the 14 ounces of "2 (14 oz) cans"."""
    equivalents: tuple[Amount, ...] = ()
    """The whole amount in other units."""
    parsed: bool = True
    """False if the line does not fit the grammar."""
    spans: Mapping[str, Span] = field(default_factory=dict, repr=False, compare=False)
    """Where `source` gives the quantity, the unit and the name."""

    def amount_in(self, unit: str) -> float | None:
        """Return the whole amount in a unit, if the line has one of its kind. Of a range, the least."""
        if self.quantity is None:
            return None
        amounts = [Amount(self.quantity, None, self.unit), *self.equivalents]
        if self.each:
            amounts.append(Amount(self.quantity * self.each.quantity, None, self.each.unit))
        usable = [amount for amount in amounts if amount.unit and are_convertible(amount.unit, unit)]
        return convert(usable[0].quantity, usable[0].unit or unit, unit) if usable else None


class Place(NamedTuple):
    """Where a value stands in its page or file."""

    text: str
    """The passage that gives it."""
    line: int
    column: int
    """Of the passage in text and JSON-LD, and in HTML of the tag that opens it. Both count from 1."""


@dataclass(frozen=True)
class Recipe:
    title: str
    ingredients: tuple[Ingredient, ...] = ()
    steps: tuple[str, ...] = ()
    source: str = ""
    """The address or path of its page or file."""
    read_from: str = "text"
    """One of "JSON-LD", "microdata", "layout" and "text"."""
    prep_minutes: float | None = None
    cook_minutes: float | None = None
    total_minutes: float | None = None
    servings: float | None = None
    yields: str | None = None
    """As written, such as "24 cookies"."""
    author: str | None = None
    cuisine: str | None = None
    course: str | None = None
    url: str | None = None
    """The address that a page gives as its own."""
    nutrition: Mapping[str, float] = field(default_factory=dict)
    """For one serving, under keys such as "calories" and "fat_grams"."""
    places: Mapping[str, Place] = field(default_factory=dict, repr=False, compare=False)
    """By field or nutrient, and by "ingredient 1", "step 1" and so on."""
