"""A layered drawing of an acyclic graph, with every node as late as it can be and the main line straight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

_ACROSS, _DOWN = 20, 26


class Extent(NamedTuple):
    """How far a node reaches from the line that its edges arrive on."""

    left: float
    right: float
    height: float


@dataclass(eq=False)
class Spot:
    """Where a node stands, or where a long edge passes a row."""

    extent: Extent
    row: int
    """From the bottom."""
    weight: float = 1
    below: list["Spot"] = field(default_factory=list)
    x: float = 0
    top: float = 0
    bottom: float = 0
    """Of its row."""


def lay_out(
    extents: Mapping[int, Extent], sources: Mapping[int, Sequence[int]]
) -> tuple[dict[int, Spot], list[list[Spot]]]:
    """Place each node, and route the edges. One that only repeats a longer path is left out."""
    order = list(TopologicalSorter(sources).static_order())
    upstream: dict[int, set[int]] = {}
    targets: dict[int, list[int]] = {node: [] for node in order}
    for node in order:
        indirect = set[int]().union(*(upstream[source] for source in sources[node]))
        upstream[node] = indirect.union(sources[node])
        for source in upstream[node] - indirect:
            targets[source].append(node)
    spots: dict[int, Spot] = {}
    for node in reversed(order):
        row = max((spots[target].row + 1 for target in targets[node]), default=0)
        spots[node] = Spot(extents[node], row, weight=(1 + len(upstream[node])) ** 4)
    routes = [_route(spots[node], spots[target]) for node in sorted(spots) for target in targets[node]]
    rows: list[list[Spot]] = [[] for _ in range(max((spot.row + 1 for spot in spots.values()), default=0))]
    for spot in [*map(spots.__getitem__, sorted(spots)), *(spot for route in routes for spot in route[1:-1])]:
        rows[spot.row].append(spot)
    for members in rows:
        _spread(members)
    top = 0.0
    left = min((spot.x - spot.extent.left for members in rows for spot in members), default=0)
    for members in reversed(rows):
        bottom = top + max(spot.extent.height for spot in members)
        for spot in members:
            spot.x, spot.top, spot.bottom = spot.x - left, top, bottom
        top = bottom + _DOWN
    return spots, routes


def _route(start: Spot, end: Spot) -> list[Spot]:
    route = [start, *(Spot(Extent(0, 0, 0), row) for row in range(start.row - 1, end.row, -1)), end]
    for upper, lower in pairwise(route):
        upper.below.append(lower)
    return route


def _spread(row: list[Spot]) -> None:
    """Put each spot above its targets. Neighbours that collide move as one, the heavier the less."""
    wanted = {spot: sum(lower.x for lower in spot.below) / max(len(spot.below), 1) for spot in row}
    row.sort(key=lambda spot: (round(wanted[spot]), -spot.weight))
    pools: list[tuple[float, float, list[Spot]]] = []
    edge = 0.0
    for spot in row:
        spot.x = edge + spot.extent.left
        edge = spot.x + spot.extent.right + _ACROSS
        shift, weight, members = wanted[spot] - spot.x, spot.weight, [spot]
        while pools and pools[-1][0] > shift:
            other_shift, other_weight, others = pools.pop()
            shift = (shift * weight + other_shift * other_weight) / (weight + other_weight)
            weight, members = weight + other_weight, others + members
        pools.append((shift, weight, members))
    for shift, _, members in pools:
        for spot in members:
            spot.x += shift
