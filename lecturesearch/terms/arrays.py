"""Array types, and the few operations that several features share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def standardise(columns: Floats) -> Floats:
    """Each column as z-scores, (x - mean) / deviation, clipped at 5. A constant one becomes 0."""
    scaled: Floats = (columns - columns.mean(axis=0)) / np.maximum(columns.std(axis=0), 1e-6)
    return scaled.clip(-5, 5)


def best_first(scores: Floats) -> Ints:
    """The indices from the highest score to the lowest. Ties keep their order."""
    return np.argsort(-scores, kind="stable")


def numbered(strings: list[str]) -> tuple[list[str], Ints]:
    """The distinct strings in order, and each string's place among them."""
    distinct = sorted(set(strings))
    number = {string: i for i, string in enumerate(distinct)}
    return distinct, np.fromiter(map(number.__getitem__, strings), np.int64, len(strings))
