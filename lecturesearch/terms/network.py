"""A small neural network that scores candidates by their signs, and says what each sign gave."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from lecturesearch.terms.arrays import Floats

Weights = Mapping[str, Sequence[int]]
"""For each sign and for `BIAS`: its direct weight, then its weight in each hidden unit."""

BIAS = "bias"
UNIT = 100  # weights are written in hundredths


class Network(NamedTuple):
    """One hidden layer: score(x) = x . direct + max(0, x . hidden + bias) . polarity."""

    direct: Floats  # for each sign
    hidden: Floats  # signs x units
    bias: Floats  # for each unit
    polarity: Floats  # likewise

    @classmethod
    def of(cls, weights: Weights, signs: Sequence[str]) -> Self:
        """The network over these signs, from a table like the one in `weights.py`."""
        table = np.array([weights[name] for name in (*signs, BIAS)]) / UNIT
        return cls(table[:-1, 0], table[:-1, 1:], table[-1, 1:], polarity_of(table.shape[1] - 1))

    def scores(self, rows: Floats) -> Floats:
        """The score of each row of standardised signs: its log odds, but for a constant."""
        return rows @ self.direct + (rows @ self.hidden + self.bias).clip(0) @ self.polarity

    def points(self, row: Floats) -> Floats:
        """What each sign adds to the row's score, over that of a row of average signs.

        Each unit's change is shared among the signs as they moved it, so the points add up exactly.
        """
        moved = row @ self.hidden
        change = (moved + self.bias).clip(0) - self.bias.clip(0)
        slope = np.divide(change, moved, out=np.zeros_like(moved), where=moved != 0)
        return row * (self.direct + self.hidden @ (slope * self.polarity))


def polarity_of(units: int) -> Floats:
    """1 for the first half of the hidden units, which count for a candidate; -1 for the rest."""
    return np.repeat([1.0, -1.0], units // 2)
