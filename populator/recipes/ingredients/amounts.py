"""What the numbers and units of a line mean."""

import re

from populator.recipes.ingredients.grammar import LETTERS, UNIT_CLASSES
from populator.recipes.ingredients.lexer import Tokens
from populator.recipes.numbers import value_of
from populator.recipes.records import Amount
from populator.recipes.units import Unit, are_convertible, convert, find_unit

_NUMBER = LETTERS["NUMBER"]
_UNITS = "".join(LETTERS[name] for name in UNIT_CLASSES)
_ROUNDING = 1.1
"""Within this ratio, two amounts with a dash between them are one amount in two units."""


def unit_named(word: str) -> Unit | None:
    """Also read the unit that starts a compound such as "inch-thick"."""
    return find_unit(word) or find_unit(word.lstrip("- ").partition("-")[0])


def amounts_in(line: str, tokens: Tokens, part: slice) -> list[Amount]:
    """Read each number or range, with the unit that follows it."""
    amounts: list[Amount] = []
    numbers: list[float] = []
    for letter, (start, end) in zip(tokens.letters[part], tokens.spans[part], strict=True):
        if letter == _NUMBER:
            numbers.append(value_of(line[start:end]) or 0.0)
        elif letter in _UNITS and numbers:
            unit = unit_named(line[start:end])
            amounts.append(_amount(numbers, unit and unit.name))
            numbers = []
    return [*amounts, _amount(numbers, None)] if numbers else amounts


def regrouped(amount: Amount, written: str) -> Amount:
    """Only the unit tells "1,250 kg" from "1,250 g", and "1.500 g" from "1.500 kg"."""
    is_small = amount.unit in ("gram", "milliliter", "milligram")
    if amount.unit and not is_small and re.fullmatch(r"[1-9],\d{3}", written):
        return amount._replace(quantity=amount.quantity / 1000)
    if is_small and re.fullmatch(r"[1-9]\.\d\d0", written):
        return amount._replace(quantity=float(written.replace(".", "")))
    return amount


def _amount(numbers: list[float], unit: str | None) -> Amount:
    return Amount(min(numbers), max(numbers) if max(numbers) > min(numbers) else None, unit)


def combined(first: Amount, joint: str, second: Amount) -> Amount | None:
    """Return one amount for "1 lb 2 oz", "1 cup plus 2 tbsp" or "500 g to 1 kg". None if they are rivals."""
    if not (first.unit and second.unit and are_convertible(first.unit, second.unit)):
        return None
    scale = convert(1, second.unit, first.unit)
    more, most = (round(scale * number, 6) for number in (second.quantity, second.quantity_max or 0))
    if joint in (LETTERS["TO"], LETTERS["DASH"]) and more > first.quantity * _ROUNDING:
        return first._replace(quantity_max=most or more)
    if joint == LETTERS["MINUS"] and more < first.quantity and not first.quantity_max:
        return first._replace(quantity=round(first.quantity - more, 6))
    is_remainder = joint == _NUMBER and more < 1 and scale < 1 and first.quantity >= 1
    if is_remainder or joint in (LETTERS["PLUS"], LETTERS["AND"], LETTERS["COMMA"]):
        upper = (first.quantity_max or first.quantity) + (most or more)
        return Amount(
            round(first.quantity + more, 6), upper if first.quantity_max or most else None, first.unit
        )
    return None
