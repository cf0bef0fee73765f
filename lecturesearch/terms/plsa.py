"""Probabilistic latent semantic analysis (Hofmann, 1999)."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lecturesearch.terms.arrays import Floats

TOPICS = 32
STEPS = 40
_BATCH = 2048  # counts whose rows fit in the processor's cache together
_TINY = 1e-12  # also keeps products clear of denormal numbers, which are slow


class Topics(NamedTuple):
    """A fitted PLSA model: P(t|T) and P(T|d), for terms t, topics T and documents d."""

    term_given_topic: Floats  # terms x topics; each column sums to one
    topic_given_document: Floats  # documents x topics; each row sums to one


def fit(counts: sparse.csr_array, *, topics: int = TOPICS, seed: int = 0) -> Topics:
    """Fit topics to a matrix of terms by documents, from a seeded random start."""
    random = np.random.default_rng(seed)
    terms, documents = counts.shape
    model = Topics(
        _normalised(random.random((terms, topics), dtype=np.float32), axis=0),
        _normalised(random.random((documents, topics), dtype=np.float32), axis=1),
    )
    counts = counts.astype(np.float32)
    for _ in range(STEPS):
        model = em_step(counts, model)
    return model


def em_step(counts: sparse.csr_array, model: Topics) -> Topics:
    """One round of expectation maximisation, over the non-zero counts only.

    The posterior P(T|t,d) = P(t|T) P(T|d) / P(t|d) is never stored: both updates are the old
    value times a product with the sparse matrix n(t,d) / P(t|d).
    """
    by_term, by_document = model
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    predicted = np.concatenate(
        [
            np.einsum(
                "ij,ij->i",
                by_term.take(rows[at : at + _BATCH], axis=0),
                by_document.take(counts.indices[at : at + _BATCH], axis=0),
            )
            for at in range(0, counts.nnz, _BATCH)
        ]
    )
    ratio = sparse.csr_array((counts.data / predicted, counts.indices, counts.indptr), counts.shape)
    return Topics(
        _normalised(by_term * (ratio @ by_document), axis=0),
        _normalised(by_document * (ratio.T @ by_term), axis=1),
    )


def _normalised(weights: Floats, axis: int) -> Floats:
    weights += _TINY
    weights /= weights.sum(axis=axis, keepdims=True)
    return weights
