"""The default method: the papers' two stages, with a first stage that weighs more evidence."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from lecturesearch.terms import svm
from lecturesearch.terms.arrays import Floats, Ints, best_first, standardise
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.ranking import Ranking, expected_terms
from lecturesearch.terms.redundancy import redundant
from lecturesearch.terms.stress import stress
from lecturesearch.terms.weights import WEIGHTS

_COST = 0.02
# The paper's features help a little; at full scale their number would drown the evidence.
_PAPER_FEATURE_SCALE = 0.5
_SURE = 5
_PINNED_MARGIN = 0.5
_HALF_TRUSTED = 200  # so many terms show the subject only half as well as very many would


class FirstStage(NamedTuple):
    """The first stage's signs and points, with a row for each candidate and a column a sign."""

    names: list[str]
    rows: Floats  # standardised signs
    points: Floats  # each sign times its weight

    @property
    def scores(self) -> Floats:
        """Each candidate's points, added up."""
        return self.points.sum(axis=1)


def first_stage(dataset: Dataset, weights: Mapping[str, float] = WEIGHTS) -> FirstStage:
    """Score each candidate by the weighted sum of its standardised signs.

    The best by the other signs show what the subject is, and nearness to it is the last sign. That
    is what tells a running example, such as pizza in economics, from a term.
    """
    names, rows = [*dataset.signs], standardise(np.column_stack([*dataset.signs.values()]))
    order = best_first(rows @ np.array([weights[name] for name in names]))
    nearness = _nearness(dataset.embeddings, order[: expected_terms(dataset.candidates)])
    names, rows = [*names, "on_subject"], np.column_stack([rows, nearness])
    return FirstStage(names, rows, rows * np.array([weights[name] for name in names]))


def rank(dataset: Dataset, weights: Mapping[str, float] = WEIGHTS) -> Ranking:
    """Rank by an SVM that learns from the first stage's Q best and from all below rank 2Q.

    Redundant and banned candidates are then moved down, and pinned ones accepted.
    """
    first = first_stage(dataset, weights)
    order, q = best_first(first.scores), expected_terms(dataset.candidates)
    pinned, banned = (
        _among(dataset, keys) for keys in (dataset.edits.pinned, dataset.edits.banned)
    )
    # All but the near misses serve as bad examples: the very worst alone would teach little.
    good, bad = _corrected(order[:q], pinned, banned), _corrected(order[2 * q :], banned, pinned)
    paper_rows = np.hstack([dataset.lexical, dataset.semantic, prosody(dataset, order)])
    rows = np.hstack([first.rows, _PAPER_FEATURE_SCALE * paper_rows])
    margins = svm.margins(rows, good, bad, cost=_COST)

    set_aside = redundant(dataset.candidates, best_first(margins)[: 2 * q])
    lowered = np.setdiff1d([*set_aside, *banned], pinned).astype(int)
    margins[lowered] = np.minimum(margins[lowered], min(0, float(np.median(margins))))
    margins[pinned] = np.maximum(margins[pinned], _PINNED_MARGIN)
    ranking = Ranking.by_margin(dataset.candidates, margins, at_least=q)
    return ranking._replace(set_aside=set_aside, edits=dataset.edits)


def _among(dataset: Dataset, keys: Collection[str]) -> Ints:
    return np.flatnonzero([key in keys for key in dataset.candidates.keys] if keys else [])


def _corrected(examples: Ints, added: Ints, removed: Ints) -> Ints:
    """The examples with the instructor's edits, each of which counts for several guesses."""
    return np.concatenate([examples[~np.isin(examples, removed)], added.repeat(_SURE)])


def prosody(dataset: Dataset, order: Ints) -> Floats:
    """The prosodic features, with the best 2Q of `order` as contenders; see `stress`."""
    q = expected_terms(dataset.candidates)
    return stress(dataset.candidates, order[: 2 * q], order[2 * q :], dataset.prosody)


def _nearness(embeddings: Floats, best: Ints) -> Floats:
    """How far each embedding lies towards the `best` ones other than itself, as a z-score."""
    centred = embeddings - embeddings.mean(axis=0)
    nearness = centred @ centred[best].sum(axis=0)
    nearness[best] -= np.square(centred[best]).sum(axis=1)
    return standardise(nearness) * len(best) / (len(best) + _HALF_TRUSTED)
