"""A knowledge base as pandas frames."""

from itertools import groupby

import pandas as pd

from populator.knowledge.records import PatternRecord
from populator.knowledge.reports.export import FACT_COLUMNS, fact_rows
from populator.knowledge.rows import Change, Round
from populator.knowledge.store import RANKING, Store

_PATTERN_COLUMNS = ["predicate", "pattern", "support", "precision", "score", "used", "examples"]


def facts_frame(store: Store, *, all: bool = False) -> pd.DataFrame:
    frame = pd.DataFrame(list(fact_rows(store, all=all)), columns=list(FACT_COLUMNS))
    numbers = {"confidence": "float", "score": "float", "round": "Int64", "accepted_round": "Int64"}
    return frame.astype({"seed": "bool", **numbers})


def patterns_frame(store: Store) -> pd.DataFrame:
    """One row a pattern. The method's own measurements follow the common columns."""
    patterns = store.patterns()
    rows = [(p.predicate, p.text, p.support, p.precision, p.score, p.used, p.examples) for p in patterns]
    measurements = pd.DataFrame([pattern.scores for pattern in patterns])
    others = measurements.drop(columns=_PATTERN_COLUMNS, errors="ignore")
    return pd.DataFrame(rows, columns=_PATTERN_COLUMNS).assign(group=_group_leaders(patterns)).join(others)


def _group_leaders(patterns: list[PatternRecord]) -> list[str]:
    """Return, for each pattern, the best one of the same class or relation that it paraphrases."""
    from populator.lexicon.paraphrases import group_patterns

    leaders = {
        (target, text): group[0]
        for target, of_target in groupby(patterns, lambda pattern: pattern.predicate)
        for group in group_patterns(pattern.text for pattern in of_target)
        for text in group
    }
    return [leaders[pattern.predicate, pattern.text] for pattern in patterns]


def evidence_frame(store: Store, *, all: bool = False) -> pd.DataFrame:
    """One row a passage, in the order of the facts."""
    spans = ["subject_start", "subject_end", "object_start", "object_end"]
    frame = pd.read_sql_query(
        f"""SELECT subject, predicate, object, snippet, {", ".join(spans)}, pattern, title, url
        FROM facts JOIN evidence ON fact = id WHERE ? OR status = 'accepted' ORDER BY {RANKING}, rank""",
        store.connection,
        params=(all,),
    )
    return frame.astype(dict.fromkeys(spans, "Int64"))


def rounds_frame(store: Store) -> pd.DataFrame:
    return pd.DataFrame(store.rounds(), columns=list(Round._fields)).rename(columns={"number": "round"})


def history_frame(store: Store) -> pd.DataFrame:
    return pd.DataFrame(store.history(), columns=list(Change._fields))
