"""What changed between two runs."""

from pathlib import Path

import pandas as pd

from populator.evaluation.answer_key import AnswerKey
from populator.evaluation.candidates import NAMES, stored_candidates, stored_ontology, with_outcomes
from populator.evaluation.gold import read_gold
from populator.knowledge.store import Store
from populator.tables import FilePath

NEVER_CONSIDERED = "never considered"


def diff_runs(before: Path, after: Path, gold: FilePath | None = None) -> pd.DataFrame:
    """List the facts that only one of the runs accepts, and why the other does not."""
    with Store(after) as store:
        ontology = stored_ontology(store)
    key = AnswerKey(read_gold(gold, ontology) if gold else [], ontology)
    old, new = (_by_fact(path, key) for path in (before, after))
    changes = pd.concat([_only_in(new, old, "gained"), _only_in(old, new, "lost")], ignore_index=True)
    return changes if gold else changes.drop(columns="outcome")


def _by_fact(path: Path, key: AnswerKey) -> pd.DataFrame:
    with Store(path) as store:
        candidates = with_outcomes(stored_candidates(store), key)
    accepted_first = candidates.sort_values("rejected_by", na_position="first", kind="stable")
    return accepted_first.drop_duplicates("fact").set_index("fact")


def _only_in(run: pd.DataFrame, other: pd.DataFrame, change: str) -> pd.DataFrame:
    accepted = run[run["rejected_by"].isna()]
    reason = other["rejected_by"].astype(object).reindex(accepted.index, fill_value=NEVER_CONSIDERED)
    table = accepted[[*NAMES, "outcome", "confidence"]].assign(
        other_confidence=other["confidence"].reindex(accepted.index), other_reason=reason
    )
    table.insert(0, "change", change)
    return table[reason.notna()]
