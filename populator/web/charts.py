"""Where the points of a small line chart go. The template draws it."""

from collections.abc import Sequence
from math import floor, log10
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 428, 10, 150
_ROUNDS_LABELLED = 8


class Point(NamedTuple):
    x: float
    y: float
    round: int
    value: int
    is_labelled: bool


class Chart(NamedTuple):
    points: list[Point]
    levels: list[tuple[float, int]]
    """The height and the value of each grid line."""


def by_round(values: Sequence[int]) -> Chart:
    """Chart the value at the end of each round, from nothing before the first."""
    half = max(*values, 2) / 2
    unit = 10 ** floor(log10(half))
    step = next(int(unit * factor) for factor in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if int(unit * factor) >= half)
    every = -(-len(values) // _ROUNDS_LABELLED)

    def height(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * value / (2 * step), 1)

    points = [
        Point(round(_LEFT + (_RIGHT - _LEFT) * n / len(values), 1), height(value), n, value, n % every == 0)
        for n, value in enumerate([0, *values])
    ]
    return Chart(points, [(height(level), level) for level in (0, step, 2 * step)])
