"""Fit the coupled method's weights on the public and development tasks. The held-out tasks are never used.

    python -m benchmarks.population.fit collect POOLS --search local:INDEX [--budget N] [--rounds N]
    python -m benchmarks.population.fit weights POOLS

`collect` runs every task and adds its pool of sentences to the scratch folder POOLS. `weights` fits one step
after another on all the pools there, and rewrites weights.json. Weights decide what is searched, so collect
again under the new ones and fit on old and new pools together until the figures settle.
"""

import argparse
import gc
import json
import pickle
import re
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.population.logistic import Examples, fit_weights
from benchmarks.population.suites import Budget, WebLike, gold, run_method, scored, task_file, tasks_of
from benchmarks.population.truth import PARTLY_KNOWN, class_truth, is_ill_typed, pair_truth
from populator.bootstrap.coupled import CoupledMethod
from populator.bootstrap.coupled.coupling import Learners
from populator.bootstrap.coupled.scoring import STEPS, WEIGHTS_FILE
from populator.bootstrap.settings import Settings
from populator.ontology.loading import load_ontology

WORKERS = 2
PENALTIES = {"class": 3.0, "argument": 1.5, "relation": 0.7}
"""Chosen by leaving out whole tasks."""
SHARPENING = 1.3
"""Gold lists call some true pairs wrong, which flattens the fit. This changes no decision at a cut of 0.5."""
_runs: list[tuple[str, str, CoupledMethod]] = []
"""In a worker: each pool's task, engine and run."""


def collect(task: str, pools: Path, search: str, budget: int | None, rounds: int | None) -> None:
    method = run_method(load_ontology(task_file(task)), Budget(search, budget), Settings(), rounds)
    shared, learners = method.shared, method.learners
    classes = {name: (one.belief.confidence, one.checks.phrases) for name, one in learners.classes.items()}
    relations = {name: one.believed_keys for name, one in learners.relations.items()}
    state = (shared.reader, shared.planner, shared.canonical, classes, relations, learners.spellings)
    engine = "early" if rounds else re.sub(r"\W(.*/)?", "_", search)
    (pools / f"{task}-{engine}-{uuid.uuid4().hex}.pkl").write_bytes(pickle.dumps(state))


def load(files: list[Path]) -> None:
    gc.disable()
    for file in files:
        task, engine, _ = file.name.split("-")
        no_engine: Any = SimpleNamespace(capabilities=WebLike.capabilities)
        method = CoupledMethod(load_ontology(task_file(task)), no_engine, Settings())
        shared, learners = method.shared, method.learners
        shared.reader, shared.planner, canonical, classes, relations, learners.spellings = pickle.loads(
            file.read_bytes()
        )
        shared.refresh(canonical)
        for name, one in learners.classes.items():
            one.belief.confidence, one.checks.phrases = classes[name]
        for name, relation in learners.relations.items():
            relation.believed_keys = relations[name]
        learners.observe()
        _runs.append((task, engine, method))


def examples(model: str, step: int, weights: dict[str, Any]) -> list[Examples]:
    """Bring every run up to one model of one step under the weights so far, and label what it is to judge."""
    found: list[Examples] = []
    for task, engine, method in _runs:
        learners, importance = _weighted(method.learners, weights), 0.5 if engine == "early" else 1.0
        found += [
            part._replace(importance=part.importance * importance)
            for part in MODELS[model](task, learners, step)
        ]
    return [part for part in found if len(part.labels)]


def results(weights: dict[str, Any]) -> list[dict[str, Any]]:
    """Score every run after the last step."""
    rows = []
    for task, engine, method in _runs:
        for relation in _weighted(method.learners, weights).relations.values():
            relation.judge(STEPS - 1)
        method.learners.reconcile()
        rows.append({"task": task, "engine": engine} | scored(method, gold(task)))
    return rows


def _weighted(learners: Learners, weights: dict[str, Any]) -> Learners:
    for one in learners.classes.values():
        one.scorer.steps, one.argument_scorer.steps = weights["class"], weights["argument"]
    for relation in learners.relations.values():
        relation.scorer.steps = weights["relation"]
    return learners


def _classes(task: str, learners: Learners, step: int) -> Iterator[Examples]:
    for relation in learners.relations.values() if step else ():
        relation.judge(step - 1)
    learners.measure_classes(step)
    learners.judge_classes(step)
    for one in learners.classes.values():
        if one.name not in PARTLY_KNOWN:
            is_open = (one.survey.mention_count > 0) & ~one.belief.is_seed
            rows, weights = _sample(np.maximum(one.belief.score, one.previous_confidence), is_open, 2000)
            labels = [class_truth(task, one.name)(one.spelling(term)) for term in rows.tolist()]
            yield _labelled(one.signals, rows, weights, labels, 0.25 if learners.relations else 1.0)


