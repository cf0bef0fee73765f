"""The default method: the papers' two stages, with a first stage that weighs more evidence."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from lecturesearch.terms import svm
from lecturesearch.terms.arrays import Floats, Ints, best_first, standardise
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.network import Network, Weights
from lecturesearch.terms.ranking import Ranking, expected_terms
from lecturesearch.terms.redundancy import redundant
from lecturesearch.terms.stress import stress
from lecturesearch.terms.weights import WEIGHTS

_COST = 0.02
# At full scale, the number of these columns would drown the first stage's score.
_SIGN_SCALE, _PAPER_FEATURE_SCALE = 0.15, 0.25
_SURE = 5
_PINNED_MARGIN = 0.5
_HALF_TRUSTED = 200  # so many terms show the subject only half as well as very many would


class FirstStage(NamedTuple):
    """The first stage's signs and scores, with a row for each candidate and a column a sign."""

    names: list[str]
    rows: Floats  # standardised signs
    network: Network

    @property
    def scores(self) -> Floats:
        """Each candidate's score."""
        return self.network.scores(self.rows)


def first_stage(dataset: Dataset, weights: Weights = WEIGHTS) -> FirstStage:
    """Score each candidate by its standardised signs.

    The best by the other signs show what the subject is, and nearness to it is the last sign. That
    is what tells a running example, such as pizza in economics, from a term.
    """
    names, rows = [*dataset.signs], standardise(np.column_stack([*dataset.signs.values()]))
    order = best_first(Network.of(weights, names).scores(rows))
    nearness = _nearness(dataset.candidates.vectors, order[: expected_terms(dataset.candidates)])
    names, rows = [*names, "on_subject"], np.column_stack([rows, nearness])
    return FirstStage(names, rows, Network.of(weights, names))


def rank(dataset: Dataset, weights: Weights = WEIGHTS) -> Ranking:
    """Rank by both stages, and then as an instructor would correct the list."""
    return corrected(dataset, second_stage(dataset, first_stage(dataset, weights)))


def second_stage(dataset: Dataset, first: FirstStage) -> Floats:
    """The margins of an SVM that learns from the first stage's Q best and all below rank 2Q."""
    scores, (pinned, banned) = first.scores, _edited(dataset)
    order, q = best_first(scores), expected_terms(dataset.candidates)
    # All but the near misses serve as bad examples: the very worst alone would teach little.
    good, bad = _examples(order[:q], pinned, banned), _examples(order[2 * q :], banned, pinned)
    paper_rows = np.hstack([dataset.lexical, dataset.semantic, prosody(dataset, order)])
    columns = [standardise(scores), _SIGN_SCALE * first.rows, _PAPER_FEATURE_SCALE * paper_rows]
    return svm.margins(np.column_stack(columns), good, bad, cost=_COST)


def corrected(dataset: Dataset, margins: Floats) -> Ranking:
    """The ranking by margin, with pinned and defined terms accepted.

    Redundant and banned ones are moved down, and so are all but the usual name of each thing.
    """
    candidates, (pinned, banned) = dataset.candidates, _edited(dataset)
    q, floor = expected_terms(candidates), min(0, float(np.median(margins)))
    margins, frequency = margins.copy(), candidates.frequency

    def lower(numbers: Collection[int]) -> None:
        lowered = np.setdiff1d([*numbers], pinned).astype(int)
        margins[lowered] = np.minimum(margins[lowered], floor)

    set_aside = redundant(candidates, best_first(margins)[: 2 * q])
    lower([*set_aside, *banned])
    margins[pinned] = np.maximum(margins[pinned], _PINNED_MARGIN)
    defined = np.setdiff1d(_among(dataset, dataset.edits.definitions), banned).tolist()
    for group in dataset.namesakes:
        given = [one for one in group if one in defined]
        standing = [one for one in group if one in pinned or one not in set_aside]
        names = [one for one in standing if one not in banned] or given
        if names:
            usual = max(names, key=lambda one: (one in pinned, margins[one] > 0, frequency[one]))
            margins[usual] = margins[names].max(initial=_PINNED_MARGIN if given else -np.inf)
            set_aside.pop(usual, None)
            reason = f"it is another name for “{candidates.keys[usual]}”"
            set_aside |= {one: reason for one in names if one != usual}
    lower(set_aside)
    ranking = Ranking.by_margin(candidates, margins, at_least=q)
    return ranking._replace(set_aside=set_aside, edits=dataset.edits, namesakes=dataset.namesakes)


def _edited(dataset: Dataset) -> tuple[Ints, Ints]:
    """The pinned candidates, and the banned."""
    return _among(dataset, dataset.edits.pinned), _among(dataset, dataset.edits.banned)


def _among(dataset: Dataset, keys: Collection[str]) -> Ints:
    return np.flatnonzero([key in keys for key in dataset.candidates.keys] if keys else [])


def _examples(examples: Ints, added: Ints, removed: Ints) -> Ints:
    """The examples with the instructor's edits, each of which counts for several guesses."""
    return np.concatenate([examples[~np.isin(examples, removed)], added.repeat(_SURE)])


def prosody(dataset: Dataset, order: Ints) -> Floats:
    """The prosodic features, with the best 2Q of `order` as contenders; see `stress`."""
    q = expected_terms(dataset.candidates)
    return stress(dataset.candidates, order[: 2 * q], order[2 * q :], dataset.prosody)


def _nearness(vectors: Floats, best: Ints) -> Floats:
    """How far each vector lies towards the `best` ones other than itself, as a z-score."""
    centred = vectors - vectors.mean(axis=0)
    nearness = centred @ centred[best].sum(axis=0)
    nearness[best] -= np.square(centred[best]).sum(axis=1)
    return standardise(nearness) * len(best) / (len(best) + _HALF_TRUSTED)
