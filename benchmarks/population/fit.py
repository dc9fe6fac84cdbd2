"""Fit the coupled method's scorers on the public and development tasks. The held-out tasks are never used.

    python -m benchmarks.population.fit collect SAMPLES VARIANT... --search local:INDEX [--tasks T]
    python -m benchmarks.population.fit weights SAMPLES

`collect` runs the tasks, in the variants that `study` knows, and adds what the scorers had to judge to the
scratch folder SAMPLES. `weights` fits on all that is there and rewrites the package's weights. A scorer
decides what it is shown next, so collect again under the new weights, and fit on old and new together.
"""

import argparse
import json
import pickle
import uuid
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.population import study
from benchmarks.population.labelling import examples
from benchmarks.population.network import Examples, fit_scorer
from benchmarks.population.sampling import Sample, samples
from populator.bootstrap.coupled import CoupledMethod
from populator.bootstrap.coupled.scoring import WEIGHTS, Scorer

MODELS = ("relation", "class", "argument")
NETWORKS = 3
EARLY_ROUND = 3
WORTH_OF_EARLY_ROUND = 0.4


class Recorder:
    """Samples each step of an early round, whose result a small budget returns, and of the last."""

    def __init__(self, folder: Path, task: str, method: CoupledMethod) -> None:
        self._folder, self._task, self._learners = folder, task, method.learners
        self._take_step, method.learners.take_step = method.learners.take_step, self._step
        self._rounds, self._is_last = 0, False
        self._samples: list[tuple[float, Sample]] = []

    def _step(self, step: int) -> None:
        self._take_step(step)
        self._rounds += step == 0
        if self._is_last or self._rounds == EARLY_ROUND:
            worth = 1 if self._is_last else WORTH_OF_EARLY_ROUND
            self._samples += [(worth, sample) for sample in samples(self._task, self._learners)]

    def finish(self) -> None:
        self._is_last = True
        self._learners.learn()
        for model in MODELS:
            chosen = [one for one in self._samples if one[1].model == model]
            (self._folder / f"{self._task}-{uuid.uuid4().hex}.{model}").write_bytes(pickle.dumps(chosen))


def load(folder: Path, model: str) -> list[tuple[str, Examples]]:
    loaded = []
    for file in sorted(folder.glob(f"*.{model}")):
        for worth, sample in pickle.loads(file.read_bytes()):
            if (part := examples(sample)).labels.any():
                loaded.append((sample.task, part._replace(weights=worth * part.weights)))
    return loaded


def fit_robustly(parts: list[Examples], networks: int = NETWORKS) -> dict:
    """Fit twice: a run that no weights can get right must not make the scorer timid on all the others."""
    first = Scorer(fit_scorer(parts, networks=1))
    weighted = [
        part._replace(weights=part.weights * min(1, 2 / (0.7 + _loss(first, part)))) for part in parts
    ]
    return fit_scorer(weighted, networks)


def _loss(scorer: Scorer, part: Examples) -> float:
    """Return the log loss for each true fact."""
    right = np.clip(scorer.probability(part.signals, np.ones(len(part.labels), bool)), 1e-4, 1 - 1e-4)
    facts = max(part.weights @ part.labels, 0.3 * part.weights @ (part.scores > 0.5))
    return -part.weights @ np.log(np.where(part.labels, right, 1 - right)) / facts


def write_weights(folder: Path, model: str) -> None:
    stored = fit_robustly([part for _, part in load(folder, model)])
    # One signal a line.
    text = json.dumps(stored, separators=(",", ":")).replace("],", "],\n").replace(":{", ":{\n")
    (WEIGHTS / f"{model}.json").write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["collect", "weights"])
    parser.add_argument("samples", type=Path)
    study.add_options(parser, tasks="public,dev")
    options = parser.parse_args()
    if options.action == "collect":
        options.samples.mkdir(parents=True, exist_ok=True)
        study.report(options, partial(Recorder, options.samples))
    else:
        with ProcessPoolExecutor(options.workers) as workers:
            list(workers.map(partial(write_weights, options.samples), MODELS))


if __name__ == "__main__":
    main()
