"""Flow graphs as SVG, with no style or script, so that a page with a strict security policy can hold them."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from populator.recipes.flow.layout import Extent, Spot, lay_out
from populator.recipes.flow.steps import ANAPHORS, Step

_MARGIN, _PADDING, _LINE, _ARROW = 16, 8, 16, 22
_WRAP = 32
_UNNAMED_ROLES = ("object", "subject", "duration", "setting", "manner", "quantity")
_INK, _FAINT, _EDGE = "#1f2933", "#52606d", "#7b8794"
_ACTION_COLOURS, _FOOD_COLOURS = ("#fff4e0", "#c77d1a"), ("#e8f5e9", "#4c9a55")
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Card(NamedTuple):
    """An action as it is drawn."""

    number: int
    title: str
    details: Sequence[str]
    foods: Sequence[str]
    """Those that come in at this action."""
    sources: Sequence[int]

    @classmethod
    def of(cls, step: Step) -> "Card":
        foods = [str(argument) for argument in step.arguments if argument.is_new_food]
        others = (
            argument
            for argument in step.arguments
            if argument.span and not argument.is_new_food and argument.text.lower() not in ANAPHORS
        )
        details = [
            ("" if role in _UNNAMED_ROLES else f"{role} ") + ", ".join(map(str, arguments))
            for role, arguments in groupby(others, lambda argument: argument.role)
        ]
        return cls(step.number, step.predicate, details, foods, step.sources)


class _Box:
    def __init__(self, title: str, lines: Iterable[str]) -> None:
        self.lines = [(line, True) for line in textwrap.wrap(title, _WRAP)]
        self.lines += [
            (part, False)
            for line in lines
            for part in textwrap.wrap(line, _WRAP, subsequent_indent="\xa0\xa0")
        ]
        self.width = max((_width(*line) + 2 * _PADDING for line in self.lines), default=0)
        self.height = len(self.lines) * _LINE + _PADDING + 2

    def draw(self, left: float, top: float, colours: tuple[str, str]) -> Iterator[str]:
        yield (
            f'<rect x="{left:.0f}" y="{top:.0f}" width="{self.width:.0f}" height="{self.height}" rx="6" '
            f'fill="{colours[0]}" stroke="{colours[1]}"/>'
        )
        for number, (line, bold) in enumerate(self.lines, 1):
            yield _text(line, left + _PADDING, top + number * _LINE + 1, bold)


def draw(graphs: Iterable[tuple[str, Sequence[Card]]]) -> str:
    """One picture of titled graphs, each below the one before."""
    shapes, width, height = [], 0.0, float(_MARGIN)
    for title, cards in graphs:
        if heading := title or ("" if cards else "No actions were found."):
            shapes.append(_text(heading, _MARGIN, height + _LINE / 2, True))
            width, height = max(width, _width(heading, True)), height + _LINE + _PADDING
        graph, size = _graph(cards)
        shapes += [f'<g transform="translate({_MARGIN} {height:.0f})">', *graph, "</g>"]
        width, height = max(width, size[0]), height + size[1] + _MARGIN
    width += 2 * _MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" aria-label="Recipe flow graph" '
        'font-family="Helvetica, Arial, sans-serif" font-size="12">'
    )
    return "\n".join([opening, '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"])


def _graph(cards: Sequence[Card]) -> tuple[list[str], tuple[float, float]]:
    boxes = {
        card.number: (_Box(f"{card.number}. {card.title}", card.details), _Box("", card.foods))
        for card in cards
    }
    extents = {
        number: Extent(
            action.width / 2 + (foods.width and foods.width + _ARROW),
            action.width / 2,
            max(action.height, foods.height),
        )
        for number, (action, foods) in boxes.items()
    }
    spots, routes = lay_out(extents, {card.number: card.sources for card in cards})
    heights = {spots[number]: action.height for number, (action, _) in boxes.items()}
    shapes = [_edge(route, heights[route[0]]) for route in routes]
    for number, (action, foods) in boxes.items():
        spot = spots[number]
        left, level = spot.x - action.width / 2, spot.top + _LINE - 3
        shapes += action.draw(left, spot.top, _ACTION_COLOURS)
        if foods.lines:
            shapes += foods.draw(spot.x - spot.extent.left, spot.top, _FOOD_COLOURS)
            shapes.append(
                _arrow(f"M{left - _ARROW:.0f} {level:.0f}H{left - 6:.0f}", "v-4l6 4l-6 4z", left - 6, level)
            )
    width = max(
        (spot.x + spot.extent.right for route in [spots.values(), *routes] for spot in route), default=0
    )
    return shapes, (width, max((spot.bottom for spot in spots.values()), default=0))


def _edge(route: Sequence[Spot], first_height: float) -> str:
    path = f"M{route[0].x:.0f} {route[0].top + first_height:.0f}"
    for upper, lower in pairwise(route):
        end = lower.top - 6
        path += f"V{upper.bottom:.0f}C{upper.x:.0f} {end:.0f} "
        path += f"{lower.x:.0f} {upper.bottom:.0f} {lower.x:.0f} {end:.0f}"
    return _arrow(path, "h-4l4 6l4-6z", route[-1].x, route[-1].top - 6)


def _arrow(path: str, tip: str, x: float, y: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{_EDGE}" stroke-width="1.5"/>'
        f'<path d="M{x:.0f} {y:.0f}{tip}" fill="{_EDGE}"/>'
    )


def _text(line: str, x: float, y: float, bold: bool) -> str:
    look = f'fill="{_INK}" font-weight="bold"' if bold else f'fill="{_FAINT}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {look}>{escape(_NOT_XML.sub(" ", line))}</text>'


def _width(line: str, bold: bool) -> float:
    """A generous guess, since the viewer chooses the font."""
    widths = (
        12
        if east_asian_width(c) in "WF"
        else 10.5
        if c in "mwMW"
        else 8.5
        if c.isupper()
        else 4
        if c in " .,filtjr"
        else 7.2
        for c in line
    )
    return sum(widths) * (1.18 if bold else 1.03)
