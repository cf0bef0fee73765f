"""Weigh signs, and order what they score."""

from collections.abc import Mapping

import numpy as np

from lecturesearch.terms.arrays import Flags, Floats, Ints

Signs = dict[str, Floats | Ints | Flags]


def log_odds(signs: Signs, weights: Mapping[str, float]) -> Floats:
    """A logistic model's log odds: the weight named "bias", plus each sign times its weight."""
    return weights["bias"] + np.sum([weights[name] * sign for name, sign in signs.items()], axis=0)


def log_chance(odds: Floats) -> Floats:
    """The log of the chance that these log odds stand for."""
    return -np.logaddexp(0, -odds)


def places(group: Ints, score: Floats) -> Ints:
    """Each entry's place in its group, from 0 for the highest score. Ties keep their order."""
    order = np.lexsort((-score, group))
    place = np.empty_like(order)
    place[order] = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    return place
