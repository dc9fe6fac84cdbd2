from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.recipes.flow.edges.trees import reachable, spanning_tree, without_cycles


def is_tree(heads):
    nodes = range(len(heads))
    for _ in heads:
        nodes = [heads[node] for node in nodes]
    return len(set(nodes)) == 1


@given(st.integers(1, 5), st.integers(0, 10_000), st.sampled_from([3, 100]))
def test_the_spanning_tree_is_the_best_of_all_trees(size, seed, values):
    scores = np.random.default_rng(seed).integers(values, size=(size, size)).astype(float)
    trees = filter(is_tree, product(range(size), repeat=size))
    heads = spanning_tree(scores)
    assert is_tree(heads)
    assert scores[range(size), heads].sum() == max(scores[range(size), tree].sum() for tree in trees)


@pytest.mark.parametrize("seed", range(5))
def test_nested_cycles_still_give_one_tree(seed):
    scores = np.random.default_rng(seed).random((150, 150))
    assert is_tree(spanning_tree(scores + scores.T))


def test_reach_follows_heads():
    assert reachable(np.array([1, 2, 2])).astype(int).tolist() == [[1, 1, 1], [0, 1, 1], [0, 0, 1]]


def test_a_further_edge_may_not_close_a_cycle_with_earlier_ones():
    wanted = [(0, 3), (3, 0), (0, 1), (1, 2), (2, 0), (1, 1)]
    assert without_cycles(np.array([3, 3, 3, 3]), wanted) == [(0, 1), (1, 2)]
