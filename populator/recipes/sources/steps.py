"""Finding a recipe's steps among lines."""

from collections.abc import Iterator, Sequence

from populator.recipes.sources.lines import Kind, Line, is_instruction, without_number

_LINES_TO_STEPS = 40
_MOST_LINES = 300


def steps_after_list(lines: Sequence[Line], *, is_page: bool) -> list[Line]:
    """The steps follow their heading or else, in the lines after an ingredient list, start at the prose."""
    near = list(enumerate(lines[:_LINES_TO_STEPS]))
    headed = (index for index, line in near if line.kind is Kind.STEPS)
    unheaded = (index for index, line in near if _opens_steps(line, is_page))
    start = next(headed, next(unheaded, len(lines)))
    return list((_on_a_page if is_page else _in_text)(lines[start:]))


def steps_anywhere(lines: Sequence[Line]) -> list[Line]:
    """Return the longest run of steps under a heading of a page."""
    headings = (index for index, line in enumerate(lines) if line.kind is Kind.STEPS)
    return max((list(_on_a_page(lines[i : i + _MOST_LINES])) for i in headings), key=len, default=[])


def _opens_steps(line: Line, is_page: bool) -> bool:
    if line.kind is not Kind.PROSE:
        return not is_page and line.kind in (Kind.PHRASE, Kind.FOOD) and line.text.endswith(".")
    return not is_page or line.hint is Kind.STEPS or is_instruction(line.text)


def _in_text(lines: Sequence[Line]) -> Iterator[Line]:
    has_started = False
    for line in lines:
        if line.kind in (Kind.BREAK, Kind.INGREDIENTS):
            if has_started or line.text[0].isalnum():
                return
        elif line.kind not in (Kind.LABEL, Kind.DETAIL, Kind.STEPS) and without_number(line.text):
            has_started = True
            yield line


def _on_a_page(lines: Sequence[Line]) -> Iterator[Line]:
    """The steps have the tags of the first, and end with the element or the section that holds them."""
    rank = lines[0].level if lines and lines[0].kind is Kind.STEPS and lines[0].is_heading else 0
    first: Line | None = None
    for line in lines:
        is_next_section = line.kind is Kind.LABEL and 0 < line.level < rank + (line.hint is not Kind.STEPS)
        if first and (line.kind in (Kind.BREAK, Kind.INGREDIENTS) or is_next_section):
            return
        if not without_number(line.text):
            continue
        if first and line.path != first.path and not (line.hint is first.hint is Kind.STEPS):
            if line.kind is Kind.PROSE and not line.path.startswith(first.path.rpartition("/")[0]):
                return
        elif line.kind is Kind.PROSE or (line.kind is not Kind.LABEL and _is_short_step(line, first)):
            first = first or line
            yield line


def _is_short_step(line: Line, first: Line | None) -> bool:
    is_in_the_list = first is not None and line.is_item and line.group == first.group
    return is_in_the_list or (line.kind not in (Kind.STEPS, Kind.DETAIL) and is_instruction(line.text))
