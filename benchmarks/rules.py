#!/usr/bin/env python3
"""Measure tagging rules beside a linear-chain CRF. POPULATOR_DATA names the folder of public data."""

import argparse
import logging
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from benchmarks.tasteset import ingredient_lists
from populator import rules
from populator.rules import Annotated, Span
from populator.rules.scoring import halves, score_spans
from populator.tables import read_text

DATA = Path(os.environ.get("POPULATOR_DATA", "../shared"), "data")
SLOTS = ("stime", "etime", "location", "speaker")

Split = tuple[list[Annotated], list[Annotated]]
Tagger = Callable[[list[str]], list[list[Span]]]


def announcements(folder: str) -> list[Annotated]:
    documents = rules.read_tagged(*DATA.glob(f"cmu_seminars/{folder}/"))
    documents.sort(key=lambda document: document.source)
    return [doc._replace(spans=[span for span in doc.spans if span.tag in SLOTS]) for doc in documents]


def citations() -> list[Split]:
    documents = rules.parse_tagged(read_text(DATA / "cora_citations/cora.tagged.txt").splitlines())
    return [(documents[:350], documents[350:])]


def recipe_steps(part: str) -> Iterator[Annotated]:
    for block in read_text(DATA / f"recipe_flow_en/{part}.conll03").strip().split("\n\n"):
        text, spans = "", []
        for word, *_, label in (line.split("\t") for line in block.splitlines()):
            text += word
            if label != "O":
                start = spans.pop().start if label[0] == "I" and spans else len(text) - len(word)
                spans.append(Span(label[2:], start, len(text), text[start:]))
            text += " "
        yield Annotated(text, spans)


def ingredients() -> Iterator[Annotated]:
    """Entities in several pieces cannot be written as one pair of tags, and are left out."""
    for text, entities in ingredient_lists(DATA):
        yield Annotated(
            text, [Span(tag, *at[0], text[slice(*at[0])]) for at, tag in entities if len(at) == 1]
        )


CORPORA: dict[str, Callable[[], list[Split]]] = {
    "seminars": lambda: list(halves(announcements("*"), 10)),
    "seminars-untouched": lambda: [(announcements("train"), announcements("test"))],
    "seminars-few": lambda: [(train[:20], test) for train, test in halves(announcements("*"), 10)],
    "citations": citations,
    "recipe-steps": lambda: [(list(recipe_steps("train")), list(recipe_steps("test")))],
    "ingredients": lambda: list(halves(list(ingredients()), 1)),
}


def learn_rules(documents: Sequence[Annotated]) -> Tagger:
    learned = rules.learn(documents)
    return lambda texts: list(learned.apply_all(texts))


def measure(name: str, splits: list[Split], learner: Callable[[Sequence[Annotated]], Tagger]) -> None:
    rows = []
    for training, test in splits:
        tags = sorted({span.tag for document in training + test for span in document.spans})
        started = time.process_time()
        tagger = learner(training)
        learned = time.process_time()
        found = tagger([document.text for document in test])
        row = {"learn s": learned - started, "apply s": time.process_time() - learned}
        row["every span"] = 100 * score_spans(test, found, tags).f1.iloc[-1]
        if name.startswith("seminars"):
            slots = 100 * score_spans(test, found, SLOTS, one_per_document=True).f1[:-1]
            row |= {**dict(zip(SLOTS, slots, strict=True)), "mean": slots.mean()}
        rows.append(row)
    table = pd.DataFrame(rows).agg(["mean", "std"]).dropna().round(2)
    print(f"\n{name}, {learner.__name__}, {len(splits)} splits\n{table.to_string()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", metavar="CORPUS", help=f"Default: all of {', '.join(CORPORA)}.")
    parser.add_argument("--crf", action="store_true", help="Measure the CRF instead of the rules.")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    learner = learn_rules
    if arguments.crf:
        from benchmarks.rules_peer import learn_crf as learner
    for name in arguments.corpora or CORPORA:
        measure(name, CORPORA[name](), learner)


if __name__ == "__main__":
    main()
