"""Recipes in lines that have no markup: a title, an ingredient list and then steps."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from populator.recipes.sources.details import details_in
from populator.recipes.sources.lines import Draft, Kind, Line, is_component, is_instruction, without_number
from populator.recipes.sources.lists import IngredientList, ingredient_lists

_TITLES = (Kind.LABEL, Kind.FOOD, Kind.PHRASE, Kind.COUNTED)
_LINES_TO_TITLE = 25
_LINES_TO_STEPS = 40
_LINES_TO_DETAILS = 60
_LONGEST_DETAILS = 300


def layout_drafts(lines: Sequence[Line], *, is_page: bool) -> list[Draft]:
    lists = list(ingredient_lists(lines, is_page=is_page))
    if is_page:
        lists = _main_lists(lists)
    if not lists:
        return []
    earliest = [0, *(found.end for found in lists[:-1])]
    titles = [_title(lines, low, found.start, is_page) for low, found in zip(earliest, lists, strict=True)]
    starts = [found.start if title is None else title for title, found in zip(titles, lists, strict=True)]
    drafts: list[Draft] = []
    for found, title, start, end in zip(lists, titles, starts, [*starts[1:], len(lines)], strict=True):
        steps = list(_steps(lines[found.end : end], is_page))
        if is_page and not steps and len(lists) == 1:
            steps = steps_anywhere(lines)
        if not (steps or found.is_headed or found.strength >= 3):
            continue
        if drafts and (title is None or (is_page and not drafts[-1]["steps"])):  # a part of the same recipe
            drafts[-1]["ingredients"] += found.items
            drafts[-1]["steps"] += steps
            continue
        first = max(found.start - _LINES_TO_DETAILS, 0) if is_page and not drafts else start
        used = {*found.items, *steps}
        around = [
            line
            for line in lines[first : min(end, found.end + len(steps) + _LINES_TO_DETAILS)]
            if line not in used
        ]
        named = [] if title is None else [lines[title]]
        drafts.append({"title": named, "ingredients": found.items, "steps": steps, **_details(around)})
    return drafts


def steps_anywhere(lines: Sequence[Line]) -> list[Line]:
    """Return the longest run of steps under a heading."""
    headings = (index for index, line in enumerate(lines) if line.kind is Kind.STEPS)
    return max((list(_steps(lines[index : index + 200], True)) for index in headings), key=len, default=[])


def _main_lists(lists: list[IngredientList]) -> list[IngredientList]:
    """Pages repeat a list for print or in other units, discuss it without amounts, and quote it in comments."""
    if not lists:
        return []
    best = max(lists, key=lambda found: found.strength)
    kept, seen = [], {line.text for line in best.items}
    for found in lists:
        texts = [line.text for line in found.items]
        is_new = sum(text in seen for text in texts) < 0.7 * len(texts)
        is_measured = sum(line.kind is Kind.MEASURED for line in found.items) * 2 > len(texts)
        is_alike = found.items[0].path == best.items[0].path and found.is_headed >= best.is_headed
        if found is best or (is_new and is_measured and is_alike):
            kept.append(found)
            seen.update(texts)
    return kept


def _title(lines: Sequence[Line], low: int, list_start: int, is_page: bool) -> int | None:
    """Return the nearest heading above the list or else, in text, the line that opens a paragraph."""
    above = range(list_start - 1, max(low, list_start - _LINES_TO_TITLE) - 1, -1)
    candidates = []
    for index in above:
        line = lines[index]
        if line.kind is Kind.STEPS and not is_page:
            break
        if line.kind in _TITLES and not line.is_item and not is_component(line.text):
            if 0 < line.level < 7:
                return index
            candidates.append(index)
    if is_page:
        return next((index for index in candidates if lines[index].level), None)
    candidates = [index for index in candidates if not lines[index].text.endswith(".")]
    for index in candidates:
        if index - 1 not in candidates or lines[index - 1].block != lines[index].block:
            return index
    return None


def _steps(lines: Sequence[Line], is_page: bool) -> Iterator[Line]:
    """The steps follow their heading, or else the list. On a page they end where the tags change."""
    near = lines[:_LINES_TO_STEPS]
    start = next((index + 1 for index, line in enumerate(near) if line.kind is Kind.STEPS), None)
    if start is None:
        opening = (
            i for i, line in enumerate(near) if line.kind is Kind.PROSE and _opens_steps(line, is_page)
        )
        start = next(opening, len(lines))
    first: Line | None = None
    for line in lines[start:]:
        if line.kind in (Kind.BREAK, Kind.INGREDIENTS) and first:
            return
        if line.kind in (Kind.LABEL, Kind.DETAIL, Kind.BREAK, Kind.STEPS) or not without_number(line.text):
            continue
        if is_page and first and line.path != first.path and not (line.hint is first.hint is Kind.STEPS):
            if line.kind is Kind.PROSE and not line.path.startswith(first.path.rpartition("/")[0]):
                return
        elif not is_page or line.kind is Kind.PROSE or (line.is_item and first) or is_instruction(line.text):
            first = first or line
            yield line


def _opens_steps(line: Line, is_page: bool) -> bool:
    return not is_page or line.hint is Kind.STEPS or is_instruction(line.text)


def _details(lines: list[Line]) -> Draft:
    """A label and its value may stand on two lines."""
    lines = [
        line
        for line in lines
        if len(line.text) < _LONGEST_DETAILS and not is_instruction(line.text) or line.kind is Kind.DETAIL
    ]
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    return {
        field: [
            replace(
                lines[bisect_right(starts, found.start("value")) - 1], text=" ".join(found["value"].split())
            )
        ]
        for field, found in details_in("\n".join(line.text for line in lines))
    }
