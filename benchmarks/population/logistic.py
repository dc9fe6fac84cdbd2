"""Logistic regression in which every signal may push only the way that its name says."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from populator.bootstrap.coupled.scoring import FAMILIARITY

_AGAINST = (
    *("opens", "starts longer", "unusual", "defined as something", "rival ", "doubted"),
    *(
        "listed with others",
        "listed with rivals",
        "holds",
        "plain likeness",
        "no hits",
        "patterns that are usual",
        "mentions that are usual",
    ),
)
_EITHER_WAY = ("mentions", "searched", "uniform class", "unrivalled")


class Examples(NamedTuple):
    """Labelled candidates of one class or relation in one run."""

    signals: dict[str, np.ndarray]
    labels: np.ndarray
    weights: np.ndarray
    importance: float


def fit_weights(parts: list[Examples], strength: float) -> tuple[dict[str, list[float]], float]:
    """Return each signal's weight for a rare and for a frequent candidate, and the loss.

    `strength` is the penalty on each weight, and on the difference between a signal's two weights.
    """
    names = list(dict.fromkeys(name for part in parts for name in part.signals if name != FAMILIARITY))
    labels = np.concatenate([part.labels for part in parts]).astype(np.float32)
    # A task with ten times the facts counts for only a little more.
    weights = np.concatenate(
        [8 * part.importance * part.weights / max(40, part.weights @ part.labels) ** 0.8 for part in parts]
    ).astype(np.float32)

    def column(name: str) -> np.ndarray:
        return np.concatenate([part.signals.get(name, np.zeros(len(part.labels))) for part in parts])

    signals, familiarity = np.stack([column(name) for name in names], axis=1), column(FAMILIARITY)[:, None]
    centre = np.average(signals, axis=0, weights=weights * (labels + 0.02))
    centred = np.column_stack([signals - centre, np.ones(len(labels))])
    design = np.hstack([centred * (1 - familiarity), centred * familiarity]).astype(np.float32)
    penalty = np.append(np.full(len(names), strength), 0)

    def misfit(odds: np.ndarray) -> float:
        return np.sum(weights * (np.logaddexp(0, odds) - labels * odds), dtype=float)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        both, odds = flat.reshape(2, -1), design @ flat.astype(np.float32)
        pull = penalty * (2 * both - both[::-1])
        return misfit(odds) + 0.5 * np.sum(pull * both), (
            weights * (expit(odds) - labels)
        ) @ design + pull.ravel()

    bounds = [*map(_bounds, names), (None, None)] * 2
    best = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"maxiter": 200})
    # The penalty keeps the weights sound but makes every probability timid, so the scale is fitted freely.
    odds = design @ best.x.astype(np.float32)
    scale = minimize_scalar(lambda by: misfit(by * odds), bounds=(1, 2)).x
    both = scale * best.x.reshape(2, -1)
    fitted = {"prior": both[:, -1] - both[:, :-1] @ centre} | dict(zip(names, both.T, strict=False))
    rounded = {name: (pair.round(2) + 0.0).tolist() for name, pair in fitted.items()}
    return rounded, best.fun / float(weights @ labels)


def _bounds(name: str) -> tuple[float | None, float | None]:
    if name.startswith(_AGAINST):
        return None, 0
    return (None, None) if name.startswith(_EITHER_WAY) else (0, None)
