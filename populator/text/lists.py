"""Enumerations of names: "A, B and C"."""

import re
from collections.abc import Sequence

from populator.text.spans import Span

_ASIDE = r"""['"]?(?:\([^()]{0,12}\))?"""
_SEPARATOR = r"""(?:[,;]"?&?|&)t?"?"""
_BETWEEN_ITEMS = re.compile(_ASIDE + _SEPARATOR)
# "Ecuador to the north and east, Brazil to the south"
_BETWEEN_QUALIFIED_ITEMS = re.compile(_ASIDE + r"i[ts][abnx]{1,2}(?:[,&]{1,2}t?[abnx]){0,3}" + _SEPARATOR)
_LONG_ENOUGH_WITHOUT_CONJUNCTION = 4


def group_lists(shape: str, spans: Sequence[Span]) -> list[list[Span]]:
    """Group a sentence's names, in order: one group for each list, and one for each name outside a list."""
    groups: list[list[Span]] = []
    run: list[Span] = []
    conjoined = 0  # how many items of the run are closed by a conjunction
    for span in spans:
        start = span[0]
        if run and _continues(shape, run[-1][1], start):
            run.append(span)
            if "&" in shape[max(run[-2][1], start - 3) : start]:
                conjoined = len(run)
        else:
            groups += _close(run, conjoined)
            run, conjoined = [span], 0
    return groups + _close(run, conjoined)


def _continues(shape: str, end: int, start: int) -> bool:
    return bool(
        _BETWEEN_ITEMS.fullmatch(shape, end, start) or _BETWEEN_QUALIFIED_ITEMS.fullmatch(shape, end, start)
    )


def _close(run: list[Span], conjoined: int) -> list[list[Span]]:
    """A few names with only commas between them, like "Lyon, France", are no list."""
    if len(run) == 1 or len(run) >= _LONG_ENOUGH_WITHOUT_CONJUNCTION:
        return [run]
    return ([run[:conjoined]] if conjoined else []) + [[span] for span in run[conjoined:]]
