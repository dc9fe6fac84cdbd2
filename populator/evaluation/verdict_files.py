"""Verdicts from a table that a person has filled in."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from populator.errors import InputError
from populator.evaluation.candidates import NAMES, stored_ontology
from populator.evaluation.target_names import TargetNames
from populator.knowledge.rows import Triple, Verdict
from populator.knowledge.store import Store
from populator.knowledge.verdicts import add_verdicts
from populator.ontology.model import Ontology
from populator.tables import FilePath, Row, read_table

_COLUMNS = [*NAMES, "verdict", "note"]
_NEEDS_COLUMNS = (
    "needs the columns subject, predicate, object and verdict, as `populator sample` writes them."
)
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
    if targets.find(predicate, value) is None:
        raise ValueError(targets.complaint(predicate, value))
    return Verdict(*targets.respelt(subject, predicate, value), correct, note)


def _check_considered(store: Store, ontology: Ontology, verdict: Verdict) -> None:
    """A spreadsheet turns "007" into 7 and "March 1" into a date; such a row must not become a seed."""
    names = verdict.subject, verdict.object
    orders = [names, names[::-1]] if ontology.is_symmetric(verdict.predicate) else [names]
    if not any(store.stating(subject, verdict.predicate, value) for subject, value in orders):
        raise ValueError(
            f"{store.path.name} holds no candidate '{' '.join(verdict[:3])}'. A spreadsheet may have changed "
            "a name. To judge facts that the run did not find, use --allow-new."
        )
