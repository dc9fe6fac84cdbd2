from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp

from populator.learning.decoding import Chain, best_paths, bio_chain, posterior

LENGTHS = st.lists(st.integers(0, 4), max_size=5)


def path_score(path, scores, chain):
    moves = sum(chain.transitions[a, b] for a, b in pairwise(path))
    return scores[range(len(path)), path].sum() + moves + chain.initial[path[0]] + chain.final[path[-1]]


@given(LENGTHS, st.integers(0, 1000))
def test_decoding_agrees_with_trying_every_path(lengths, seed):
    random = np.random.default_rng(seed)
    scores = random.normal(size=(sum(lengths), 3))
    chain = Chain(random.normal(size=(3, 3)), random.normal(size=3), random.normal(size=3))
    best, found = best_paths(scores, lengths, chain), posterior(scores, lengths, chain)
    marginals, counts = np.zeros_like(scores), np.zeros((3, 3))
    for start, end in pairwise(np.cumsum([0, *lengths])):
        if end > start:
            paths = list(product(range(3), repeat=end - start))
            totals = np.array([path_score(path, scores[start:end], chain) for path in paths])
            assert tuple(best[start:end]) == paths[totals.argmax()]
            for path, chance in zip(paths, np.exp(totals - logsumexp(totals)), strict=True):
                marginals[range(start, end), path] += chance
                np.add.at(counts, (list(path[:-1]), list(path[1:])), chance)
    assert np.allclose(found.marginals, marginals)
    assert np.allclose(found.transition_counts, counts)


@given(LENGTHS, st.integers(0, 1000))
def test_a_span_goes_on_only_where_it_has_begun(lengths, seed):
    labels = best_paths(np.random.default_rng(seed).normal(size=(sum(lengths), 5)), lengths, bio_chain(2))
    for sequence in np.split(labels, np.cumsum(lengths)):
        for before, label in pairwise([0, *sequence]):
            assert label not in (2, 4) or before in (label - 1, label)
