import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from populator.learning.features import Templates, Vocabulary, codes, shifted

KEYS = st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 9))


@given(KEYS, KEYS)
def test_a_vocabulary_numbers_keys_as_a_dictionary_would(known, others):
    numbers = {key: number for number, key in enumerate(sorted(set(known)))}
    found = Vocabulary.of(np.array(known, np.uint32)).numbers(np.array(known + others, np.uint32))
    assert found.tolist() == [numbers.get(key, len(numbers)) for key in known + others]


@given(st.lists(st.integers(0, 9), max_size=5), st.integers(-7, 7))
def test_shifting_pads_beyond_the_ends(values, offset):
    expected = [values[at + offset] if 0 <= at + offset < len(values) else -1 for at in range(len(values))]
    assert shifted(np.array(values), offset).tolist() == expected


def test_keys_are_equal_only_for_the_same_values_in_the_same_template():
    keys = Templates("word word[-1] word[-1]+word").keys({"word": codes("ababb")})
    assert keys[1].tolist() == keys[3].tolist()
    assert keys[1, 2] != keys[2, 2]
    assert len(np.unique(keys)) == 2 + 3 + 4
