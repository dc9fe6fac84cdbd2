"""A knowledge base scored against the gold, with the analyses that need its rounds and evidence."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from populator.errors import InputError, unknown_name
from populator.evaluation.answer_key import SCORED, AnswerKey, folded
from populator.evaluation.candidates import (
    KEYS,
    NAMES,
    given_candidates,
    stored_candidates,
    stored_ontology,
    target_of,
    with_outcomes,
)
from populator.evaluation.cuts import PASSES
from populator.evaluation.gold import read_gold
from populator.evaluation.misses import find_misses
from populator.evaluation.scoring import Scoring
from populator.files import user_path
from populator.json_text import to_json
from populator.knowledge.reports.frames import history_frame
from populator.knowledge.store import Store
from populator.ontology.model import Ontology
from populator.tables import FilePath

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TABLES = (
    "by_target facts curve precision_at by_round sweep calibration patterns passes false_positives misses"
)
TABLES = tuple(_TABLES.split())
"""The methods that return a frame and need no argument."""


class Evaluation(Scoring):
    """`precision`, `recall` and `f1` are attributes, `summary()` has the rest, and each table is a method."""

    def __init__(
        self,
        candidates: pd.DataFrame,
        key: AnswerKey,
        run_passes: Collection[str] = PASSES,
        path: Path | None = None,
    ) -> None:
        super().__init__(candidates, key, run_passes)
        self._path = path

    def table(self, name: str) -> pd.DataFrame:
        """Return one of `TABLES` by name."""
        if name.replace("-", "_") not in TABLES:
            raise InputError(unknown_name("table", name, [table.replace("_", "-") for table in TABLES]))
        frame: pd.DataFrame = getattr(self, name.replace("-", "_"))()
        return frame

    def by_round(self) -> pd.DataFrame:
        """Precision and recall of what the method held after each round, and the requests spent by then."""
        with self._store() as store:
            rounds, history = store.rounds(), history_frame(store)
        keys = pd.DataFrame([folded(*fact) for fact in history[NAMES].to_numpy()], columns=KEYS)
        changes = with_outcomes(history.assign(**keys), self.key)
        changes = changes[changes["outcome"].isin(SCORED)]
        rows = []
        for number, requests, _ in rounds:
            latest = changes[changes["round"] <= number].drop_duplicates(NAMES, keep="last")
            held = latest[latest["accepted"].astype(bool)].drop_duplicates("fact")
            rows.append({"round": number, "requests": requests, **self._figures(held)})
        return pd.DataFrame(
            rows, columns=["round", "requests", "accepted", "true", "precision", "recall", "f1"]
        )

    def patterns(self) -> pd.DataFrame:
        """For each pattern, the scored candidates whose stored evidence it matched."""
        with self._store() as store:
            query = "SELECT DISTINCT fact AS id, pattern FROM evidence WHERE pattern != ''"
            matches = pd.read_sql_query(query, store.connection).astype({"id": int})
            estimates = {(pattern.predicate, pattern.text): pattern.precision for pattern in store.patterns()}
        facts = matches.merge(self._ranked.assign(target=target_of(self._ranked)), on="id")
        right, accepted = facts["right"], facts["accepted"]
        counts = pd.DataFrame(
            {
                "right": right,
                "wrong": ~right,
                "accepted_right": accepted & right,
                "accepted_wrong": accepted & ~right,
                "sole_support": accepted & ~facts["id"].duplicated(keep=False),
            }
        )
        table = counts.groupby([facts["target"], facts["pattern"]]).sum()
        table["precision"] = table["right"] / (table["right"] + table["wrong"])
        table["estimated_precision"] = pd.Series(
            [estimates.get(key) for key in table.index], table.index, float
        )
        return table.sort_values(["right", "wrong"], ascending=[False, True]).reset_index()

    def false_positives(self) -> pd.DataFrame:
        """Each accepted fact that is wrong, with its strongest evidence."""
        wrong = self._accepted.loc[~self._accepted["right"], ["id", *NAMES, "confidence"]]
        if self._path is not None:
            with self._store() as store:
                evidence = pd.read_sql_query(
                    """SELECT fact AS id, pattern, snippet AS evidence, title, url FROM evidence
                    WHERE rank = 0 AND fact IN (SELECT value FROM json_each(?))""",
                    store.connection,
                    params=[to_json(wrong["id"].tolist())],
                )
            wrong = wrong.merge(evidence.astype({"id": int}), on="id", how="left")
        return wrong.drop(columns="id").reset_index(drop=True)

    def misses(self, search: str | None = None, *, cache: FilePath | None = None) -> pd.DataFrame:
        """Each expected fact that was not accepted, with the stage that lost it.

        Name an engine in `search` to ask it, at a request for each spelling, which ones its text lacks.
        """
        from populator.search.session import open_session

        cache_dir = user_path(cache) if cache else None
        with open_session(search, cache_dir=cache_dir) if search else nullcontext() as searcher:
            return find_misses(self._ranked, self._candidates, self.key, searcher)

    def plot(self, *kinds: str) -> Figure:
        """Draw any of curve, sweep, rounds, requests, calibration and misses; by default the first four."""
        from populator.evaluation.plots import plot_evaluation

        return plot_evaluation(
            self, kinds or ("curve", "sweep", "rounds", "requests")[: 4 if self._path else 2]
        )

    def _store(self) -> Store:
        if self._path is None:
            raise InputError("rounds and patterns are known only for the facts of a knowledge base.")
        return Store(self._path)

    def __repr__(self) -> str:
        return f"<Evaluation: precision {self.precision:.3f}, recall {self.recall:.3f}, F1 {self.f1:.3f}>"

    def _repr_html_(self) -> str:
        return pd.DataFrame([self.summary()]).to_html(index=False, float_format="{:.3f}".format, border=0)


def evaluate_store(
    path: Path, gold: FilePath, *, target: str | None = None, listed_only: bool = False
) -> Evaluation:
    with Store(path) as store:
        ontology, run = stored_ontology(store), store.run()
        key = _answer_key(gold, ontology, target, listed_only)
        passes = run.settings.get("passes", PASSES) if run else PASSES
        return Evaluation(stored_candidates(store), key, passes, path)


def evaluate_facts(
    facts: pd.DataFrame,
    task: FilePath | Ontology,
    gold: FilePath,
    *,
    target: str | None = None,
    listed_only: bool = False,
) -> Evaluation:
    """Score facts from any source, in a frame with the CSV export's columns; only the names are required."""
    from populator.ontology.loading import load_ontology

    ontology = task if isinstance(task, Ontology) else load_ontology(task)
    key = _answer_key(gold, ontology, target, listed_only)
    return Evaluation(given_candidates(facts, ontology), key, run_passes=())


def _answer_key(gold: FilePath, ontology: Ontology, target: str | None, listed_only: bool) -> AnswerKey:
    facts = read_gold(gold, ontology, target)
    return AnswerKey(facts, ontology, listed_only=listed_only, alone=target is not None)
