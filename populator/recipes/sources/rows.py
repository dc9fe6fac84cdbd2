"""Putting together an ingredient that a page spreads over several boxes."""

import re
from dataclasses import replace

from populator.recipes.numbers import NUMBER
from populator.recipes.sources.lines import AMOUNTS, Kind, Line
from populator.recipes.units import find_unit

_AMOUNT = re.compile(rf"{NUMBER}(?: ?(?:-|–|to) ?{NUMBER})? ?(\D*)")
_MOST_CELLS = 5


def regrouped(lines: list[Line]) -> list[Line]:
    """Join the lines of an element if they are one amount and its food, or amounts and foods in turn."""
    if len(lines) < 2 or not (len(lines) <= _MOST_CELLS or _is_amount(lines[0]) or _is_amount(lines[1])):
        return lines
    amounts = list(map(_is_amount, lines))
    if sum(amounts) == 1 and len(lines) <= _MOST_CELLS:
        return joined(lines)
    if amounts == [amounts[0], not amounts[0]] * (len(lines) // 2):
        return [line for index in range(0, len(lines), 2) for line in joined(lines[index : index + 2])]
    return lines


def joined(lines: list[Line]) -> list[Line]:
    """Make one line of the pieces of one item, unless they are items themselves."""
    if not 1 < len(lines) <= _MOST_CELLS or any(
        line.kind in (Kind.INGREDIENTS, Kind.STEPS) for line in lines
    ):
        return lines
    wholes = [line.kind in AMOUNTS and not _is_amount(line) for line in lines]
    is_labelled = lines[0].kind is Kind.LABEL and not _is_amount(lines[0]) and wholes[1]
    is_list = len(lines) > 2 and lines[1].block != lines[0].block and all(line.is_item for line in lines)
    if sum(wholes) > 1 or is_labelled or (is_list and not wholes[0]):
        return lines
    text = " ".join(line.text for line in lines).replace(" ,", ",")
    return [replace(lines[0], text=text, level=min(line.level for line in lines))]


def _is_amount(line: Line) -> bool:
    amount = _AMOUNT.fullmatch(line.text)
    return bool(amount and (not amount[1] or find_unit(amount[1])))
