"""Learned models on disk: a zip of one JSON header and plain arrays. Opening one never runs code."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from populator.errors import InputError
from populator.files import drafting
from populator.tables import FilePath

MAX_UNPACKED_BYTES = 2 << 30
_HEADER = "populator-model.json"


class ModelFile(NamedTuple):
    data: Any
    arrays: dict[str, NDArray[Any]]


def write_model(
    path: FilePath, kind: str, version: int, data: object, arrays: Mapping[str, NDArray[Any]]
) -> None:
    """Save JSON `data` and `arrays`. The same model gives the same bytes."""
    with drafting(Path(path)) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(_HEADER, "w") as member:
            member.write(orjson.dumps({"kind": kind, "version": version, "data": data}))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


@contextmanager
def reading_model(path: FilePath, kind: str, newest_version: int) -> Iterator[ModelFile]:
    """Open a model of one `kind`, such as "field", and refuse any other file with the reason.

    What the caller then finds missing or misshapen in it is reported as damage too.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = f"{MAX_UNPACKED_BYTES >> 30} GB"
                raise InputError(f"unpacks to more than {limit}, the limit for a model.", path)
            header = orjson.loads(archive.read(_HEADER))
            if header["kind"] != kind:
                raise InputError(f"is a {header['kind']} model, and a {kind} model is needed here.", path)
            check_version(header["version"], newest_version, path)
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
                if name.endswith(".npy")
            }
        yield ModelFile(header["data"], arrays)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, AttributeError, KeyError, TypeError, ValueError):
        raise InputError(f"is not a {kind} model, or it is damaged.", path) from None


def is_model(path: FilePath, kind: str, newest_version: int) -> bool:
    with suppress(InputError), reading_model(path, kind, newest_version):
        return True
    return False


def check_version(version: int, newest: int, path: FilePath) -> None:
    if version > newest:
        raise InputError(
            f"has format {version}, and this release reads up to {newest}. Upgrade Populator.", path
        )