def _arguments(task: str, learners: Learners, step: int) -> Iterator[Examples]:
    learners.judge_classes(step)
    learners.measure_relations(step)
    for relation in learners.relations.values():
        strength = relation.measures.best_pattern**3 * (relation.measures.best_pattern > 0.35)
        for side, terms, _ in relation.sides():
            stakes = np.bincount(terms, strength, len(side.members)) * ~side.belief.is_seed
            rows = np.random.default_rng(0).permutation(np.flatnonzero(stakes))[:800]
            labels = [class_truth(task, side.name)(side.spelling(term)) for term in rows.tolist()]
            # How often members are mentioned says how hard the class was searched, not how a slot is filled.
            signals = {name: v for name, v in side.signals.items() if name != "mentions that are usual"}
            yield _labelled(signals, rows, np.minimum(stakes[rows], 1), labels)


def _relations(task: str, learners: Learners, step: int) -> Iterator[Examples]:
    for relation in learners.relations.values():
        learners.judge_classes(step)
        relation.measure(step)
        relation.judge(step)
        rows, weights = _sample(
            relation.belief.score, (relation.measures.best_pattern > 0) & ~relation.belief.is_seed, 6000
        )
        sides = [map(side.spelling, terms[rows].tolist()) for side, terms, _ in relation.sides()]
        pairs = list(zip(*sides, strict=True))
        labels = [pair_truth(task, pair) for pair in pairs]
        is_judged = np.array([label is not None for label in labels], bool)
        classes = (relation.domain.name, relation.range.name)
        is_junk = ~is_judged & np.array([is_ill_typed(task, classes, pair) for pair in pairs], bool)
        # Junk is seen among all subjects but true pairs only among the listed ones, so it is scaled down.
        if is_junk.any():
            weights[is_junk] *= min(1, 2 * weights[is_judged].sum() / max(weights[~is_junk].sum(), 1))
        labels = [False if junk else label for junk, label in zip(is_junk, labels, strict=True)]
        # A constraint removes these anyway, so they matter only for choosing among rivals.
        weights[relation.belief.is_rejected[rows]] *= 0.2
        yield _labelled(relation.signals, rows, weights, labels)


MODELS: dict[str, Callable[[str, Learners, int], Iterator[Examples]]] = {
    "class": _classes,
    "argument": _arguments,
    "relation": _relations,
}


def _sample(score: np.ndarray, is_open: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Take the likely candidates and a few of the rest, each weighted by how many it stands for."""
    random = np.random.default_rng(0)
    chance = np.clip(score * 10, min(1, 600 / max(1, is_open.sum())), 1)
    rows = random.permutation(np.flatnonzero(is_open & (random.random(len(score)) < chance)))[:limit]
    return rows, 1 / chance[rows]


def _labelled(
    signals: dict[str, np.ndarray],
    rows: np.ndarray,
    weights: np.ndarray,
    labels: list[bool | None],
    importance: float = 1,
) -> Examples:
    known = np.array([label is not None for label in labels], bool)
    columns = {name: values[rows[known]].astype(np.float32) for name, values in signals.items()}
    return Examples(columns, np.array(labels, bool)[known], weights[known], importance)


def fit(pools: Path) -> None:
    files = sorted(pools.glob("*.pkl"), key=lambda file: file.stat().st_size)
    workers = [
        ProcessPoolExecutor(1, initializer=load, initargs=(files[k::WORKERS],)) for k in range(WORKERS)
    ]
    weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    for step in range(STEPS):
        for model in MODELS:
            pending = [worker.submit(examples, model, step, weights) for worker in workers]
            weights[model][step], loss = fit_weights(
                [part for one in pending for part in one.result()], PENALTIES[model]
            )
            print(f"step {step + 1}, {model}: log loss {loss:.3f} a true fact", flush=True)
    last = weights["relation"][-1]
    last |= {name: [round(SHARPENING * weight, 2) for weight in pair] for name, pair in last.items()}
    # One signal a line, so that a new fit reads well in a diff.
    text = (
        json.dumps(weights, indent=1).replace("[\n    ", "[").replace(",\n    ", ", ").replace("\n   ]", "]")
    )
    WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")
    pending = [worker.submit(results, weights) for worker in workers]
    scores = pd.DataFrame([row for one in pending for row in one.result()])
    for figure in ("precision", "calibration", "f1"):
        print(figure, scores.pivot_table(figure, "task", "engine", margins=True).round(2), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["collect", "weights"])
    parser.add_argument("pools", type=Path)
    parser.add_argument("--search", default="wordnet", help="an engine, or web:DIR")
    parser.add_argument("--budget", type=int)
    parser.add_argument("--rounds", type=int)
    options = parser.parse_args()
    if options.action == "weights":
        fit(options.pools)
        return
    options.pools.mkdir(parents=True, exist_ok=True)
    run = partial(
        collect, pools=options.pools, search=options.search, budget=options.budget, rounds=options.rounds
    )
    with ProcessPoolExecutor(WORKERS) as workers:
        list(workers.map(run, tasks_of("public", "dev")))


if __name__ == "__main__":
    main()
