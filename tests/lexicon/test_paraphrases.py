import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator import group_patterns

GROUPS = [
    ["{x} is the capital of {y}", "{y} 's capital , {x}", "{x} , the capital city of {y}"],
    ["{y} is the capital of {x}", "the capital of {x} is {y}"],
    ["{x} was once the capital of {y}", "{x} , the former capital of {y}"],
    ["{x} is not the capital of {y}"],
    ["{x} wrote {y}", "{y} was written by {x}", "{x:title} , author of {y}"],
    ["{x} was written by {y}"],
    ["{x} bought {y}", "{x} purchased {y}"],
    ["{x} sold {y}"],
    ["{x} , {y}", "in {x} , {y} ."],
    ["{x} in {y}"],
    ["{class} such as {x}", "{classes} , including {x}"],
    ["{class} other than {x}"],
]


@pytest.mark.parametrize("step", [1, -1])
def test_paraphrases_join_and_converses_and_denials_stay_apart(step):
    patterns = [pattern for group in GROUPS for pattern in group]
    assert group_patterns(patterns[::step]) == [group[::step] for group in GROUPS[::step]]


PIECES = "{x} {y} {class} {y:title} <name> ... ^ , 's by of is not capital city wrote such as".split()


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), unique=True))
def test_every_pattern_is_in_one_group(patterns):
    assert sorted(pattern for group in group_patterns(patterns) for pattern in group) == sorted(patterns)
