"""Flow graphs as SVG, with no style or script, so that a page with a strict security policy can hold them."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from populator.recipes.flow.drawing.layout import Extent, Spot, lay_out
from populator.text.escaping import xml_escaped

_MARGIN, _PADDING, _LINE, _ARROW = 16, 8, 16, 22
_WRAP = 32
_ARROWHEAD = 6
_LETTER_WIDTHS = dict.fromkeys("mwMW", 10.5) | dict.fromkeys(" .,filtjr", 4)
_INK, _FAINT, _EDGE = "#1f2933", "#52606d", "#7b8794"
_ACTION_COLOURS, _FOOD_COLOURS = ("#fff4e0", "#c77d1a"), ("#e8f5e9", "#4c9a55")


class Card(NamedTuple):
    """An action as it is drawn."""

    number: int
    title: str
    details: Sequence[str]
    foods: Sequence[str]
    """Those that come in at this action."""
    sources: Sequence[int]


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
            end = left - _ARROWHEAD
            shapes.append(_arrow(f"M{left - _ARROW:.0f} {level:.0f}H{end:.0f}", "v-4l6 4l-6 4z", end, level))
    width = max((spot.x + spot.extent.right for spot in chain(spots.values(), *routes)), default=0)
    return shapes, (width, max((spot.bottom for spot in spots.values()), default=0))


def _edge(route: Sequence[Spot], first_height: float) -> str:
    path = f"M{route[0].x:.0f} {route[0].top + first_height:.0f}"
    for upper, lower in pairwise(route):
        end = lower.top - _ARROWHEAD
        path += f"V{upper.bottom:.0f}C{upper.x:.0f} {end:.0f} "
        path += f"{lower.x:.0f} {upper.bottom:.0f} {lower.x:.0f} {end:.0f}"
    return _arrow(path, "h-4l4 6l4-6z", route[-1].x, route[-1].top - _ARROWHEAD)


def _arrow(path: str, tip: str, x: float, y: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{_EDGE}" stroke-width="1.5"/>'
        f'<path d="M{x:.0f} {y:.0f}{tip}" fill="{_EDGE}"/>'
    )


def _text(line: str, x: float, y: float, bold: bool) -> str:
    look = f'fill="{_INK}" font-weight="bold"' if bold else f'fill="{_FAINT}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {look}>{xml_escaped(line)}</text>'


def _width(line: str, bold: bool) -> float:
    """A generous guess, since the viewer chooses the font."""
    return sum(map(_letter_width, line)) * (1.18 if bold else 1.03)


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 12
    return _LETTER_WIDTHS.get(letter, 8.5 if letter.isupper() else 7.2)
