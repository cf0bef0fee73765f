"""The papers' ways from a score for each candidate to the key terms."""

import numpy as np

from lecturesearch.terms import svm
from lecturesearch.terms.arrays import Floats, best_first
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.ranking import Ranking, expected_terms
from lecturesearch.terms.stress import stress

_COST = 0.02


def first_stage_alone(dataset: Dataset, scores: Floats) -> Ranking:
    """Accept the Q best by `scores`, which become log(1 + score) over its maximum."""
    scaled, candidates = np.log1p(scores), dataset.candidates
    return Ranking(candidates, scaled / (scaled.max() or 1), expected_terms(candidates))


def second_stage(dataset: Dataset, scores: Floats) -> Ranking:
    """Rank by an SVM that learns from the Q best and the Q worst by `scores`."""
    order, q = best_first(scores), expected_terms(dataset.candidates)
    prosody = stress(dataset.candidates, order[: 2 * q], order[2 * q :][-q:], dataset.prosody)
    rows = np.hstack([dataset.lexical, dataset.semantic, prosody])
    margins = svm.margins(rows, order[:q], order[q:][-q:], cost=_COST)
    return Ranking.by_margin(dataset.candidates, margins, at_least=q)
