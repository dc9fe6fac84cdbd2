"""Read a grid, and list its cells."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from populator.bootstrap.settings import Settings, parse_settings
from populator.errors import InputError, unknown_name
from populator.evaluation.cuts import Cut
from populator.evaluation.experiments.grid_file import GridSection, as_written, spells
from populator.files import user_path
from populator.ontology.yaml_file import Place, YamlFile, first_fault, path_from
from populator.tables import FilePath

MAX_CELLS = 10_000
UNIT_AXES = ("task", "sample")
"""What a comparison averages over. The other axes make up a configuration."""

_SEARCH_AXES = ("search", "method", "sample", "budget", "rounds")
_CUT_AXES = ("threshold", "min_confidence", "passes")


@dataclass(frozen=True)
class GridTask:
    path: Path
    gold: Path
    target: str | None
    listed_only: bool


@dataclass(frozen=True)
class Search:
    """Everything that steers the search. Cells that share it share one run."""

    task: str
    engine: str
    settings: Settings
    sample: int
    budget: int | None
    rounds: int | None


@dataclass(frozen=True)
class Cell:
    labels: dict[str, Any]
    """Its value on each axis."""
    search: Search
    cut: Cut


class Grid:
    """A grid from a YAML file, or from a mapping with the same keys."""

    def __init__(self, source: FilePath | Mapping[str, Any]) -> None:
        self._file = None if isinstance(source, Mapping) else YamlFile(source)
        self._folder = Path() if isinstance(source, Mapping) else user_path(source).parent
        self._section = self._parse(source)
        self.sample_size = self._section.sample_size
        self.tasks = self._tasks()
        self.axes = self._axes()
        self.baseline = self._baseline()
        self.cells = [
            self._cell(dict(zip(self.axes, at, strict=True))) for at in product(*self.axes.values())
        ]

    def definition(self) -> dict[str, Any]:
        return self._section.model_dump(mode="json", exclude_unset=True)

    def _parse(self, source: FilePath | Mapping[str, Any]) -> GridSection:
        if self._file:
            return self._file.parse(GridSection)
        try:
            return GridSection.model_validate(source)
        except ValidationError as error:
            raise InputError(first_fault(error)[1]) from error

    def _error(self, message: str, *place: str | int) -> InputError:
        return self._file.error(message, *place) if self._file else InputError(message)

    def _path(self, written: str | Path) -> Path:
        return path_from(self._folder, written).resolve()

    def _tasks(self) -> dict[str, GridTask]:
        tasks = {}
        for position, entry in enumerate(self._section.tasks):
            path = self._path(entry.task)
            name = entry.name or path.stem
            usual = [folder / "gold" / f"{path.stem}.csv" for folder in (path.parent, path.parent.parent)]
            golds = [self._path(entry.gold)] if entry.gold else usual
            gold = next(filter(Path.is_file, golds), None)
            if not path.is_file():
                raise self._error(
                    f"there is no task {path}. Paths are relative to the grid.", "tasks", position
                )
            if gold is None:
                raise self._error(
                    f"there is no gold file {golds[0]}. Name one with 'gold'.", "tasks", position
                )
            if name in tasks:
                raise self._error(f"two tasks are called '{name}'. Give one a 'name'.", "tasks", position)
            tasks[name] = GridTask(path, gold, entry.target, entry.listed_only)
        return tasks

    def _axes(self) -> dict[str, list[Any]]:
        section = self._section
        given = {
            "task": list(self.tasks),
            **{name: getattr(section, name) for name in _SEARCH_AXES},
            "variant": None if section.variants is None else list(section.variants),
            **{f"set.{key}": values for key, values in section.set.items()},
            **{name: getattr(section, name) for name in _CUT_AXES},
        }
        axes = {name: list(dict.fromkeys(values)) for name, values in given.items() if values is not None}
        for name, values in axes.items():
            if not values:
                raise self._error(f"'{name}' lists nothing. Give it a value, or remove it.", *name.split("."))
        if (size := prod(map(len, axes.values()))) > MAX_CELLS:
            raise self._error(f"the grid has {size:,} cells, and the limit is {MAX_CELLS:,}. Split it.")
        return axes

    def _baseline(self) -> dict[str, Any]:
        """Return the value that the baseline has on some axes; by default, the first configuration."""
        compared = {name: values for name, values in self.axes.items() if name not in UNIT_AXES}
        if not self._section.baseline:
            return {name: values[0] for name, values in compared.items() if len(values) > 1}
        chosen = {}
        for key, text in self._section.baseline.items():
            axis = key if key in compared else next((a for a in compared if key in (f"{a}s", a[4:])), key)
            if axis not in compared:
                raise self._error(unknown_name("axis", key, compared), "baseline", key)
            matches = [value for value in compared[axis] if spells(text, value)]
            if not matches:
                raise self._error(unknown_name(axis, text, map(as_written, compared[axis])), "baseline", key)
            chosen[axis] = matches[0]
        return chosen

    def _cell(self, labels: dict[str, Any]) -> Cell:
        kind, colon, argument = labels["search"].partition(":")
        engine = f"local:{self._path(argument)}" if kind == "local" and colon else labels["search"]
        limits = labels["sample"], labels.get("budget"), labels.get("rounds")
        search = Search(labels["task"], engine, self._settings(labels), *limits)
        passes = labels.get("passes", "default")
        try:
            cut = Cut(labels.get("threshold"), labels.get("min_confidence"), _parts(passes))
        except InputError as error:
            raise self._error(str(error), "passes") from error
        return Cell(labels, search, cut)

    def _settings(self, labels: dict[str, Any]) -> Settings:
        given: list[tuple[Place, str]] = [(("method",), labels["method"])] if "method" in labels else []
        given += [(("set", key), labels[f"set.{key}"]) for key in self._section.set]
        if self._section.variants:
            variant = self._section.variants[labels["variant"]] or {}
            given += [(("variants", labels["variant"], key), text) for key, text in variant.items()]
        values: dict[str, object] = {}
        for place, text in given:
            key = str(place[-1]).replace("-", "_")
            if key in values:
                raise self._error(f"'{key}' is set twice for one cell. Keep one.", *place)
            if text == "default":
                continue
            values[key] = text.replace("+", ",")
            try:
                if isinstance(getattr(parse_settings(values), key), Path):
                    values[key] = self._path(text)
            except InputError as error:
                raise self._error(str(error), *place) from error
        return parse_settings(values)


def _parts(text: str) -> tuple[str, ...] | None:
    if text == "default":
        return None
    return tuple(part for part in text.replace("+", " ").replace(",", " ").split() if part != "none")
