#!/usr/bin/env python3
"""Measure tagging rules beside a linear-chain CRF. POPULATOR_DATA names the folder of public data."""

import argparse
import ast
import csv
import json
import logging
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pandas as pd
import pycrfsuite

from populator import rules
from populator.lexicon.categories import categorise, semantic_class
from populator.rules import Annotated, Span
from populator.rules.scoring import halves, score_spans
from populator.tables import read_text
from populator.text.tokens import token_offsets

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


def ingredient_lists() -> Iterator[Annotated]:
    """Entities in several pieces cannot be written as one pair of tags, and are left out."""
    with (DATA / "tasteset/TASTEset.csv").open(encoding="utf-8", newline="") as stream:
        for text, entities in list(csv.reader(stream))[1:]:
            pieces = [(entity["type"], ast.literal_eval(entity["span"])) for entity in json.loads(entities)]
            yield Annotated(
                text, [Span(tag, *at[0], text[slice(*at[0])]) for tag, at in pieces if len(at) == 1]
            )


CORPORA: dict[str, Callable[[], list[Split]]] = {
    "seminars": lambda: list(halves(announcements("*"), 10)),
    "seminars-untouched": lambda: [(announcements("train"), announcements("test"))],
    "seminars-few": lambda: [(train[:20], test) for train, test in halves(announcements("*"), 10)],
    "citations": citations,
    "recipe-steps": lambda: [(list(recipe_steps("train")), list(recipe_steps("test")))],
    "ingredients": lambda: list(halves(list(ingredient_lists()), 1)),
}


def learn_rules(documents: Sequence[Annotated]) -> Tagger:
    learned = rules.learn(documents)
    return lambda texts: list(learned.apply_all(texts))


def crf_features(text: str) -> list[list[str]]:
    """The usual ones, with the same lexicon as the rules, for three tokens on each side."""
    offsets = token_offsets(text)
    tokens, own, done = [text[start:end] for start, end in offsets], [], 0
    for token, (start, end), (lemma, category) in zip(tokens, offsets, categorise(tokens), strict=True):
        shape = "".join(
            "X" if c.isupper() else "x" if c.islower() else "9" if c.isdigit() else c for c in token
        )
        first = "\n" in text[done:start]
        values = (token.lower(), shape[:5], first, category, lemma, semantic_class(token), token[-3:])
        own.append([f"{number}={value}" for number, value in enumerate(values)])
        done = end
    return [
        [
            f"{at - i}:{feature}"
            for at in range(max(i - 3, 0), min(i + 4, len(own)))
            for feature in own[at][: None if abs(at - i) < 2 else 4]
        ]
        for i in range(len(own))
    ]


def learn_crf(documents: Sequence[Annotated]) -> Tagger:
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 100}, verbose=False)
    for text, spans, _ in documents:
        labels = []
        for start, end in token_offsets(text):
            span = next((span for span in spans if span.start < end and start < span.end), None)
            labels.append("O" if span is None else ("B" if start <= span.start else "I") + span.tag)
        trainer.append(crf_features(text), labels)
    tagger = pycrfsuite.Tagger()
    with tempfile.NamedTemporaryFile() as file:
        trainer.train(file.name)
        tagger.open(file.name)

    def spans_in(text: str) -> list[Span]:
        spans: list[Span] = []
        for at, (label, (start, end)) in enumerate(
            zip(tagger.tag(crf_features(text)), token_offsets(text), strict=True)
        ):
            if label != "O":
                confidence = tagger.marginal(label, at)
                if label[0] == "I" and spans and spans[-1].tag == label[1:]:
                    earlier = spans.pop()
                    start, confidence = earlier.start, min(confidence, earlier.confidence)
                spans.append(Span(label[1:], start, end, text[start:end], confidence))
        return spans

    return lambda texts: list(map(spans_in, texts))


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
    for name in arguments.corpora or CORPORA:
        measure(name, CORPORA[name](), learn_crf if arguments.crf else learn_rules)


if __name__ == "__main__":
    main()
