"""From a course's words to its ranked terms, by any method."""

from typing import NamedTuple

import numpy as np

from lecturesearch.errors import UsageError
from lecturesearch.model import Method
from lecturesearch.terms import features, outside, paper, two_stage
from lecturesearch.terms.arrays import Floats
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.ranking import Ranking
from lecturesearch.terms.reference import Reference


class Recipe(NamedTuple):
    """A method, with the options that some methods take."""

    method: Method = Method.TWO_STAGE
    first_stage: Method = Method.TCS  # under `paper`
    reference: Reference | None = None  # to learn from, or to tune WTCS on
    training: Dataset | None = None  # the course that the reference is of, if another


def extract(dataset: Dataset, recipe: Recipe) -> Ranking:
    """Rank a course's candidates as the recipe says. Raises `UsageError` if an input is lacking."""
    if not len(dataset.candidates):
        return Ranking(dataset.candidates, np.zeros(0), 0)
    match recipe.method:
        case Method.TWO_STAGE:
            return two_stage.rank(dataset)
        case Method.PAPER:
            scores = _scores(dataset, recipe.first_stage, recipe)
            return paper.second_stage(dataset.shortlist, scores)
        case Method.KMEANS:
            from lecturesearch.terms import kmeans  # scikit-learn takes 0.7 s to import

            return kmeans.rank(dataset.shortlist)
        case method if method.is_supervised:
            from lecturesearch.terms import supervised  # also needs scikit-learn

            if recipe.reference is None:
                raise UsageError(f"{method} learns from a list of terms; name it with --reference")
            return supervised.rank(dataset, method, recipe.reference, recipe.training or dataset)
    return paper.first_stage_alone(dataset.shortlist, _scores(dataset, recipe.method, recipe))


def _scores(dataset: Dataset, method: Method, recipe: Recipe) -> Floats:
    """The method's score for each candidate on the papers' shortlist."""
    listed = dataset.shortlist
    lacks_source = method.source not in dataset.outside if method.source else not dataset.outside
    if method.needs_outside and lacks_source:
        raise UsageError(f"{method} has no outside documents: turn a source on, and run `build`")
    match method:
        case Method.TFIDF:
            return features.tfidf(listed.candidates)
        case Method.TWO_STAGE:
            return two_stage.first_stage(listed).scores
        case Method.WTCS if recipe.reference:
            weights = outside.tuned_weights(recipe.training or dataset, recipe.reference)
            if weights.keys() != outside.equal_weights(listed).keys():
                raise UsageError("the two courses must have the same outside sources")
            return outside.wtcs(listed, weights)
        case Method.WTCS:
            return outside.wtcs(listed, outside.equal_weights(listed))
    return outside.tcs_from(listed, method.source or outside.COURSE)
