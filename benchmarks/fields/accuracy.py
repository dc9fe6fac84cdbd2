#!/usr/bin/env python3
"""Measure field segmentation. DIR holds the public citations, specimen labels and tasteset/."""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.fields.tasks import development, reported
from populator import fields
from populator.fields.records import labels_of, runs
from populator.fields.words import Words
from populator.learning.metrics import calibration_error, reliability


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def brief(result):
    return f"{100 * result.token_accuracy:.1f} / {100 * result.segments.f1:.1f}"


def every_method(name, task):
    print(f"\n{name}: {len(task.rows)} rows, {len(task.gold)} records")
    print_row("Method", "Tokens", "Tokens in fields", "Precision", "Recall", "F", "WindowDiff")
    for method in fields.METHODS:
        *shares, window_diff = (
            fields.evaluate(fields.learn(task.rows, method=method), task.gold).summary().values()
        )
        print_row(method, *(f"{100 * share:.1f}" for share in shares), f"{window_diff:.3f}")


def every_use(name, task):
    model, given = fields.learn(task.rows), [record for record in task.table_records if record.fields]
    texts = [record.source for record in task.gold]
    print_row(
        name,
        len(task.rows),
        len(texts),
        brief(fields.evaluate(model, task.gold)),
        brief(fields.evaluate(model, task.gold, adapt=False)),
        brief(fields.evaluate(model.adapted(texts[: len(texts) // 2]), task.gold[len(texts) // 2 :])),
        brief(fields.evaluate(fields.learn(task.rows[20:], None, given[:20]), task.gold)) if given else "",
        *(
            brief(fields.evaluate(fields.learn(task.rows, method=m), task.gold))
            for m in ("published", "voted-trigram")
        ),
    )


class Calibration(NamedTuple):
    error: float
    caught: float
    """The share of the wrong words that are in the least certain fifth of the records."""


def calibration(task):
    found = list(fields.learn(task.rows).apply([record.source for record in task.gold]))
    sure, right, mistakes = [], [], []
    for expected, record in zip(task.gold, found, strict=True):
        words, columns = Words([record.source]), list(task.rows[0])
        truth, answer = (labels_of([cut], words, columns) for cut in (expected, record))
        wanted, given = (
            [(a, b, labels[a]) for a, b in zip(*runs(words, labels), strict=True) if labels[a] < len(columns)]
            for labels in (truth, answer)
        )
        sure += [field.confidence for field in record.fields]
        right += [segment in wanted for segment in given]
        mistakes.append((truth != answer).sum())
    reviewed = np.argsort([record.confidence for record in found], kind="stable")[: len(found) // 5]
    caught = np.array(mistakes)[reviewed].sum() / max(sum(mistakes), 1)
    return Calibration(calibration_error(reliability(sure, right)), caught)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DIR")
    parser.add_argument(
        "--development", action="store_true", help="use the tasks that defaults are chosen on"
    )
    arguments = parser.parse_args()
    tasks = (development if arguments.development else reported)(arguments.data)
    print("Token accuracy / segment F")
    print_row(
        "Task | Rows | Records | Default | No adapting | Other records | 20 corrected | Published | Voted"
    )
    for name, task in tasks.items():
        every_use(name, task)
    for name in ("Cora", "specimens"):
        every_method(name, tasks[name])
    print()
    print_row("Task", "Calibration error", "Wrong words in the least certain fifth")
    for name, task in tasks.items():
        error, caught = calibration(task)
        print_row(name, f"{error:.3f}", f"{caught:.0%}")


if __name__ == "__main__":
    main()
