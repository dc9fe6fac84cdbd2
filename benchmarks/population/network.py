"""Fitting a scorer: a logistic model with one layer of rectified units beside it."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

UNITS = 24
DECAY = 1.5e-3
NOISE = 0.3
"""In standard deviations. Noise on every signal keeps the model from recognising single tasks."""
SHARPENING = 1.2
"""That noise, and true facts that the gold calls wrong, flatten the fit. This moves no fact across 0.5."""
STEPS, BATCH, PEAK_RATE = 6000, 512, 0.02


class Examples(NamedTuple):
    """Labelled candidates of one class or relation, at one step of one run."""

    signals: dict[str, np.ndarray]
    labels: np.ndarray
    weights: np.ndarray
    scores: np.ndarray
    """What the model that collected them said."""


def fit_scorer(parts: list[Examples], networks: int) -> dict[str, Any]:
    """Return the mean of several networks, as one scorer in its stored form."""
    names = list(dict.fromkeys(name for part in parts for name in part.signals))
    table = np.concatenate([_table(part, names) for part in parts])
    labels, weights, scores = (np.concatenate(column) for column in list(zip(*parts, strict=True))[1:])
    # Plainly wrong candidates teach little, so they are drawn seldom and count for more.
    chance = weights.astype(float) * np.where(labels, 1, np.clip(5 * scores, 0.12, 1))
    chance /= chance.sum()
    usual = chance @ table
    spread = np.sqrt(chance @ (table - usual.astype(np.float32)) ** 2) + 0.1
    weights = weights / chance / (weights @ labels)
    fitted = []
    for seed in range(networks):
        random = np.random.default_rng(seed)
        rows = random.choice(len(chance), (STEPS, BATCH), p=chance)
        batches = (((table[some] - usual) / spread, labels[some], weights[some]) for some in rows)
        fitted.append(_train(batches, len(names), random))
    layers, units = zip(*fitted, strict=True)
    merged = np.column_stack(
        [np.mean([layer[:, 0] for layer in layers], axis=0), *(one[:, 1:] for one in layers)]
    )
    merged[:, 0] *= SHARPENING
    signals = np.column_stack([usual, merged[:-1] / spread[:, None]])
    return {
        "signals": dict(zip(names, signals.round(4).tolist(), strict=True)),
        "at the usual values": merged[-1].round(4).tolist(),
        "units": (SHARPENING * np.concatenate(units) / networks).round(4).tolist(),
    }


def _table(part: Examples, names: list[str]) -> np.ndarray:
    absent = np.zeros(len(part.labels), np.float32)
    return np.stack([part.signals.get(name, absent) for name in names], axis=1)


def _train(batches: Any, signals: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Minimise the weighted log loss with Adam. The layer's last row is its bias."""
    layer, units = random.normal(0, 0.08, (signals + 1, UNITS + 1)), random.normal(0, 0.15, UNITS)
    moments = [(np.zeros_like(one), np.zeros_like(one)) for one in (layer, units)]
    decays = np.append(np.full(signals, 2 * DECAY), 0)[:, None]
    for step, (rows, labels, weights) in enumerate(batches, 1):
        rows = np.column_stack([rows + NOISE * random.standard_normal(rows.shape), np.ones(len(rows))])
        sums = rows @ layer
        active = np.maximum(sums[:, 1:], 0)
        errors = weights * (expit(sums[:, 0] + active @ units) - labels) / len(rows)
        back = errors[:, None] * np.column_stack([np.ones(len(rows)), (active > 0) * units])
        gradients = rows.T @ back + decays * layer, errors @ active + 2 * DECAY * units
        rate = PEAK_RATE * min(10 * step / STEPS, 1 - step / STEPS)
        for values, gradient, (mean, square) in zip((layer, units), gradients, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            values -= rate * mean / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return layer, units
