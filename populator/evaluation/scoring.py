"""Candidates scored against the gold: every figure and table that needs nothing else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from functools import cache, cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from populator.errors import check_known
from populator.evaluation.answer_key import SCORED, UNJUDGED, WRONG, AnswerKey
from populator.evaluation.candidates import NAMES, target_of, with_outcomes
from populator.evaluation.cuts import CONFIDENCE_CUT, PASSES, SCORE_CUT, Cut, Recutter
from populator.evaluation.gold import EXPECTED
from populator.learning import metrics

CALIBRATED_FROM = 0.3
"""Hopeless candidates are many and easy to be right about, so the calibration error leaves them out."""

Mask = NDArray[np.bool_]


class Scoring:
    """Seeds count neither way, and a fact counts once however many of its spellings appear."""

    def __init__(
        self, candidates: pd.DataFrame, key: AnswerKey, run_passes: Collection[str] = PASSES
    ) -> None:
        self.key = key
        self._candidates = with_outcomes(candidates, key)
        self._run_passes = self._passes = tuple(run_passes)
        stored = self._candidates
        self._recutter = cache(lambda: Recutter(stored, key.ontology))

    def recut(
        self,
        threshold: float | None = None,
        *,
        min_confidence: float | None = None,
        passes: Iterable[str] | None = None,
    ) -> Self:
        """Score the same candidates under another threshold on score or confidence, or other passes."""
        cut = Cut(threshold, min_confidence, None if passes is None else tuple(passes))
        if cut == Cut():
            return self
        other = copy(self)
        other._candidates = self._candidates.assign(
            rejected_by=self._recutter().rejections(cut, self._run_passes)
        )
        other._passes = self._run_passes if cut.passes is None else cut.passes
        vars(other).pop("_ranked", None)
        return other

    @cached_property
    def _ranked(self) -> pd.DataFrame:
        """One row for each scored fact: the accepted first, then by confidence."""
        scored = self._candidates[self._candidates["outcome"].isin(SCORED)]
        accepted = scored["rejected_by"].isna()
        ranked = scored.assign(accepted=accepted, right=scored["outcome"] != WRONG)
        return ranked.iloc[np.argsort(~accepted.to_numpy(), kind="stable")].drop_duplicates("fact")

    @property
    def _accepted(self) -> pd.DataFrame:
        return self._ranked.iloc[: int(self._ranked["accepted"].sum())]

    @property
    def precision(self) -> float:
        return self._scores(self._accepted).precision

    @property
    def recall(self) -> float:
        return self._scores(self._accepted).recall

    @property
    def f1(self) -> float:
        return self._scores(self._accepted).f1

    def summary(self) -> dict[str, float]:
        """The headline counts and figures."""
        ranked, accepted = self._ranked, self._accepted
        rows = self._candidates[self._candidates["rejected_by"].isna()]
        unjudged = rows[rows["outcome"] == UNJUDGED]
        scored = rows[rows["outcome"].isin(SCORED)]
        symmetric = list(filter(self.key.ontology.is_symmetric, self.key.targets))
        confident = ranked[ranked["confidence"] >= CALIBRATED_FROM]
        return {
            "accepted": len(accepted),
            "true": int(accepted["right"].sum()),
            "expected": len(self.key.expected),
            "missed": len(self.key.expected) - int(_is_expected(accepted).sum()),
            "repeats": int((scored["fact"].duplicated() & ~scored["predicate"].isin(symmetric)).sum()),
            "unjudged": int(target_of(unjudged).isin(self.key.targets).sum()),
            **self._scores(accepted)._asdict(),
            "average_precision": metrics.average_precision(self._curve(ranked, self._standing())),
            "recall_at_p90": metrics.recall_at_precision(self._curve(ranked, -np.arange(len(ranked))), 0.9),
            "calibration": metrics.calibration_error(
                metrics.reliability(confident["confidence"], confident["right"])
            ),
        }

    def by_target(self) -> pd.DataFrame:
        """Precision and recall for each class and relation that was scored."""
        expected = Counter(fact.target for fact in self.key.expected.values())
        targets = target_of(self._accepted)
        rows = [
            {"target": name, "expected": expected[name]}
            | self._figures(self._accepted[targets == name], expected[name])
            for name in dict.fromkeys([*self.key.targets, *targets.unique()])
        ]
        return pd.DataFrame(rows)

    def facts(self) -> pd.DataFrame:
        """Every scored candidate, ranked, with its outcome: expected, correct or wrong."""
        columns = [*NAMES, "confidence", "score", "accepted", "rejected_by", "outcome"]
        return self._ranked[columns].reset_index(drop=True)

    def curve(self) -> pd.DataFrame:
        """Precision and recall down the ranking: the accepted facts by confidence, then the rejected."""
        curve = self._curve(self._ranked, self._standing())
        confidence = self._ranked["confidence"].to_numpy()[curve.found - 1]
        return _curve_frame(curve._replace(threshold=confidence)).rename(columns={"threshold": "confidence"})

    def precision_at(self, ranks: Sequence[int] = (10, 25, 50, 100, 250, 500, 1000)) -> pd.DataFrame:
        """Precision of the first k facts, for each k that the ranking reaches."""
        right = self._ranked["right"].to_numpy()
        rows = [(k, metrics.precision_at(right, k)) for k in ranks if 0 < k <= len(right)]
        return pd.DataFrame(rows, columns=["k", "precision"])

    def sweep(self, by: Literal["confidence", "score"] = "confidence") -> pd.DataFrame:
        """What each threshold would accept. Filter passes and constraints still apply."""
        check_known("column", by, ("confidence", "score"))
        uncut = self.recut(min_confidence=0, passes=self._passes)._candidates
        eligible = uncut[uncut["rejected_by"].isna() & uncut["outcome"].isin(SCORED)]
        value = eligible[by].mask(eligible["given"], eligible[by].max())
        best = eligible.assign(value=value).sort_values("value", ascending=False).drop_duplicates("fact")
        return _curve_frame(self._curve(best, best["value"].to_numpy()))

    def calibration(self, bins: int = 10) -> pd.DataFrame:
        """Mean confidence beside precision, in bins of confidence."""
        reliability = metrics.reliability(self._ranked["confidence"], self._ranked["right"], bins)
        return pd.DataFrame(reliability._asdict()).rename(columns={"size": "facts"})

    def passes(self) -> pd.DataFrame:
        """What each pass or constraint removed, and what was left after it and those above it."""
        left, rows = self._ranked, []
        present = set(left["rejected_by"].dropna())
        first, last = (SCORE_CUT, "counterexample", *PASSES), (CONFIDENCE_CUT, "verdict")
        stages = [name for name in (*first, *sorted(present - {*first, *last}), *last) if name in present]
        for stage in ("all candidates", *stages):
            removed, left = left[left["rejected_by"] == stage], left[left["rejected_by"] != stage]
            counts = {
                f"{fate}_{kind}": int((facts["right"] == right).sum())
                for fate, facts in (("removed", removed), ("kept", left))
                for kind, right in (("right", True), ("wrong", False))
            }
            rows.append({"pass": stage, **counts, **self._scores(left)._asdict()})
        return pd.DataFrame(rows)

    def accepted_outcomes(self) -> dict[str, str]:
        """The outcome of each accepted fact, by a key that is the same in every run."""
        return dict(zip(self._accepted["fact"].tolist(), self._accepted["outcome"].tolist(), strict=True))

    def _standing(self) -> NDArray[np.float64]:
        return np.asarray(self._ranked["confidence"] + 2 * self._ranked["accepted"])

    def _curve(self, facts: pd.DataFrame, score: NDArray[np.generic]) -> metrics.Curve:
        right = facts["outcome"] != WRONG
        return metrics.ranking_curve(score, right, len(self.key.expected), _is_expected(facts))

    def _figures(self, facts: pd.DataFrame, expected: int | None = None) -> dict[str, float]:
        true = int((facts["outcome"] != WRONG).sum())
        return {"accepted": len(facts), "true": true, **self._scores(facts, expected)._asdict()}

    def _scores(self, facts: pd.DataFrame, expected: int | None = None) -> metrics.Scores:
        return metrics.scores(
            right=int((facts["outcome"] != WRONG).sum()),
            found=len(facts),
            expected=len(self.key.expected) if expected is None else expected,
            recalled=int(_is_expected(facts).sum()),
        )


def _is_expected(facts: pd.DataFrame) -> Mask:
    return np.asarray(facts["outcome"] == EXPECTED)


def _curve_frame(curve: metrics.Curve) -> pd.DataFrame:
    return pd.DataFrame(curve._asdict()).rename(columns={"found": "accepted"})
