"""The learned models that the workbench was started with."""

import zipfile
from pathlib import Path
from typing import Literal, NamedTuple


class Model(NamedTuple):
    """A way to read pages. A flow model serves the recipe reader, and None stands for the shipped one."""

    kind: Literal["rules", "fields", "recipes"]
    path: Path | None


RECIPE_READER = Model("recipes", None)


def identify(path: Path) -> Model:
    """Load a model once, so that a wrong file is refused before the workbench starts."""
    from populator import fields, rules
    from populator.recipes.flow.model import is_flow_model

    if not zipfile.is_zipfile(path):
        rules.load(path)
        return Model("rules", path)
    if is_flow_model(path):
        return Model("recipes", path)
    fields.load(path)
    return Model("fields", path)
