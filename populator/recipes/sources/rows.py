"""One line for each item, where a source spreads an item over several boxes or runs several together."""

import re
from dataclasses import replace
from itertools import pairwise

from populator.recipes.numbers import NUMBER
from populator.recipes.sources.lines import AMOUNTS, FOODS, LONGEST_ITEM, SECTIONS, Kind, Line
from populator.recipes.units import find_unit

_AMOUNT = re.compile(rf"{NUMBER}(?: ?(?:-|–|to) ?{NUMBER})? ?(\D*)")
_MOST_CELLS = 5
_RUN_IN = re.compile(r"(?i)(ingredients|directions|instructions|method): +(?=\S)")
_SEPARATOR = re.compile(r"[;,] (?![^(]{0,100}\))")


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
    if not 1 < len(lines) <= _MOST_CELLS or any(line.kind in SECTIONS for line in lines):
        return lines
    wholes = [line.kind in AMOUNTS and not _is_amount(line) for line in lines]
    is_labelled = lines[0].kind is Kind.LABEL and not _is_amount(lines[0]) and wholes[1]
    is_list = len(lines) > 2 and lines[1].block != lines[0].block and all(line.is_item for line in lines)
    if sum(wholes) > 1 or is_labelled or (is_list and not wholes[0]):
        return lines
    text = " ".join(line.text for line in lines).replace(" ,", ",")
    return [replace(lines[0], text=text, level=min(line.level for line in lines))]


def run_in(line: Line, *, has_offsets: bool) -> list[Line]:
    """Split "Ingredients: 2 eggs, 1 cup milk" into a heading and its items."""
    heading = _RUN_IN.match(line.text)
    if not heading:
        return [line]
    rest = replace(
        line, text=line.text[heading.end() :], offset=line.offset + heading.end() * has_offsets, level=0
    )
    items = listed(rest, has_offsets=has_offsets) if heading[1].lower() == "ingredients" else [rest]
    return [replace(line, text=heading[1]), *items]


def listed(line: Line, *, has_offsets: bool = False) -> list[Line]:
    """Split "2 eggs, beaten, 1 cup milk" before each ingredient."""
    text, starts = line.text.removesuffix("."), [0]
    for mark in _SEPARATOR.finditer(text):
        following = _SEPARATOR.split(text[mark.end() : mark.end() + LONGEST_ITEM])[0]
        if mark[0] == "; " or Line(following, 0).kind in FOODS:
            starts.append(mark.end())
    items = ((start, text[start:end].rstrip(",; ")) for start, end in pairwise([*starts, len(text)]))
    return [
        replace(line, text=item, offset=line.offset + start * has_offsets) for start, item in items if item
    ]


def _is_amount(line: Line) -> bool:
    amount = _AMOUNT.fullmatch(line.text)
    return bool(amount and (not amount[1] or find_unit(amount[1])))
