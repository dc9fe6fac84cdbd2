"""The keys of a grid, and how their values are written."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt

from populator.ontology.yaml_file import OneOrMore, Section

_NO_VALUE = ("none", "default", "null", "~")


def _or_none(value: Any) -> Any:
    return None if isinstance(value, str) and value.casefold() in _NO_VALUE else value


def as_written(value: Any) -> Any:
    """A list of parts is one value of an axis: `[stopword, gazetteer]` is `stopword+gazetteer`."""
    if isinstance(value, list | tuple):
        return "+".join(map(str, value)) or "none"
    return "none" if value is None else str(value)


_Limit = Annotated[NonNegativeInt | None, BeforeValidator(_or_none)]
_Score = Annotated[Annotated[float, Field(ge=0, allow_inf_nan=False)] | None, BeforeValidator(_or_none)]
_Share = Annotated[Annotated[float, Field(ge=0, le=1)] | None, BeforeValidator(_or_none)]
_Text = Annotated[str, BeforeValidator(as_written)]


class _TaskSection(Section):
    task: Path
    gold: Path | None = None
    name: str | None = None
    target: str | None = None
    listed_only: bool = False


_Task = Annotated[_TaskSection, BeforeValidator(lambda v: {"task": v} if isinstance(v, str | Path) else v)]


class GridSection(Section):
    tasks: Annotated[OneOrMore[_Task], Field(min_length=1)]
    search: OneOrMore[str] = Field(default=["wordnet"])
    method: OneOrMore[str] | None = None
    variants: dict[str, dict[str, _Text] | None] | None = None
    set: dict[str, OneOrMore[_Text]] = Field(default_factory=dict)
    sample: OneOrMore[NonNegativeInt] = Field(default=[0])
    sample_size: PositiveInt | None = None
    budget: OneOrMore[_Limit] | None = None
    rounds: OneOrMore[_Limit] | None = None
    threshold: OneOrMore[_Score] | None = None
    min_confidence: OneOrMore[_Share] | None = None
    passes: OneOrMore[_Text] | None = None
    baseline: dict[str, _Text] | None = None


def spells(text: str, value: object) -> bool:
    if value is None:
        return _or_none(text) is None
    try:
        return float(text) == value if isinstance(value, int | float) else text == value
    except ValueError:
        return False
