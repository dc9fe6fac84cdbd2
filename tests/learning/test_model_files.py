import numpy as np
import pytest

from populator.errors import InputError
from populator.learning.model_files import read_model, write_model


@pytest.fixture
def model(tmp_path):
    write_model(
        tmp_path / "model", "field", 2, {"labels": ["東京"]}, {"weights": np.eye(3, dtype=np.float32)}
    )
    return tmp_path / "model"


def test_a_model_comes_back_whole_and_is_written_the_same_each_time(model, tmp_path):
    version, data, arrays = read_model(model, "field", 2)
    assert (version, data, arrays["weights"].tolist()) == (2, {"labels": ["東京"]}, np.eye(3).tolist())
    write_model(tmp_path / "again", "field", version, data, arrays)
    assert (tmp_path / "again").read_bytes() == model.read_bytes()


def test_another_kind_a_later_format_and_a_cut_file_are_refused(model):
    with pytest.raises(InputError, match="is a field model"):
        read_model(model, "flow", 2)
    with pytest.raises(InputError, match="Upgrade"):
        read_model(model, "field", 1)
    model.write_bytes(model.read_bytes()[:-30])
    with pytest.raises(InputError, match="damaged"):
        read_model(model, "field", 2)
