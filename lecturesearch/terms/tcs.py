"""Topic coherence and term significance (Chen, Huang, Lee and Lee, ICASSP 2012, eq. 1-7 and 9).

`counts` is n(t, d), a matrix of terms by documents, and a document is a segment.
"""

import numpy as np
from scipy import sparse

from lecturesearch.terms.arrays import Floats
from lecturesearch.terms.plsa import Topics

RELEVANT_DOCUMENTS = 10  # M


def relevant_documents(counts: sparse.csr_array, most: int) -> sparse.csr_array:
    """R(t), eq. 1: the counts in each term's `most` likeliest documents; earlier ones win ties."""
    cells = counts.tocoo()
    order = np.lexsort((cells.col, -cells.data, cells.row))
    kept = order[np.arange(len(order)) - counts.indptr[cells.row] < most]
    return sparse.csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), counts.shape)


def coherence(relevant: sparse.csr_array, topics: Topics) -> Floats:
    """h(t), eq. 2-3: the mean cosine between pairs of relevant documents; 0 without a pair.

    The cosines of all ordered pairs of n unit vectors add up to |their sum|^2 - n.
    """
    mixes = topics.topic_given_document
    directions = mixes / np.linalg.norm(mixes, axis=1, keepdims=True)
    size = np.diff(relevant.indptr)
    pair_total = np.square(relevant.sign() @ directions).sum(axis=1) - size
    return np.where(size > 1, pair_total.clip(0) / np.maximum(size * (size - 1), 1), 0)


def topic_given_term(counts: sparse.csr_array, topics: Topics) -> Floats:
    """P(T|t), eq. 5, with P(t) taken from the course so that each row sums to one."""
    topic_size = counts.sum(axis=0) @ topics.topic_given_document
    joint: Floats = topics.term_given_topic * topic_size
    return joint / joint.sum(axis=1, keepdims=True)


def topic_entropy(topic_given_term: Floats) -> Floats:
    """E(t), eq. 4, in nats."""
    return -np.sum(topic_given_term * np.log(topic_given_term.clip(1e-30)), axis=1)


def topic_significance(counts: sparse.csr_array, topics: Topics) -> Floats:
    """S_t(T), eq. 9: a term's count within each topic over its count outside it."""
    within = counts @ topics.topic_given_document
    return within / np.maximum(counts.sum(axis=1)[:, None] - within, 1e-3)


def tcs(
    counts: sparse.csr_array,
    topics: Topics,
    *,
    most: int = RELEVANT_DOCUMENTS,
    least_entropy: float = 0.1,
) -> Floats:
    """TCS(t) = h(t) s(t), eq. 6-7, with beta = 1.

    EM drives a rare term's entropy to zero, and eq. 6 divides by it, so it needs a floor.
    """
    relevant = relevant_documents(counts, most)
    entropy = topic_entropy(topic_given_term(counts, topics))
    return coherence(relevant, topics) * relevant.sum(axis=1) / entropy.clip(least_entropy)
