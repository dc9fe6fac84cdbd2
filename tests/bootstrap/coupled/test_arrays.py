import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.bootstrap.coupled.numbers import Magnitudes
from populator.bootstrap.coupled.terms import Terms
from populator.learning.arrays import distinct, matching, max_of_others, sum_of_others


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1))
def test_a_value_is_compared_with_the_others_of_its_group(rows):
    groups, values = np.array(rows).T
    others = [rows[:place] + rows[place + 1 :] for place in range(len(rows))]
    expected = [
        max((v for g, v in rest if g == own), default=0) for own, rest in zip(groups, others, strict=True)
    ]
    assert max_of_others(groups, values * 1.0, 4).tolist() == expected
    sums = [sum(v for g, v in rest if g == own) for own, rest in zip(groups, others, strict=True)]
    assert sum_of_others(groups, values * 1.0).tolist() == sums


@given(st.lists(st.integers(0, 4)).map(sorted), st.lists(st.integers(0, 5)))
def test_matching_finds_every_pair_of_equal_keys(ordered, keys):
    found = matching(np.array(ordered, int), np.array(keys, int))
    assert distinct(np.array(keys, int)).tolist() == sorted(set(keys))
    expected = [(a, b) for b, key in enumerate(keys) for a, other in enumerate(ordered) if key == other]
    assert list(zip(*found, strict=True)) == expected


def test_a_number_fits_by_its_distance_from_the_seeds():
    terms = Terms()
    for name in ("1066", "1942", "1,187", "624", "31", "Hastings", "1.2.3"):
        terms.number(name)
    inside, near, *strangers = Magnitudes().fit(terms, np.array([0, 1]), len(terms))[2:]
    assert inside > near > 0.3
    assert strangers == pytest.approx([0, 0, 0], abs=0.01)
