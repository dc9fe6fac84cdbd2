"""The settings of a run, as `--set KEY=VALUE` names them."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    method: Literal["coupled", "classic"] = "coupled"
    threshold: float | None = Field(
        None, ge=0, description="Hits that a new instance needs; default: derived."
    )
    passes: tuple[Literal["stopword", "gazetteer"], ...] = Field(
        ("stopword", "gazetteer"), description="The filter passes to run."
    )
    pattern_file: Path | None = Field(None, description="Patterns to start from.")
    min_confidence: float = Field(0.5, ge=0, le=1, description="Coupled: the confidence that a fact needs.")
    without: tuple[str, ...] = Field((), description="Coupled: parts to switch off, for ablations.")
    patterns: int = Field(20, ge=1, description="Classic: how many of the best patterns to keep.")
    seed: int = Field(0, description="Classic: the random seed for samples.")
