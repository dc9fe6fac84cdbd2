"""Spanning trees, and the further edges that leave them acyclic."""

from collections.abc import Iterable

import numpy as np

from populator.learning.arrays import Floats, Ints, Mask

_PRICE_OF_ONE_ROOT = 1e6
"""So high that no second root can be worth it."""


def spanning_tree(scores: Floats) -> Ints:
    """The head of each node in the best tree with one root.

    `scores[node, head]` is finite, and the diagonal scores being the root, which is its own head.
    """
    heads = _spanning_forest(scores, root_price=0)  # quicker, and nearly always a tree
    if (heads == np.arange(len(heads))).sum() == 1:
        return heads
    return _spanning_forest(scores, _PRICE_OF_ONE_ROOT)


def _spanning_forest(scores: Floats, root_price: float) -> Ints:
    """The algorithm of Chu, Liu and Edmonds. Column `size` stands above every root."""
    size = len(scores)
    table = np.column_stack([scores, np.diagonal(scores).astype(np.float64) - root_price])
    np.fill_diagonal(table, -np.inf)
    # A group is a node or a contracted cycle. It has a best score for each head, and a node that gives it.
    rows = dict(enumerate(table))
    givers = {node: np.full(size + 1, node) for node in range(size)}
    group_of = np.arange(size + 1)
    chosen: dict[int, tuple[int, int]] = {}
    parents: dict[int, int] = {}
    settled, newest = {size}, size
    for start in range(size):
        path = [int(group_of[start])]
        while (group := path[-1]) not in settled:
            head = int(rows[group].argmax())
            chosen[group] = int(givers[group][head]), head
            if (target := int(group_of[head])) not in path:
                path.append(target)
                continue
            cycle, newest = path[path.index(target) :], newest + 1
            gains = np.array([rows[member] - rows.pop(member)[chosen[member][1]] for member in cycle])
            offers = np.array([givers.pop(member) for member in cycle])
            givers[newest] = offers[gains.argmax(axis=0), np.arange(size + 1)]
            inside = (group_of[:, None] == cycle).any(axis=1)
            rows[newest], group_of[inside] = np.where(inside, -np.inf, gains.max(axis=0)), newest
            parents.update(dict.fromkeys(cycle, newest))
            path[-len(cycle) :] = [newest]
        settled.update(path)
    # From the outermost cycle inwards: an edge out of a cycle replaces that of the member it leaves from.
    heads, replaced = np.arange(size), set()
    for group in sorted(chosen, reverse=True):
        if group not in replaced:
            member, head = chosen[group]
            heads[member] = member if head == size else head
            while member != group:
                replaced.add(member)
                member = parents[member]
    return heads


def reachable(heads: Ints) -> Mask:
    """Whether following heads leads from the row's node to the column's. A node reaches itself."""
    nodes = above = np.arange(len(heads))
    reach = np.zeros((len(heads), len(heads)), bool)
    while not reach[nodes, above].all():
        reach[nodes, above] = True
        above = heads[above]
    return reach


def without_cycles(heads: Ints, wanted: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those of the wanted edges that can be added to the tree, in their order, without closing a cycle."""
    reach, added = reachable(heads), []
    for node, head in wanted:
        if heads[node] != head and not reach[head, node]:
            reach[reach[:, node]] |= reach[head]
            added.append((node, head))
    return added
