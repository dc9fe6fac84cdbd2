"""Candidates as a frame, from a knowledge base or from another tool's table."""

from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from populator.errors import InputError
from populator.evaluation.answer_key import OUTCOMES, AnswerKey, folded
from populator.evaluation.target_names import TargetNames
from populator.knowledge.store import Store
from populator.ontology.labels import class_labels, words_of
from populator.ontology.model import MEMBERSHIP, Ontology, OntologyClass, Relation

NAMES = ["subject", "predicate", "object"]
KEYS = ["subject_key", "predicate", "object_key"]
"""The names, folded."""

_COLUMNS = ["id", *NAMES, "confidence", "score", "rejected_by", "given", "subject_key", "object_key"]
"""`given` marks the user's own word, which no cut removes."""
_NUMBERS = {"id": int, "confidence": float, "score": float, "given": bool}
_BATCH = 50_000


def stored_candidates(store: Store) -> pd.DataFrame:
    """Return every candidate by falling confidence. Ties go by name, so the order of finding cannot help."""
    rows = store.connection.execute(
        f"""SELECT id, subject, predicate, object, confidence, score, rejected_by,
            seed OR verdict IS 'correct', subject_key, iif(predicate = '{MEMBERSHIP}', object, object_key)
        FROM facts ORDER BY confidence DESC, subject, object"""
    )
    batches = [_compact(batch) for batch in iter(lambda: rows.fetchmany(_BATCH), [])] or [_compact([])]
    return _typed(pd.concat(batches, ignore_index=True))


def _compact(rows: list[Any]) -> pd.DataFrame:
    """Hold numbers in arrays and each repeated text once, which halves the memory of a large run."""
    batch = pd.DataFrame(rows, columns=_COLUMNS, dtype=object)
    for column in ("predicate", "object", "object_key", "rejected_by"):
        codes, texts = pd.factorize(batch[column].to_numpy())
        batch[column] = pd.Series(np.append(texts, [None])[codes], dtype=object)
    return batch.astype(_NUMBERS)


def given_candidates(facts: pd.DataFrame, ontology: Ontology) -> pd.DataFrame:
    """As `stored_candidates`, from a frame with at least the columns subject, predicate and object."""
    if missing := [name for name in NAMES if name not in facts or facts[name].isna().any()]:
        raise InputError(f"every fact needs a {missing[0]}, in a column of that name.")
    facts = facts.reset_index(drop=True)
    frame = facts.reindex(columns=_COLUMNS).astype(dict.fromkeys(NAMES, str)).astype(object)
    try:
        frame["confidence"] = frame["confidence"].astype(float).fillna(1.0)
        frame["score"] = frame["score"].astype(float).fillna(frame["confidence"])
    except ValueError as error:
        raise InputError(f"confidence and score must be numbers: {error}.") from error
    targets = TargetNames(ontology)
    respelt = [targets.respelt(*fact) for fact in frame[NAMES].to_numpy()]
    frame[NAMES] = pd.DataFrame(respelt, columns=NAMES, dtype=object)
    if "status" in facts:
        is_accepted = facts["status"].astype(str).str.strip().str.casefold() == "accepted"
        frame.loc[~is_accepted & frame["rejected_by"].isna(), "rejected_by"] = "confidence"
    keys = [folded(*fact) for fact in respelt]
    frame = frame.assign(
        id=np.arange(len(frame)),
        given=facts["seed"].eq(True) if "seed" in facts else False,
        subject_key=[key[0] for key in keys],
        object_key=[key[2] for key in keys],
    )
    ranked = frame.sort_values(["confidence", "subject", "object"], ascending=[False, True, True])
    return _typed(ranked.reset_index(drop=True))


def with_outcomes(facts: pd.DataFrame, key: AnswerKey) -> pd.DataFrame:
    """Add `outcome`, and `fact`: the label that the spellings of a fact share."""
    judged = chain.from_iterable(map(key.judge, *(facts[column].tolist() for column in KEYS)))
    outcomes, labels = np.fromiter(judged, dtype=object).reshape(-1, 2).T
    return facts.assign(
        outcome=pd.Categorical(outcomes, OUTCOMES), fact=pd.Series(labels, facts.index, object)
    )


def target_of(candidates: pd.DataFrame) -> "pd.Series[str]":
    """Return the class or relation that each row belongs to."""
    return candidates["predicate"].mask(candidates["predicate"] == MEMBERSHIP, candidates["object"])


def stored_ontology(store: Store) -> Ontology:
    """Return the task, with the classes and relations that other extractors wrote without declaring them."""
    ontology = store.ontology()
    classes, relations = dict(ontology.classes), dict(ontology.relations)
    written = store.connection.execute(
        f"SELECT DISTINCT predicate, iif(predicate = '{MEMBERSHIP}', object, NULL) FROM candidates"
    )
    for predicate, class_name in written:
        if class_name is None:
            relations.setdefault(predicate, Relation(predicate, "", "", (words_of(predicate),)))
        elif class_name not in classes:
            classes[class_name] = OntologyClass(class_name, class_labels(class_name))
    return replace(ontology, classes=classes, relations=relations)


def _typed(frame: pd.DataFrame) -> pd.DataFrame:
    typed = frame.astype(_NUMBERS)
    return typed.assign(rejected_by=typed["rejected_by"].astype("category"))
