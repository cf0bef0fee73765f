"""A linear support vector machine.

It solves the problem of scikit-learn's `LinearSVC`, whose import alone takes longer than ranking
a course. The tests hold the two equal.
"""

import numpy as np

from lecturesearch.terms.arrays import Floats, Ints

_MAX_STEPS = 100


def margins(features: Floats, good: Ints, bad: Ints, *, cost: float) -> Floats:
    """Train on the rows numbered in `good` and `bad`; then a row with a positive margin is good.

    Minimises |w|^2 / 2 + cost * sum(max(0, 1 - y w.x)^2) by Newton's method.
    """
    rows = np.column_stack([features, np.ones(len(features))])
    signed = np.vstack([rows[good], -rows[bad]])

    def loss(weights: Floats) -> float:
        return float(weights @ weights / 2 + cost * np.square((1 - signed @ weights).clip(0)).sum())

    weights: Floats = np.zeros(signed.shape[1])
    for _ in range(_MAX_STEPS):
        support = signed[signed @ weights < 1]
        curvature = np.eye(len(weights)) + 2 * cost * support.T @ support
        step = np.linalg.solve(curvature, 2 * cost * support.sum(axis=0)) - weights
        if np.abs(step).max() < 1e-9:
            break
        while loss(weights + step) > loss(weights):
            step /= 2
        weights = weights + step
    return rows @ weights
