"""Scoring a model on records whose fields are known."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from populator.fields.gold import Gold, gold_of
from populator.fields.model import Model
from populator.fields.records import Labels, Record, labels_of, runs
from populator.fields.words import Words
from populator.learning.metrics import Scores, scores, window_diff


class Evaluation(NamedTuple):
    """Shares between 0 and 1. Punctuation is not scored."""

    token_accuracy: float
    """Of all words, those with the right column or rightly in the remainder."""
    field_token_accuracy: float
    """The same for the words that are in a gold field."""
    segments: Scores
    """A segment is right if its column, first word and last word are."""
    window_diff: float
    by_column: dict[str, Scores]

    def summary(self) -> dict[str, float]:
        tokens = {"token_accuracy": self.token_accuracy, "field_token_accuracy": self.field_token_accuracy}
        return tokens | self.segments._asdict() | {"window_diff": self.window_diff}


def evaluate(model: Model, gold: Gold, *, adapt: bool = True) -> Evaluation:
    """Apply the model to the text of the gold records, and compare."""
    expected = gold_of(gold, model.columns, strict=False)
    return compare(expected, list(model.apply([record.source for record in expected], adapt=adapt)))


def compare(expected: Sequence[Record], found: Sequence[Record]) -> Evaluation:
    """Score two cuttings of the same texts."""
    columns = sorted({str(field.column) for record in [*expected, *found] for field in record.fields})
    words = Words([record.source for record in expected])
    truth, answer = (labels_of(records, words, columns) for records in (expected, found))
    wanted, given = (_segments(words, labels, len(columns)) for labels in (truth, answer))
    hits, answers, targets = (
        Counter(label for *_, label in some) for some in (wanted & given, given, wanted)
    )
    is_right, in_field = truth == answer, truth < len(columns)
    starts = [np.isin(np.arange(len(words)), runs(words, labels)[0]) for labels in (truth, answer)]
    return Evaluation(
        float(is_right.sum() / max(len(words), 1)),
        float(is_right[in_field].sum() / max(in_field.sum(), 1)),
        scores(right=hits.total(), found=len(given), expected=len(wanted)),
        window_diff(starts[0], starts[1], words.lengths),
        {
            column: scores(right=hits[label], found=answers[label], expected=targets[label])
            for label, column in enumerate(columns)
        },
    )


def _segments(words: Words, labels: Labels, remainder: int) -> set[tuple[int, int, int]]:
    starts, ends = runs(words, labels)
    segments = zip(starts.tolist(), ends.tolist(), labels[starts].tolist(), strict=True)
    return {segment for segment in segments if segment[2] != remainder}
