"""Precision without a gold list: draw a sample, read the verdicts on it, and estimate."""

import random
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from populator.errors import InputError, unknown_name
from populator.evaluation.candidates import NAMES, stored_ontology
from populator.evaluation.gold import TargetNames, is_membership
from populator.evaluation.output import write_frame
from populator.files import replacing
from populator.json_text import to_json
from populator.knowledge.database import transaction
from populator.knowledge.rows import JUDGED_ONLY, Triple, Verdict
from populator.knowledge.store import Store
from populator.knowledge.verdicts import add_verdicts
from populator.knowledge.writing import write_meta
from populator.learning.metrics import proportion_interval
from populator.ontology.model import MEMBERSHIP, Ontology
from populator.tables import FilePath, Row, read_table
from populator.text.names import fold

_ALL_FACTS = "all"
_VERDICT_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("correct", "right", "true", "yes", "y", "1", "1.0", "ok", "✓", "✔", "✅"), True),
    **dict.fromkeys(("wrong", "incorrect", "false", "no", "n", "0", "0.0", "✗", "✘", "❌"), False),
    **dict.fromkeys(("", "?", "-", "unsure", "skip", "n/a"), None),
}


class Judged(NamedTuple):
    """How many rows of a verdict file said what."""

    correct: int
    wrong: int
    skipped: int


def draw_sample(
    store: Store, size: int, target: str | None, seed: int, output: FilePath | None
) -> pd.DataFrame:
    """Draw accepted facts at random, and remember the draw for `estimate_precision`.

    With the same seed a larger sample starts with the smaller one, and shows the verdicts already given.
    """
    if size < 1:
        raise InputError(f"a sample needs a size of 1 or more, not {size}.")
    if output and Path(output).exists():
        raise InputError("exists, and may hold verdicts that are not stored yet. Name a new file.", output)
    population = _population(store, target)
    random.Random(seed).shuffle(population)
    drawn = population[:size]
    by_id = {
        fact.id: fact for fact in store.select("id IN (SELECT value FROM json_each(?))", [to_json(drawn)])
    }
    ontology = store.ontology()
    notes = {ontology.fact_key(*verdict[:3]): verdict.note for verdict in store.verdicts()}
    rows = []
    for fact in (by_id[number] for number in drawn):
        names = fact.subject, fact.predicate, fact.object
        passage = next(iter(store.evidence(fact)), None)
        source = (passage.snippet, passage.title, passage.url) if passage else ("", "", "")
        rows.append((*names, fact.verdict or "", notes.get(ontology.fact_key(*names), ""), *source))
    # The confidence is left out, so that it cannot sway the judge.
    sample = pd.DataFrame(rows, columns=[*NAMES, "verdict", "note", "evidence", "title", "url"])
    if output:
        # Without the byte-order mark, Excel garbles accents.
        with replacing(Path(output)) as stream:
            stream.write("\ufeff")
            write_frame(stream, sample)
    draw = {"population": len(population), "round": len(store.rounds()), "facts": [row[:3] for row in rows]}
    with transaction(store.connection):
        write_meta(store, "samples", (store.meta("samples") or {}) | {target or _ALL_FACTS: draw})
    return sample


def _population(store: Store, target: str | None) -> list[int]:
    """What the extractors accept, so that a verdict of "wrong" does not hide their mistake."""
    ontology = stored_ontology(store)
    targets = ontology.targets
    if target is not None and target not in targets:
        raise InputError(unknown_name("class or relation", target, targets))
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


def store_verdicts(store: Store, source: FilePath | pd.DataFrame, *, allow_new: bool = False) -> Judged:
    """Store the verdicts of a file or a frame, all or none."""
    path = None if isinstance(source, pd.DataFrame) else Path(source)
    rows = _frame_rows(source) if isinstance(source, pd.DataFrame) else _file_rows(source)
    ontology = stored_ontology(store)
    targets = TargetNames(ontology)
    verdicts: dict[Triple, tuple[int, Verdict]] = {}
    skipped = 0
    for line, cells in rows:
        try:
            verdict = _verdict(cells, targets)
            if verdict and not allow_new:
                _check_considered(store, ontology, verdict)
        except ValueError as error:
            raise InputError(str(error), path or "the verdicts", line) from error
        if verdict is None:
            skipped += 1
            continue
        first_line, first = verdicts.setdefault(ontology.fact_key(*verdict[:3]), (line, verdict))
        if first.correct != verdict.correct:
            raise InputError(f"contradicts the verdict on line {first_line}.", path or "the verdicts", line)
    add_verdicts(store, [verdict for _, verdict in verdicts.values()])
    correct = sum(verdict.correct for _, verdict in verdicts.values())
    return Judged(correct, len(verdicts) - correct, skipped)


_COLUMNS = [*NAMES, "verdict", "note"]
_NEEDS_COLUMNS = (
    "needs the columns subject, predicate, object and verdict, as `populator sample` writes them."
)


def _file_rows(path: FilePath) -> list[Row]:
    table = read_table(path, _COLUMNS)
    positions = [table.column(name) for name in _COLUMNS]
    if None in positions[:-1]:
        raise InputError(_NEEDS_COLUMNS, path)
    return [Row(line, ["" if at is None else cells[at] for at in positions]) for line, cells in table.rows]


def _frame_rows(frame: pd.DataFrame) -> list[Row]:
    if not set(_COLUMNS[:-1]) <= set(frame.columns):
        raise InputError(f"the frame {_NEEDS_COLUMNS}")
    cells = frame.reindex(columns=_COLUMNS).astype(object).fillna("").astype(str).to_numpy().tolist()
    return [Row(line, row) for line, row in enumerate(cells, 1)]


def _verdict(cells: list[str], targets: TargetNames) -> Verdict | None:
    subject, predicate, value, word, note = cells
    word = word.casefold().strip(" .!\ufe0f")
    if word not in _VERDICT_WORDS:
        raise ValueError(f"'{cells[3]}' is no verdict. Write correct or wrong, or leave the cell empty.")
    if (correct := _VERDICT_WORDS[word]) is None:
        return None
    if not subject or not value:
        raise ValueError("a verdict needs a subject and an object.")
    target = targets.find(predicate, value)
    if target is None:
        raise ValueError(targets.complaint(predicate, value))
    if is_membership(predicate):
        return Verdict(subject, MEMBERSHIP, target, correct, note)
    return Verdict(subject, target, value, correct, note)


def _check_considered(store: Store, ontology: Ontology, verdict: Verdict) -> None:
    """A spreadsheet turns "007" into 7 and "March 1" into a date; such a row must not become a seed."""
    names = fold(verdict.subject), fold(verdict.object)
    orders = [names, names[::-1]] if ontology.is_symmetric(verdict.predicate) else [names]
    condition = "subject_key = ? AND object_key = ? AND predicate = ?"
    if not any(list(store.select(condition, (*order, verdict.predicate), 1)) for order in orders):
        raise ValueError(
            f"{store.path.name} holds no candidate '{' '.join(verdict[:3])}'. A spreadsheet may have changed "
            "a name. To judge facts that the run did not find, use --allow-new."
        )
