"""The learned models that the workbench was started with."""

import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from populator.errors import InputError


class Model(NamedTuple):
    kind: Literal["rules", "fields", "flow"]
    path: Path


def identify(path: Path) -> Model:
    """Load a model once, so that a wrong file is refused before the workbench starts."""
    from populator import fields, rules
    from populator.recipes.flow import load_flow_model

    if not zipfile.is_zipfile(path):
        rules.load(path)
        return Model("rules", path)
    with suppress(InputError):
        load_flow_model(path)
        return Model("flow", path)
    fields.load(path)
    return Model("fields", path)
