"""The 2012 paper's features for the second stage (sections 3.2 and 3.3), a row a candidate."""

import numpy as np

from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms import tcs
from lecturesearch.terms.arrays import Floats
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.phrases import branches
from lecturesearch.terms.plsa import Topics


def idf(candidates: Candidates) -> Floats:
    """IDF, log((J + 1) / df), over J segments; the 1 keeps a course of one segment rankable."""
    counts = candidates.by_segment
    return np.log((counts.shape[1] + 1) / np.diff(counts.indptr))


def tfidf(candidates: Candidates) -> Floats:
    """TF-IDF: each candidate's mentions in the whole course, times its `idf`."""
    return candidates.frequency * idf(candidates)


def lexical(candidates: Candidates) -> Floats:
    """TF, IDF, TF-IDF, left context variation (plain and over TF), and part of speech."""
    variation = np.bincount(branches(candidates.candidate, candidates.neighbours[0])[0])
    head_class = candidates.corpus.word_class[candidates.head_word]
    classes = (WordClass.NOUN, WordClass.ADJECTIVE, WordClass.GERUND)
    return np.column_stack(
        [
            np.log(candidates.frequency),
            idf(candidates),
            np.log(tfidf(candidates)),
            np.log(variation),
            variation / candidates.frequency,
            *(candidates.mean(head_class == word_class) for word_class in classes),
        ]
    )


def semantic(candidates: Candidates, topics: Topics) -> Floats:
    """Latent topic entropy, and the spread of topic probability and of topic significance."""
    probability = tcs.topic_given_term(candidates.by_segment, topics)
    significance = tcs.topic_significance(candidates.by_segment, topics)
    # Significance is a ratio with no upper bound, so it enters as logs.
    spreads = [*_spread(probability), *np.log1p(_spread(significance))]
    return np.column_stack([tcs.topic_entropy(probability), *spreads])


def _spread(by_topic: Floats) -> list[Floats]:
    mean, variance, deviation = by_topic.mean(axis=1), by_topic.var(axis=1), by_topic.std(axis=1)
    return [mean, variance, deviation, variance / mean, deviation / mean]
