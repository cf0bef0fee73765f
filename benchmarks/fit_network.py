"""Fit the first stage's network to courses whose true terms are known."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from lecturesearch.terms import two_stage
from lecturesearch.terms.arrays import standardise
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.network import BIAS, UNIT, polarity_of

UNITS = 12
STEPS = 80
# How hard the direct weights, the two kinds' differences and the hidden weights are pulled to 0.
PENALTIES = [200, 50, *[400] * UNITS]
BASE_ODDS = -3  # the log odds that a candidate is a term
INDEX, GLOSSARY = 1, -1
LEANING = -0.12  # the kind of list that the result is for, between those two


class Example(NamedTuple):
    dataset: Dataset
    is_gold: np.ndarray
    kind: int  # of its list


def fit(examples):
    """The weights. The last sign depends on the others' weights, so those are fitted first."""
    signs = [example.dataset.signs for example in examples]
    rows = [standardise(np.column_stack([*one.values()])) for one in signs]
    draft = train(examples, signs[0], rows) | {"on_subject": [0] * (UNITS + 1)}
    stages = [two_stage.first_stage(example.dataset, draft) for example in examples]
    return train(examples, stages[0].names, [stage.rows for stage in stages])


def train(examples, names, rows):
    """Logistic regression through the network, by L-BFGS from a seeded start.

    Glossaries take broad words that indexes leave out. So that the network need not guess from a
    course's signs which kind of list it has, a linear term of its own takes up that difference,
    and each example has its own base rate.
    """
    owner = np.repeat(np.arange(len(examples)), [len(one) for one in rows])
    x = np.column_stack([np.vstack(rows), np.ones(len(owner))]).astype(np.float32)
    y = np.concatenate([example.is_gold for example in examples])
    kind = np.array([example.kind for example in examples], np.float32)[owner]
    polarity = polarity_of(UNITS).astype(np.float32)
    penalty = np.outer([1] * len(names) + [0.01], PENALTIES)

    def loss(flat):
        base, table = flat[: len(examples)], flat[len(examples) :].reshape(penalty.shape)
        sums = x @ table.astype(np.float32)
        slopes = np.column_stack([np.ones_like(kind), kind, (sums[:, 2:] > 0) * polarity])
        odds = np.einsum("ij,ij->i", sums, slopes) + base.astype(np.float32)[owner] + BASE_ODDS
        error = expit(odds) - y
        value = (np.logaddexp(0, odds) - y * odds).sum(dtype=float)
        value += (np.sum(penalty * table**2) + base @ base) / 2
        gradient = x.T @ (slopes * error[:, None]) + penalty * table
        return value, np.concatenate([np.bincount(owner, error) + base, gradient.ravel()])

    start = np.random.default_rng(0).normal(0, 0.05, len(examples) + penalty.size)
    flat = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
    table = flat[len(examples) :].reshape(penalty.shape)
    table = np.column_stack([table[:, 0] + LEANING * table[:, 1], table[:, 2:]])
    return dict(zip([*names, BIAS], (UNIT * table).round().astype(int).tolist(), strict=True))
