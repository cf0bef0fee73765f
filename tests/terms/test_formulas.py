"""The papers' formulas, against examples small enough to work out on paper."""

from math import log, log2, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from lecturesearch.terms import plsa, svm, tcs
from tests.support.helpers import candidates_of

SEEDS = st.integers(0, 1000)


def test_one_em_step():
    # The posterior of topic 1 is 3/4 for term 1 and 1/4 for term 2, in either document. So topic 1
    # takes 9/4 of term 1 and 3/4 of term 2; and 7/4 of document 1's three words, 5/4 of 2's.
    counts = csr_array([[2.0, 1.0], [1.0, 2.0]])
    start = plsa.Topics(np.array([[0.75, 0.25], [0.25, 0.75]]), np.full((2, 2), 0.5))
    by_term, by_document = plsa.em_step(counts, start)
    assert_allclose(by_term, [[0.75, 0.25], [0.25, 0.75]])
    assert_allclose(by_document, [[7 / 12, 5 / 12], [5 / 12, 7 / 12]])


@given(SEEDS)
def test_an_em_step_equals_the_textbook_form(seed):
    random = np.random.default_rng(seed)
    counts = random.poisson(1, (6, 5)) + np.eye(6, 5)
    start = plsa.Topics(random.dirichlet(np.ones(6), 3).T, random.dirichlet(np.ones(3), 5))
    joint = start.term_given_topic[:, None, :] * start.topic_given_document[None, :, :]
    expected = counts[:, :, None] * joint / joint.sum(axis=2, keepdims=True)
    by_term, by_document = plsa.em_step(csr_array(counts), start)
    assert_allclose(by_term, expected.sum(axis=1) / expected.sum(axis=(0, 1)), atol=1e-9)
    assert_allclose(by_document, expected.sum(axis=0) / counts.sum(axis=0)[:, None], atol=1e-9)


def test_plsa_finds_two_separate_subjects():
    counts = csr_array([[3.0, 6, 0, 0], [1, 2, 0, 0], [0, 0, 2, 4], [0, 0, 2, 4]])
    topics = sorted(plsa.fit(counts, topics=2).term_given_topic.T.round(3).tolist())
    assert topics == [[0, 0, 0.5, 0.5], [0.75, 0.25, 0, 0]]


# Three terms in three documents of 4 words each: one on each topic, and one on both.
COUNTS = csr_array([[3.0, 1, 0], [1, 2, 1], [0, 1, 3]])
TOPICS = plsa.Topics(
    term_given_topic=np.array([[0.6, 0.2], [0.3, 0.3], [0.1, 0.5]]),
    topic_given_document=np.array([[1, 0], [0.5, 0.5], [0, 1]]),
)
ENTROPIES = [
    -(3 / 4 * log(3 / 4) + 1 / 4 * log(1 / 4)),
    log(2),
    -(1 / 6 * log(1 / 6) + 5 / 6 * log(5 / 6)),
]


def test_relevant_documents_are_the_likeliest():
    assert tcs.relevant_documents(COUNTS, 2).toarray().tolist() == [[3, 1, 0], [1, 2, 0], [0, 1, 3]]


def test_coherence_is_the_mean_cosine_of_pairs():
    # The middle document is at 45 degrees to the others, which are at right angles.
    assert_allclose(tcs.coherence(COUNTS, TOPICS), [1 / sqrt(2), sqrt(2) / 3, 1 / sqrt(2)])
    assert_allclose(tcs.coherence(tcs.relevant_documents(COUNTS, 1), TOPICS), 0)


def test_topic_entropy():
    assert_allclose(tcs.topic_entropy(tcs.topic_given_term(COUNTS, TOPICS)), ENTROPIES)


def test_topic_given_term_weighs_topics_by_size():
    counts = csr_array([[9.0, 0, 1], [0, 2, 0], [0, 0, 0]])  # the topics have 10 and 2 words
    assert_allclose(tcs.topic_given_term(counts, TOPICS)[1], [10 / 12, 2 / 12])


def test_topic_significance():
    assert_allclose(tcs.topic_significance(COUNTS, TOPICS), [[7, 1 / 7], [1, 1], [1 / 7, 7]])


def test_tcs_is_coherence_times_count_over_entropy():
    expected = [
        count / sqrt(2) / entropy for count, entropy in zip([4, 3, 4], ENTROPIES, strict=True)
    ]
    assert_allclose(tcs.tcs(COUNTS, TOPICS, most=2), expected)


@pytest.mark.parametrize(
    ("key", "left", "right"),
    [
        ("hidden", 1.5, 0),  # after "the" twice, "a" and "one"; always before "Markov"
        ("hidden markov", 1.5, 2 - 0.75 * log2(3)),  # before "model" three times and "chain" once
        ("hidden markov model", log2(3) - 2 / 3, log2(3)),  # each full stop counts by itself
    ],
)
def test_branching_entropy(key, left, right):
    candidates = candidates_of(
        "Take the hidden Markov model. Fit the hidden Markov model. "
        "Now a hidden Markov model is one hidden Markov chain."
    )
    at = candidates.keys.index(key)
    assert [side[at] for side in candidates.branching] == pytest.approx([left, right])


@given(SEEDS, st.sampled_from([0.02, 1.0]))
def test_the_svm_agrees_with_scikit_learn(seed, cost):
    rows = np.random.default_rng(seed).normal(size=(80, 5))
    rows[:20] += 1
    reference = LinearSVC(C=cost, tol=1e-10).fit(rows[:60], np.arange(60) < 20)
    margins = svm.margins(rows, np.arange(20), np.arange(20, 60), cost=cost)
    assert_allclose(margins, reference.decision_function(rows), atol=1e-5)
