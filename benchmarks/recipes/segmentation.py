#!/usr/bin/env python3
"""Measure word segmentation and dependencies on UD Japanese GSD. DIR holds ja_gsd-ud-{dev,test}.conllu.

The curve starts from 20 whole sentences, and spends further annotation on whole sentences, on random gaps
or on the gaps that `populator recipes suggest` lists.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from populator.recipes.flow import evaluate_flow, train_flow
from populator.recipes.flow.evaluation import word_scores
from populator.recipes.flow.gaps import UNKNOWN, Gaps
from populator.recipes.flow.inputs import read_annotation
from populator.recipes.flow.segmenter import Segmenter
from populator.recipes.flow.suggestions import doubtful_gaps, rank_places

SEED_SENTENCES = 20
BUDGETS = (0, 125, 250, 500, 1000, 1500, 2000, 3000, 4000)
STRATEGIES = ("whole sentences", "random gaps", "suggested gaps")


def curve(strategy: str, gold: list[Gaps], test: list[Gaps]) -> Iterator[float]:
    lines = [Gaps(text, np.full(len(text), UNKNOWN)) for text, _ in gold]
    lines[:SEED_SENTENCES] = gold[:SEED_SENTENCES]
    places = [(n, at) for n in range(SEED_SENTENCES, len(gold)) for at in range(len(gold[n].text) - 1)]
    if strategy == "random gaps":
        places = np.random.default_rng(0).permutation(places).tolist()
    spent = 0
    for budget in BUDGETS:
        for n, at in places[: budget - spent]:
            lines[n].marks[at] = gold[n].marks[at]
        segmenter = Segmenter.train(lines)
        yield 100 * word_scores(segmenter, test)[3]
        places, spent = places[budget - spent :], budget
        if strategy == "suggested gaps":
            ranked = rank_places(doubtful_gaps(segmenter, lines))
            places = [(place.passage - 1, place.position - 1) for place, _, _ in ranked]


def plot(curves: dict[str, list[float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6, 3.4), layout="constrained")
    axes = figure.subplots()
    for (strategy, scores), marker in zip(curves.items(), "s^o", strict=True):
        axes.plot(BUDGETS, scores, marker=marker, label=strategy)
    axes.set(xlabel=f"Gaps annotated, after {SEED_SENTENCES} whole sentences", ylabel="Word F")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


def main(folder: Path, picture: Path | None) -> None:
    training, testing = (folder / f"ja_gsd-ud-{part}.conllu" for part in ("dev", "test"))
    print((100 * evaluate_flow(testing, train_flow(training)).f1).round(1).to_string(), flush=True)
    gold, test = ([Gaps.of(passage) for passage in read_annotation(path)[0]] for path in (training, testing))
    curves = {strategy: list(curve(strategy, gold, test)) for strategy in STRATEGIES}
    print(f"Of {sum(len(text) - 1 for text, _ in gold):,} gaps:", *BUDGETS)
    for strategy, scores in curves.items():
        print(f"{strategy}:", *(f"{score:.1f}" for score in scores))
    if picture:
        plot(curves, picture)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw the curve")
    arguments = parser.parse_args()
    main(arguments.folder, arguments.plot)
