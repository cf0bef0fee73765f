"""K-means exemplars (Chen, Huang, Kong and Lee, SLT 2010)."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.ranking import Ranking, expected_terms
from lecturesearch.terms.tcs import topic_significance


def rank(dataset: Dataset) -> Ranking:
    """Cluster by latent topic significance; the key terms are those nearest the Q centres.

    The method has no scores, so exemplars are put in order of how often they are said, and the
    other candidates follow likewise.
    """
    candidates = dataset.candidates
    vectors = np.log1p(topic_significance(candidates.by_segment, dataset.topics))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # equal vectors
        model = KMeans(expected_terms(candidates), random_state=dataset.seed).fit(vectors)
    distances = np.where(
        model.labels_[:, None] == np.unique(model.labels_),
        model.transform(vectors)[:, np.unique(model.labels_)],
        np.inf,
    )
    is_exemplar = np.isin(np.arange(len(candidates)), distances.argmin(axis=0))
    use = np.log1p(candidates.frequency) / np.log1p(candidates.frequency.max())
    return Ranking(candidates, (is_exemplar + use) / 2, int(is_exemplar.sum()))
