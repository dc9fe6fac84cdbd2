"""Finding ingredient lists among lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from populator.recipes.sources.lines import AMOUNTS, FOODS, SECTIONS, Kind, Line, is_instruction

_ENDS = (*SECTIONS, Kind.BREAK)
_WEIGHTS = {Kind.MEASURED: 1.0, Kind.COUNTED: 0.4, Kind.FOOD: 0.3}
_LEAST_STRENGTH = 1.3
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
        is_announced = self.is_headed or self.items[0].hint is Kind.INGREDIENTS
        return sum(_WEIGHTS.get(line.kind, 0.1) for line in self.items) * (2 if is_announced else 1)

    @property
    def path(self) -> str:
        """The tags around most of its lines."""
        return Counter(line.path for line in self.items).most_common(1)[0][0]


def ingredient_lists(lines: Sequence[Line], *, is_page: bool) -> Iterator[IngredientList]:
    finder = _Finder(lines, is_page)
    done = 0
    for index, line in enumerate(lines):
        is_hinted = line.hint is Kind.INGREDIENTS and line.kind in FOODS
        may_start = index >= done and (is_hinted or line.kind in (Kind.INGREDIENTS, Kind.MEASURED))
        if may_start and (found := finder.list_at(index, done)):
            yield found
            done = found.end


class _Finder:
    """A doubtful line is judged by its company: the lines of its list or paragraph."""

    def __init__(self, lines: Sequence[Line], is_page: bool) -> None:
        self._lines, self._is_page = lines, is_page
        content = [line for line in lines if line.kind not in (*_ENDS, Kind.LABEL)]
        self._sizes = Counter(line.group for line in content)
        self._foods = Counter(line.group for line in content if line.kind in FOODS)
        self._prose = Counter(line.group for line in content if line.kind is Kind.PROSE)

    def list_at(self, start: int, earliest: int) -> IngredientList | None:
        is_headed = self._lines[start].kind is Kind.INGREDIENTS
        while not is_headed and start > earliest and self._belongs_before(start - 1):
            start -= 1
        taken = self._extent(start + is_headed, is_headed)
        if not taken:
            return None
        items = _without_repeats(_without_labels(self._with_doubtful(taken)))
        found = IngredientList(start, taken[-1] + 1, items, is_headed)
        is_titled = not self._is_page and start > 0 and self._lines[start - 1].is_heading
        is_set_off = is_headed or (is_titled and all(line.is_item for line in items))
        return found if is_set_off or found.strength >= _LEAST_STRENGTH else None

    def _belongs_before(self, index: int) -> bool:
        """A list may open with a line that has no amount. But a paragraph may open with the title."""
        line, following = self._lines[index], self._lines[index + 1]
        if line.group != following.group or line.kind not in (*FOODS, Kind.PHRASE):
            return False
        has_title = index > 0 and self._lines[index - 1].kind not in (Kind.PROSE, Kind.BREAK)
        return line.is_item or (line.kind is not Kind.PHRASE and has_title)

    def _extent(self, first: int, is_headed: bool) -> list[int]:
        """Return the lines that surely belong, from `first` up to the steps or to a long gap."""
        taken: list[int] = []
        for index in range(first, len(self._lines)):
            line, last = self._lines[index], self._lines[taken[-1]] if taken else None
            if index > (taken[-1] + _LONGEST_GAP if taken else first + _LONGEST_OPENING):
                break
            if self._belongs(line, last, is_headed):
                taken.append(index)
            elif self._ends_list(line, last):
                break
        return taken

    def _belongs(self, line: Line, last: Line | None, is_headed: bool) -> bool:
        if line.kind in (*_ENDS, Kind.LABEL, Kind.DETAIL) or (last and _leaves_section(line, last)):
            return False
        size = self._sizes[line.group]
        is_among_food = 2 * self._foods[line.group] >= size
        is_among_prose = 2 * self._prose[line.group] > size
        goes_on = last is not None and last.group == line.group
        is_alike = last is None or (line.path, line.is_item) == (last.path, last.is_item)
        if line.kind is Kind.MEASURED:
            return not (line.is_item and is_among_prose and not is_among_food)
        if line.is_item and line.kind is Kind.PROSE:
            return is_among_food and (goes_on or is_alike) and not is_instruction(line.text)
        if line.is_item:
            is_announced = is_headed and (goes_on or not last) and not is_among_prose
            return (goes_on or is_alike or not is_headed) and (is_among_food or is_announced)
        if line.kind is Kind.PHRASE:
            return is_alike and (goes_on if last else is_among_food)
        return line.kind in FOODS and is_alike

    def _ends_list(self, line: Line, last: Line | None) -> bool:
        if line.kind in _ENDS:
            return last is not None or line.text[0].isalnum()  # a rule may underline the heading
        if line.kind is not Kind.PROSE:
            return last is not None and not self._is_page and line.level == 1
        if last is None:
            return line.is_item and is_instruction(line.text)
        return not (line.text.startswith(("(", "*")) or (self._is_page and not is_instruction(line.text)))

    def _with_doubtful(self, taken: list[int]) -> list[Line]:
        """On a page, add the lines that stand between sure ones and have the same tags."""
        sure, paths = set(taken), {self._lines[index].path for index in taken}
        return [
            line
            for index, line in enumerate(self._lines[taken[0] : taken[-1] + 1], taken[0])
            if index in sure or (self._is_page and line.kind is Kind.PHRASE and line.path in paths)
        ]


def _leaves_section(line: Line, last: Line) -> bool:
    return line.hint is not last.hint and (line.hint is Kind.STEPS or last.hint is Kind.INGREDIENTS)


def _without_labels(items: list[Line]) -> list[Line]:
    """Drop the lines without an amount that capitals or a missing bullet set off from all that have one."""
    looks = {(line.text.isupper(), line.is_item) for line in items if line.kind in AMOUNTS}
    return [line for line in items if not looks or (line.text.isupper(), line.is_item) in looks]


def _without_repeats(items: list[Line]) -> list[Line]:
    """A page may give the same list again in other units."""
    kept: dict[object, list[Line]] = {}
    for number, (_, group) in enumerate(groupby(items, lambda line: line.group)):
        lines = list(group)
        kept.setdefault(tuple(line.ingredient.name for line in lines) if len(lines) > 3 else number, lines)
    return [line for lines in kept.values() for line in lines]
