"""The settings of a run, as `--set KEY=VALUE` names them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from populator.errors import InputError, check_known

_ONLY_FOR = {
    "coupled": {"without"},
    "classic": {"patterns", "snippets", "iterations", "recogniser", "acceptance_file", "seed"},
}


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    method: Literal["coupled", "classic"] = "coupled"
    threshold: float | None = Field(
        default=None, ge=0, description="Hits that a new instance needs; default: derived."
    )
    passes: tuple[Literal["stopword", "gazetteer"], ...] = Field(
        default=("stopword", "gazetteer"), description="The filter passes to run."
    )
    pattern_file: Path | None = Field(default=None, description="Patterns to start from.")
    min_confidence: float = Field(default=0.5, ge=0, le=1, description="The confidence that a fact needs.")
    without: tuple[str, ...] = Field(default=(), description="Coupled: parts to switch off, for ablations.")
    patterns: int = Field(default=20, ge=0, description="Classic: how many of the best patterns to keep.")
    snippets: int = Field(default=1000, ge=1, description="Classic: how many snippets to read of one search.")
    iterations: int = Field(default=2, ge=1, description="Classic: how often to learn patterns.")
    recogniser: Literal["rule", "memory"] = Field(
        default="rule", description="Classic: how new names are recognised."
    )
    acceptance_file: Path | None = Field(default=None, description="Classic: other acceptance phrases.")
    seed: int = Field(default=0, description="Classic: the random seed for samples.")

    def without_effect(self) -> list[str]:
        """Return the changed settings that belong to another method."""
        foreign = set().union(*(names for method, names in _ONLY_FOR.items() if method != self.method))
        return list(self.model_dump(include=foreign, exclude_defaults=True))

    @field_validator("passes", "without", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return [part for part in map(str.strip, value.split(",")) if part not in ("", "none")]


def parse_settings(values: Mapping[str, object]) -> Settings:
    """Check settings given as text or as Python values. A hyphen in a key is an underscore."""
    values = {key.strip().replace("-", "_"): value for key, value in values.items()}
    for key in values:
        check_known("setting", key, Settings.model_fields)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"setting {fault['loc'][0]}={fault['input']}: {fault['msg']}.") from error
