"""Precision without a gold list: draw a sample, and estimate from the verdicts on it."""

import random
from pathlib import Path

import pandas as pd

from populator.errors import InputError, check_known
from populator.evaluation.candidates import NAMES
from populator.evaluation.output import write_frame
from populator.files import replacing
from populator.knowledge.database import transaction
from populator.knowledge.rows import JUDGED_ONLY
from populator.knowledge.store import Store
from populator.knowledge.writing import write_meta
from populator.learning.metrics import proportion_interval
from populator.tables import TABLE_SUFFIXES

_ALL_FACTS = "all"


def draw_sample(store: Store, size: int, target: str | None, seed: int, output: Path | None) -> pd.DataFrame:
    """Draw accepted facts at random, and remember the draw for `estimate_precision`.

    With the same seed a larger sample starts with the smaller one, and shows the verdicts already given.
    """
    if size < 1:
        raise InputError(f"a sample needs a size of 1 or more, not {size}.")
    if output and output.suffix.lower() in set(TABLE_SUFFIXES) - {".csv"}:
        raise InputError("a sample is written as CSV, which spreadsheets open. End the name in .csv.", output)
    if output and output.exists():
        raise InputError("exists, and may hold verdicts that are not stored yet. Name a new file.", output)
    population = _population(store, target)
    random.Random(seed).shuffle(population)
    ontology = store.ontology()
    notes = {ontology.fact_key(*verdict[:3]): verdict.note for verdict in store.verdicts()}
    rows = []
    for fact in store.by_ids(population[:size]):
        passage = store.best_passage(fact)
        source = (passage.snippet, passage.title, passage.url) if passage else ("", "", "")
        note = notes.get(ontology.fact_key(*fact.triple), "")
        rows.append((*fact.triple, fact.verdict or "", note, *source))
    # The confidence is left out, so that it cannot sway the judge.
    sample = pd.DataFrame(rows, columns=[*NAMES, "verdict", "note", "evidence", "title", "url"])
    if output:
        # Without the byte-order mark, Excel garbles accents.
        with replacing(output) as stream:
            stream.write("\ufeff")
            write_frame(stream, sample)
    draw = {"population": len(population), "round": len(store.rounds()), "facts": [row[:3] for row in rows]}
    with transaction(store.connection):
        write_meta(store, "samples", (store.meta("samples") or {}) | {target or _ALL_FACTS: draw})
    return sample


def _population(store: Store, target: str | None) -> list[int]:
    """What the extractors accept, so that a verdict of "wrong" does not hide their mistake."""
    if target is not None:
        check_known("class or relation", target, store.targets())
    rows = store.connection.execute(
        f"""SELECT id FROM candidates WHERE rejected_by IS NULL AND NOT seed AND source != '{JUDGED_ONLY}'
        AND NOT superseded AND (?1 IS NULL OR target = ?1)
        ORDER BY subject, predicate, object""",
        [target],
    ).fetchall()
    if not rows:
        raise InputError("has no accepted facts to judge, seeds apart.", store.path)
    return [number for (number,) in rows]


def estimate_precision(store: Store, level: float = 0.95) -> pd.DataFrame:
    """One row for each target that was sampled, as the knowledge base stood at its latest draw.

    Verdicts on facts outside the draw were not chosen at random, and do not count.
    """
    if not 0 < level < 1:
        raise InputError(f"the level of an interval lies between 0 and 1, such as 0.95, not {level}.")
    ontology = store.ontology()
    verdicts = {ontology.fact_key(*verdict[:3]): verdict.correct for verdict in store.verdicts()}
    rows = []
    for target, draw in (store.meta("samples") or {}).items():
        given = [verdicts[key] for fact in draw["facts"] if (key := ontology.fact_key(*fact)) in verdicts]
        interval = proportion_interval(sum(given), len(given), draw["population"], level)
        counts = draw["population"], len(draw["facts"]), len(given), sum(given)
        rows.append((target, draw["round"], *counts, *interval))
    counted = ["accepted", "sampled", "judged", "correct"]
    return pd.DataFrame(rows, columns=["target", "round", *counted, "precision", "low", "high"])
