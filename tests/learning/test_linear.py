import numpy as np
import pytest

from populator.learning.features import Templates
from populator.learning.linear import LinearModel, Training, fit

TRAINING = Training(epochs=20, rate=0.5, dropout=0)


def keys_of(values):
    return Templates("value").keys({"value": np.array(values)})


def test_probabilities_match_the_annotated_shares_and_ignore_the_rest():
    right = np.array([[1, 0], [1, 0], [1, 0], [0, 1], [0, 0], [0, 0]] * 100, bool)
    model = fit(keys_of([7] * 600), right, TRAINING._replace(rate=0.1))
    known, unknown = np.exp(model.log_probabilities(keys_of([7, 8])))
    assert known == pytest.approx([0.75, 0.25], abs=0.02)
    assert unknown == pytest.approx([0.5, 0.5])


def test_a_ranker_learns_an_order_from_groups_of_any_size():
    values, sizes = [1, 2, 2, 3, 1] * 30, np.array([2, 3] * 30)
    model = fit(keys_of(values), np.array([0, 1, 0, 1, 0] * 30, bool)[:, None], TRAINING, sizes)
    shares = np.exp(model.log_probabilities(keys_of([1, 2, 3]), np.array([3]))).ravel()
    assert shares.argsort().tolist() == [0, 1, 2]
    assert shares.sum() == pytest.approx(1)


def test_no_annotation_gives_a_model_without_opinions():
    model = fit(keys_of([1, 2]), np.zeros((2, 3), bool), TRAINING)
    assert not model.scores(keys_of([1])).any()


def test_a_rounded_model_is_stored_exactly():
    keys = keys_of([0, 1, 2] * 20)
    model = fit(keys, np.tile(np.eye(3, dtype=bool), (20, 1)), TRAINING).rounded(1 / 32)
    assert (LinearModel.from_arrays(model.arrays("a"), "a").scores(keys) == model.scores(keys)).all()
    assert len(model.rounded(64).vocabulary) == 0
