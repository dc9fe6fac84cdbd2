"""Finding ingredient lists among lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from populator.recipes.sources.lines import Kind, Line, is_instruction

_AMOUNTS = (Kind.MEASURED, Kind.COUNTED)
_FOODS = (*_AMOUNTS, Kind.FOOD)
_ENDS = (Kind.INGREDIENTS, Kind.STEPS, Kind.BREAK)
_LONGEST_GAP = 6
_LONGEST_OPENING = 15
"""Between the heading and the list, pages put buttons to scale it and to switch units."""


class IngredientList(NamedTuple):
    start: int
    """The index of its heading or, without one, of its first line."""
    end: int
    items: list[Line]
    is_headed: bool

    @property
    def strength(self) -> float:
        """How much speaks for this being the ingredients of a recipe."""
        weights = {Kind.MEASURED: 1.0, Kind.COUNTED: 0.4, Kind.FOOD: 0.3}
        is_announced = self.is_headed or self.items[0].hint is Kind.INGREDIENTS
        return sum(weights.get(line.kind, 0.1) for line in self.items) * (2 if is_announced else 1)


def ingredient_lists(lines: Sequence[Line], *, is_page: bool) -> Iterator[IngredientList]:
    finder = _Finder(lines, is_page)
    index = done = 0
    while index < len(lines):
        line = lines[index]
        starts = line.kind in (Kind.INGREDIENTS, Kind.MEASURED) or (
            line.hint is Kind.INGREDIENTS and line.kind in _FOODS
        )
        if starts and (found := finder.list_at(index, done)):
            yield found
            index = done = found.end
        else:
            index += 1


class _Finder:
    def __init__(self, lines: Sequence[Line], is_page: bool) -> None:
        self._lines, self._is_page = lines, is_page
        content = [line for line in lines if line.kind not in (*_ENDS, Kind.LABEL)]
        self._sizes = Counter(map(_group, content))
        self._foods = Counter(_group(line) for line in content if line.kind in _FOODS)
        self._prose = Counter(_group(line) for line in content if line.kind is Kind.PROSE)

    def list_at(self, start: int, earliest: int) -> IngredientList | None:
        lines = self._lines
        is_headed = lines[start].kind is Kind.INGREDIENTS
        while not is_headed and start > earliest and self._belongs_before(start - 1):
            start -= 1
        taken = self._extent(start + is_headed, is_headed)
        if not taken:
            return None
        found = IngredientList(start, taken[-1] + 1, self._items(taken), is_headed)
        return found if is_headed or found.strength >= 1.4 else None

    def _belongs_before(self, index: int) -> bool:
        """A list may open with a line that has no amount. The first line of a paragraph may be the title."""
        line, following = self._lines[index], self._lines[index + 1]
        if _group(line) != _group(following) or line.kind not in (*_FOODS, Kind.PHRASE):
            return False
        before = self._lines[index - 1] if index else None
        has_title = bool(before and before.kind not in (Kind.PROSE, Kind.BREAK))
        return line.is_item or (line.kind is not Kind.PHRASE and has_title)

    def _extent(self, first: int, is_headed: bool) -> list[int]:
        """Return the lines that surely belong, from `first` up to the steps or to a long gap."""
        taken: list[int] = []
        for index in range(first, len(self._lines)):
            line = self._lines[index]
            gap = index - (taken[-1] + 1 if taken else first)
            if line.kind in _ENDS or gap > (_LONGEST_GAP if taken else _LONGEST_OPENING):
                if line.kind is Kind.BREAK and not line.text[0].isalnum() and index == first:
                    continue  # a rule under the heading
                break
            last = self._lines[taken[-1]] if taken else None
            if self._belongs(line, last, is_headed):
                taken.append(index)
            elif self._ends_list(line, last):
                break
        return taken

    def _belongs(self, line: Line, last: Line | None, is_headed: bool) -> bool:
        group = _group(line)
        if line.kind in (Kind.LABEL, Kind.DETAIL) or (
            line.hint is Kind.STEPS and last and last.hint is not line.hint
        ):
            return False
        if last and last.hint is Kind.INGREDIENTS and line.hint is None:
            return False
        if line.kind is Kind.MEASURED:
            return self._prose[group] * 2 <= self._sizes[group] or not line.is_item
        is_mostly_food = self._foods[group] * 2 >= self._sizes[group]
        is_alike = last is None or line.path == last.path
        if line.is_item:
            is_short = self._prose[group] * 2 < self._sizes[group]
            if line.kind is Kind.PROSE:
                return is_mostly_food and is_short and not is_instruction(line.text)
            return is_alike and (
                is_mostly_food or (is_short and is_headed and (not last or _group(last) == group))
            )
        if line.kind is Kind.PHRASE:
            is_in_list = is_mostly_food if last is None else _group(last) == group
            return is_in_list and is_alike and not (last and last.is_item)
        return line.kind in _FOODS and is_alike and not (last and last.is_item)

    def _ends_list(self, line: Line, last: Line | None) -> bool:
        if last is None:
            return line.kind is Kind.PROSE and is_instruction(line.text) and line.is_item
        if line.kind is Kind.PROSE:
            is_note = line.text.startswith(("(", "*")) or (self._is_page and not is_instruction(line.text))
            return not is_note
        return not self._is_page and line.level == 1

    def _items(self, taken: list[int]) -> list[Line]:
        """Add the doubtful lines that stand between sure ones and look like them."""
        lines, sure = self._lines, set(taken)
        paths = {(lines[index].path, lines[index].is_item) for index in taken}
        items = [
            line
            for index in range(taken[0], taken[-1] + 1)
            if (line := lines[index])
            and (
                index in sure
                or (self._is_page and line.kind is Kind.PHRASE and (line.path, line.is_item) in paths)
            )
        ]
        in_capitals = [line.text.isupper() and line.kind not in _AMOUNTS for line in items]
        if any(line.text.isupper() for line in items if line.kind in _AMOUNTS) or all(in_capitals):
            return items
        return [line for line, is_label in zip(items, in_capitals, strict=True) if not is_label]


def _group(line: Line) -> tuple[int, bool]:
    return line.block, line.is_item
