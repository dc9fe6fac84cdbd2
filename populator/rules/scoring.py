"""Scoring rules against annotated documents."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from populator.errors import InputError
from populator.learning.metrics import scores
from populator.lexicon.gazetteer_files import Concepts
from populator.rules.annotations import Annotated, Span
from populator.rules.learning import WINDOW, chosen_tags, learn
from populator.rules.rule_set import RuleSet

if TYPE_CHECKING:
    import pandas as pd


def evaluate(
    rules: RuleSet, documents: Sequence[Annotated], *, one_per_document: bool = False
) -> pd.DataFrame:
    """Score each tag, with a last row for all together.

    A span is right if it has exactly the place of an annotation. With `one_per_document` only a tag's
    likeliest span in a document counts, and it is right if it has the words of any of those annotations.
    """
    present = {tag.casefold() for tag in chosen_tags(documents, ())}
    if present.isdisjoint(map(str.casefold, rules.tags)):
        raise InputError(f"the documents have none of the rules' tags: {', '.join(rules.tags)}.")
    found = rules.apply_all(document.text for document in documents)
    return score_spans(documents, found, rules.tags, one_per_document=one_per_document)


def cross_validate(
    documents: Sequence[Annotated],
    *,
    tags: Collection[str] = (),
    splits: int = 10,
    one_per_document: bool = False,
    gazetteer: Concepts | None = None,
    window: int = WINDOW,
) -> pd.DataFrame:
    """Learn from a random half of the documents and `evaluate` on the other half; average over `splits`."""
    import pandas as pd

    wanted = chosen_tags(documents, tags)
    if sum(any(span.tag in wanted for span in document.spans) for document in documents) < 2 or splits < 1:
        raise InputError("cross-validation needs at least two annotated documents, and at least one split.")
    tables = []
    for training, test in halves(documents, splits):
        present = wanted & {span.tag for document in training for span in document.spans}
        found: Iterable[list[Span]] = [[] for _ in test]
        if present:
            learned = learn(training, tags=present, gazetteer=gazetteer, window=window)
            found = learned.apply_all(document.text for document in test)
        tables.append(score_spans(test, found, sorted(wanted), one_per_document=one_per_document))
    return pd.concat(tables).groupby("tag", sort=False).mean().reset_index()


def halves(documents: Sequence[Annotated], splits: int) -> Iterator[tuple[list[Annotated], list[Annotated]]]:
    for seed in range(splits):
        shuffled = random.Random(seed).sample(documents, len(documents))
        yield shuffled[: (len(shuffled) + 1) // 2], shuffled[(len(shuffled) + 1) // 2 :]


def score_spans(
    documents: Sequence[Annotated],
    found: Iterable[Sequence[Span]],
    tags: Sequence[str],
    *,
    one_per_document: bool = False,
) -> pd.DataFrame:
    import pandas as pd

    tallies = {tag: np.zeros(3, int) for tag in tags}
    for document, spans in zip(documents, found, strict=True):
        for tag, tally in tallies.items():
            given = [span for span in spans if span.tag == tag]
            true = [span for span in document.spans if span.tag.casefold() == tag.casefold()]
            tally += _best_answer(given, true) if one_per_document else _every_answer(given, true)
    tallies["(all)"] = np.sum(list(tallies.values()), axis=0)
    rows = [
        (tag, expected, answers, right, *scores(right=right, found=answers, expected=expected))
        for tag, (expected, answers, right) in tallies.items()
    ]
    return pd.DataFrame(rows, columns=["tag", "expected", "found", "right", "precision", "recall", "f1"])


def _every_answer(given: list[Span], true: list[Span]) -> tuple[int, int, int]:
    return len(true), len(given), len({span[1:3] for span in given} & {span[1:3] for span in true})


def _best_answer(given: list[Span], true: list[Span]) -> tuple[int, int, int]:
    best = max(given, key=lambda span: span.confidence, default=None)
    is_right = best is not None and any(best.text.split() == span.text.split() for span in true)
    return bool(true), bool(given), is_right
