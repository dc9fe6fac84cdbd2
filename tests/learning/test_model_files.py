import numpy as np
import pytest

from populator.errors import InputError
from populator.learning.model_files import is_model, reading_model, write_model


@pytest.fixture
def model(tmp_path):
    write_model(
        tmp_path / "model", "field", 2, {"labels": ["東京"]}, {"weights": np.eye(3, dtype=np.float32)}
    )
    return tmp_path / "model"


def test_a_model_comes_back_whole_and_is_written_the_same_each_time(model, tmp_path):
    with reading_model(model, "field", 2) as (data, arrays):
        assert (data, arrays["weights"].tolist()) == ({"labels": ["東京"]}, np.eye(3).tolist())
    write_model(tmp_path / "again", "field", 2, data, arrays)
    assert (tmp_path / "again").read_bytes() == model.read_bytes()


@pytest.mark.parametrize(
    ("kind", "version", "length", "message"),
    [("flow", 2, None, "is a field model"), ("field", 1, None, "Upgrade"), ("field", 2, -30, "damaged")],
)
def test_another_kind_a_later_format_and_a_cut_file_are_refused(model, kind, version, length, message):
    assert is_model(model, "field", 2)
    model.write_bytes(model.read_bytes()[:length])
    assert not is_model(model, kind, version)
    with pytest.raises(InputError, match=message), reading_model(model, kind, version):
        pass
