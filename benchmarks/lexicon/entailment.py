#!/usr/bin/env python3
"""Measure entailment on SICK (three labels) and RTE (two). DIR holds sick/ and rte/."""

import argparse
import time
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from populator import entailments

TRAINING = ("sick/SICK_train.txt", "sick/SICK_trial.txt", "rte/rte3_dev.xml")
TEST = ("sick/SICK_test_annotated.txt", "rte/rte3_test.xml", "rte/rte1_test.xml")


def read(path: Path) -> list[tuple[str, str, str]]:
    if path.suffix == ".txt":
        rows = (line.split("\t") for line in path.read_text().splitlines())
        return [(text, hypothesis, label.lower()) for _, text, hypothesis, _, label in rows]
    return [
        (
            pair.findtext("t", ""),
            pair.findtext("h", ""),
            "entailment" if pair.get("entailment", pair.get("value")) in ("YES", "TRUE") else "other",
        )
        for pair in ElementTree.parse(path).getroot()
    ]


def measure(path: Path) -> None:
    rows = read(path)
    gold = Counter(label for *_, label in rows)
    start = time.process_time()
    results = entailments(row[:2] for row in rows)
    each = (time.process_time() - start) / len(rows)
    labels = [result.label if result.label in gold else "other" for result in results]
    right = Counter(label for label, row in zip(labels, rows, strict=True) if label == row[2])
    print(
        f"{path.name}: {len(rows):,} pairs, accuracy {right.total() / len(rows):.1%}, "
        f"commonest label {max(gold.values()) / len(rows):.1%}, {each * 1000:.1f} ms a pair"
    )
    for label, count in sorted(gold.items()):
        precision, recall = right[label] / labels.count(label), right[label] / count
        print(f"    {label}: precision {precision:.2f}, recall {recall:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--test", action="store_true", help="the test parts; never choose settings on them")
    arguments = parser.parse_args()
    for name in TEST if arguments.test else TRAINING:
        measure(arguments.folder / name)
