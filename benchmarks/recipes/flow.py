#!/usr/bin/env python3
"""Measure entities, edges and speed on the English recipe flow corpus. DIR holds {train,dev,test}.conllu."""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from populator.recipes.flow import FlowModel, evaluate_flow, flow_graph, load_flow_model, train_flow
from populator.recipes.flow.inputs import read_annotation
from populator.recipes.flow.passages import Passage

SHARES = (0.1, 0.3)


def thinned(passage: Passage, share: float, random: np.random.Generator) -> Passage:
    """Keep the tags and edges of a random share of the words."""
    kept = random.random(len(passage.spans)) < share
    return replace(
        passage,
        tags=[tag if keep else None for tag, keep in zip(passage.tags, kept, strict=True)],
        heads=[heads if keep else None for heads, keep in zip(passage.heads, kept, strict=True)],
    )


def report(name: str, model: FlowModel, gold: Path) -> None:
    scores = evaluate_flow(gold, model).f1
    print(f"{name}: " + "; ".join(f"{measure} {100 * f1:.1f}" for measure, f1 in scores.items()), flush=True)


def time_texts(name: str, texts: list[str], model: FlowModel) -> None:
    start = time.process_time()
    words = sum(len(graph.words) for graph in (flow_graph(text, model) for text in texts) if graph.to_json())
    spent = time.process_time() - start
    print(f"    {name}: {len(texts) / spent:.0f} a second, of {words / len(texts):.0f} words each, to JSON")


def main(folder: Path, part: str, partial: bool) -> None:
    training, gold = folder / "train.conllu", folder / f"{part}.conllu"
    start = time.process_time()
    trained = train_flow(training)
    print(f"Training: {time.process_time() - start:.0f} CPU seconds")
    texts = [passage.text for passage in read_annotation(gold)[0]]
    for name, model in (("Trained", trained), ("English model", load_flow_model())):
        report(name, model, gold)
        time_texts("recipes", texts * 5, model)
        time_texts("ten recipes as one", [" ".join(texts[at : at + 10]) for at in (0, 10, 20)], model)
    if partial:
        passages, random = read_annotation(training)[0], np.random.default_rng(0)
        for share in SHARES:
            model = FlowModel.train([thinned(passage, share, random) for passage in passages])
            report(f"{share:.0%} of the words annotated", model, gold)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--test", action="store_true", help="the test part; never choose settings on it")
    parser.add_argument("--partial", action="store_true", help="also train on partial annotation")
    arguments = parser.parse_args()
    main(arguments.folder, "test" if arguments.test else "dev", arguments.partial)
