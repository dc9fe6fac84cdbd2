import gc

import pytest

from populator.collector import collecting_rarely


def test_the_threshold_is_raised_and_restored_even_after_an_error():
    before = gc.get_threshold()
    with pytest.raises(KeyError), collecting_rarely():
        with collecting_rarely():
            pass
        assert gc.get_threshold()[0] >= 500_000
        raise KeyError
    assert gc.get_threshold() == before
