"""Find the stage that lost each expected fact."""

from collections.abc import Mapping
from itertools import product

import pandas as pd

from populator.evaluation.answer_key import AnswerKey, label_of
from populator.evaluation.candidates import NAMES
from populator.evaluation.gold import GoldFact
from populator.ontology.model import MEMBERSHIP
from populator.search.engine import Query, Searcher
from populator.text.names import fold

NEVER_EXTRACTED = "never extracted"

_Rejections = Mapping[tuple[str, str], str | None]
"""For a folded name and a class: what rejected it, or None if it was accepted."""


def find_misses(
    ranked: pd.DataFrame, candidates: pd.DataFrame, key: AnswerKey, searcher: Searcher | None
) -> pd.DataFrame:
    """A `searcher` tells the facts that the text lacks from those that the run overlooked."""
    best = ranked.set_index("fact")[["accepted", "rejected_by", "confidence", "subject", "object"]]
    considered = dict(zip(best.index, best.to_numpy().tolist(), strict=True))
    members = _rejections(candidates)
    rows = []
    for fact_key, fact in key.expected.items():
        names = fact.subject[0], fact.predicate, fact.object[0]
        if found := considered.get(label_of(fact_key)):
            accepted, stage, confidence, *spelling = found
            if not accepted:
                written = spelling[0] if fact.predicate == MEMBERSHIP else " / ".join(spelling)
                rows.append((*names, stage, f"considered as {written}", confidence))
        elif searcher and not _is_in_text(fact, searcher):
            rows.append((*names, "not in the text", "no spelling has a hit", None))
        else:
            rows.append((*names, *_stage_before_candidate(fact, key, members), None))
    misses = pd.DataFrame(rows, columns=[*NAMES, "stage", "detail", "confidence"]).astype(
        {"confidence": float}
    )
    return misses.sort_values(["confidence", "stage"], ascending=[False, True], ignore_index=True)


def _rejections(candidates: pd.DataFrame) -> _Rejections:
    members = candidates[candidates["predicate"] == MEMBERSHIP]
    reasons = members["rejected_by"].astype(object).where(members["rejected_by"].notna(), None)
    return dict(zip(zip(members["subject_key"], members["object"], strict=True), reasons, strict=True))


def _stage_before_candidate(fact: GoldFact, key: AnswerKey, members: _Rejections) -> tuple[str, str]:
    relation = key.ontology.relations.get(fact.predicate)
    if relation is None or relation.domain not in key.ontology.classes:
        return NEVER_EXTRACTED, "no pattern or list led to it"
    for names, class_name in ((fact.subject, relation.domain), (fact.object, relation.range)):
        reasons = [members[fold(name), class_name] for name in names if (fold(name), class_name) in members]
        if not reasons:
            return "argument never extracted", f"{names[0]} was never considered as {class_name}"
        if all(reasons):
            return "argument rejected", f"{names[0]} was rejected as {class_name} by {reasons[0]}"
    return NEVER_EXTRACTED, "both names were accepted, but no pattern joined them"


def _is_in_text(fact: GoldFact, searcher: Searcher) -> bool:
    spellings = product(fact.subject) if fact.predicate == MEMBERSHIP else product(fact.subject, fact.object)
    for phrases in spellings:
        query = Query(phrases, count_only=searcher.capabilities.counts)
        reply = searcher.ask([query])[query]
        if reply.count != 0 and (reply.count or reply.snippets or query.count_only):
            return True
    return False
