"""Recipes in lines that have no markup: a title, an ingredient list and then steps."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from populator.recipes.sources.details import details_in
from populator.recipes.sources.lines import (
    LONGEST_ITEM,
    Draft,
    Kind,
    Line,
    is_component,
    is_in_title_case,
    is_instruction,
)
from populator.recipes.sources.lists import IngredientList, ingredient_lists
from populator.recipes.sources.steps import steps_after_list, steps_anywhere

_TITLES = (Kind.LABEL, Kind.FOOD, Kind.PHRASE, Kind.COUNTED)
_LINES_TO_TITLE = 25
_LINES_TO_DETAILS = 60
_REPEATED = 0.7
"""A list with this share of lines from earlier ones is a copy."""
_CONVINCING = 3
"""The strength of a list that makes a recipe without a heading or steps."""


def layout_drafts(lines: Sequence[Line], *, is_page: bool) -> list[Draft]:
    lists = list(ingredient_lists(lines, is_page=is_page))
    if not is_page and len(lists) == 1 and (reordered := _with_steps_last(lines, lists[0])):
        lines, lists = reordered, list(ingredient_lists(reordered, is_page=False))
    if not lists:
        return []
    lists = _main_lists(lists) if is_page else lists
    earliest = [0, *(found.end for found in lists[:-1])]
    titles = [_title(lines, low, found.start, is_page) for low, found in zip(earliest, lists, strict=True)]
    starts = [found.start if title is None else title for title, found in zip(titles, lists, strict=True)]
    drafts: list[Draft] = []
    for found, title, start, end in zip(lists, titles, starts, [*starts[1:], len(lines)], strict=True):
        steps = steps_after_list(lines[found.end : end], is_page=is_page)
        if is_page and not steps and len(lists) == 1:
            steps = steps_anywhere(lines)
        if not (steps or found.is_headed or found.strength >= _CONVINCING):
            continue
        first = max(found.start - _LINES_TO_DETAILS, 0) if is_page and not drafts else start
        around = lines[first : min(end, found.end + len(steps) + _LINES_TO_DETAILS)]
        details = _details(around, {*found.items, *steps})
        if drafts and (title is None or (is_page and not drafts[-1]["steps"])):  # a part of the same recipe
            drafts[-1] = details | drafts[-1]
            drafts[-1]["ingredients"] += found.items
            drafts[-1]["steps"] += steps
        else:
            named = [] if title is None else [lines[title]]
            drafts.append({"title": named, "ingredients": found.items, "steps": steps, **details})
    return drafts


def _with_steps_last(lines: Sequence[Line], found: IngredientList) -> list[Line]:
    """Return the lines in the usual order if the steps come before the list, and else nothing."""
    headings = [index for index, line in enumerate(lines) if line.kind is Kind.STEPS]
    if not headings or headings[-1] > found.start:
        return []
    steps = lines[headings[0] : found.start]
    return [*lines[: headings[0]], *lines[found.start : found.end], *steps, *lines[found.end :]]


def _main_lists(lists: list[IngredientList]) -> list[IngredientList]:
    """Pages repeat a list for print, discuss it without amounts, and quote from it in steps and comments."""
    best = max(lists, key=lambda found: found.strength)
    kept, path, seen = [], best.path, {line.text for line in best.items}
    for found in lists:
        texts = [line.text for line in found.items]
        is_new = sum(text in seen for text in texts) < _REPEATED * len(texts)
        is_measured = 2 * sum(line.kind is Kind.MEASURED for line in found.items) > len(texts)
        is_like_best = found.path == path and found.is_headed >= best.is_headed
        if found is best or (is_new and is_measured and is_like_best):
            kept.append(found)
            seen.update(texts)
    return kept


def _title(lines: Sequence[Line], low: int, list_start: int, is_page: bool) -> int | None:
    """Return the nearest heading above the list or else, in text, a short line that opens a paragraph."""
    candidates = []
    for index in range(list_start - 1, max(low, list_start - _LINES_TO_TITLE) - 1, -1):
        line = lines[index]
        if line.kind is Kind.STEPS and not is_page:
            break
        if line.kind in _TITLES and not line.is_item and not (index and is_component(line.text)):
            if line.is_heading:
                return index
            if is_page or not line.text.endswith("."):
                candidates.append(index)
        elif candidates and not is_page and (line.kind is Kind.BREAK or is_instruction(line.text)):
            break  # the recipe before
    if is_page:
        return next((index for index in candidates if lines[index].level), None)
    openers = [i for i in candidates if i - 1 not in candidates or lines[i - 1].block != lines[i].block]
    # "Pancakes" outranks a subtitle below it and a label such as "Batter mix:".
    return max(openers, key=lambda index: _is_like_a_title(lines[index].text), default=None)


def _is_like_a_title(text: str) -> bool:
    return not text.endswith(":") and is_in_title_case(text)


def _details(around: Sequence[Line], used: set[Line]) -> Draft:
    """A label and its value may stand on two lines."""
    lines = [
        line
        for line in around
        if line not in used
        and len(line.text) < LONGEST_ITEM
        and not (line.kind is Kind.PROSE and is_instruction(line.text))
    ]
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    draft: Draft = {}
    for field, found in details_in("\n".join(line.text for line in lines)):
        line = lines[bisect_right(starts, found.start("value")) - 1]
        draft[field] = [replace(line, text=" ".join(found["value"].split()))]
    return draft
