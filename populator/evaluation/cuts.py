"""Decide again which candidates to accept, from what a run has stored."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from populator.bootstrap.passes import FilterPasses
from populator.errors import check_known
from populator.evaluation.candidates import NAMES
from populator.ontology.model import Ontology
from populator.text.names import identity

SCORE_CUT, CONFIDENCE_CUT = CUTS = ("hit count", "confidence")
"""The rejections that only say "too low". Any other, such as a broken constraint, stands at every cut."""
PASSES = ("stopword", "gazetteer")


@dataclass(frozen=True)
class Cut:
    """What is left out stays as the run decided it. Either limit replaces the run's own cut."""

    threshold: float | None = None
    """The score that a candidate needs."""
    min_confidence: float | None = None
    passes: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        for name in self.passes or ():
            check_known("filter pass", name, PASSES)


class Recutter:
    def __init__(self, candidates: pd.DataFrame, ontology: Ontology) -> None:
        self._candidates = candidates
        self._ontology = ontology
        self._facts = candidates[NAMES].to_numpy()
        self._seeds = {(identity(name), c.name) for c in ontology.classes.values() for name in c.instances}
        self._passes = cache(lambda class_name, enabled: FilterPasses(ontology, class_name, enabled))
        self._rejection = cache(self._find_rejection)

    def rejections(self, cut: Cut, run_passes: Collection[str]) -> pd.Categorical:
        """Return what would reject each candidate. `run_passes` are those that the run applied."""
        stored = self._candidates["rejected_by"]
        passes = tuple(run_passes) if cut.passes is None else cut.passes
        reasons = stored.to_numpy(dtype=object, copy=True)
        reasons[stored.isin(PASSES)] = None
        if cut.threshold is not None or cut.min_confidence is not None:
            reasons[stored.isin(CUTS)] = None
        for column, limit, reason in (
            ("score", cut.threshold, SCORE_CUT),
            ("confidence", cut.min_confidence, CONFIDENCE_CUT),
        ):
            if limit is not None:
                reasons[pd.isna(reasons) & (self._candidates[column] < limit)] = reason
        # What the run accepted has been through the run's passes already.
        further = tuple(name for name in passes if name not in run_passes)
        was_accepted = stored.isna().to_numpy()
        for row in np.flatnonzero(pd.isna(reasons) & np.where(was_accepted, bool(further), True)).tolist():
            reasons[row] = self._first_rejection(row, further if was_accepted[row] else passes)
        reasons[self._candidates["given"]] = None
        return pd.Categorical(reasons)

    def _first_rejection(self, row: int, passes: tuple[str, ...]) -> str | None:
        """A pair falls with either of its names."""
        fact = tuple(self._facts[row])
        members = self._ontology.memberships(*fact) or [fact]
        return next(filter(None, (self._rejection(name, kind, passes) for name, _, kind in members)), None)

    def _find_rejection(self, name: str, class_name: str, passes: tuple[str, ...]) -> str | None:
        if class_name not in self._ontology.classes or (identity(name), class_name) in self._seeds:
            return None
        rejection: str | None = self._passes(class_name, passes).rejection(name)
        return rejection
