"""Which segments are near a word in meaning, whether or not they have the word."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lecturesearch.languages.meaning import word_vectors
from lecturesearch.tagging.names import Names
from lecturesearch.terms.arrays import Floats, numbered
from lecturesearch.terms.corpus import Corpus

_FEWEST_SEGMENTS = 20  # fewer tell too little of what is usual in the course
_NEAR = 0.5  # standard deviations of the cosine
_MOST = 70  # segments for a word, on average; in a long course, only the nearer ones count
_AT_ONCE = 512  # words


def nearness(names: Names, corpus: Corpus) -> sparse.coo_array:
    """A matrix of names by segments. The vectors know only English, so no other word is near."""
    known = {*corpus.lemmas, *names.common} if corpus.is_english else set()
    keys = names.keys
    rows = [
        at for at, key in enumerate(keys) if key in known and key.isascii() and key[1:].isalpha()
    ]
    near = _of_words([keys[at] for at in rows], corpus).tocoo()
    places = (np.array(rows, dtype=int)[near.row], near.col)
    return sparse.coo_array((near.data, places), (len(keys), len(corpus.segments)))


def _of_words(words: Sequence[str], corpus: Corpus) -> sparse.csr_array:
    """A matrix of words by segments: how far their cosine is above `_NEAR`, where it is.

    A segment's vector is the sum of its words' vectors, each times its rarity and the square root
    of its count, less the course's mean. So it points to what sets the segment apart.
    """
    shape = (len(words), len(corpus.segments))
    if shape[1] < _FEWEST_SEGMENTS or not words:
        return sparse.csr_array(shape)
    distinct, row = numbered([*words, *corpus.lemmas])
    vectors = word_vectors(distinct)
    asked = vectors[row[: len(words)]]
    segments = _segment_vectors(corpus, vectors[row[len(words) :]])
    sample = asked[:: len(asked) // _AT_ONCE + 1] @ segments.T
    deviation = max(sample.std(), 1e-6)
    least = max(_NEAR * deviation, np.quantile(sample[::8], max(0, 1 - _MOST / shape[1])))
    found, excess = [], []
    for start in range(0, len(asked), _AT_ONCE):
        cosines = (asked[start : start + _AT_ONCE] @ segments.T).ravel()
        near = np.flatnonzero(cosines > least)
        found.append(near + start * shape[1])
        excess.append(cosines[near] / deviation - _NEAR)
    return sparse.csr_array(
        (np.concatenate(excess), np.divmod(np.concatenate(found), shape[1])), shape
    )


def _segment_vectors(corpus: Corpus, of_lemmas: Floats) -> Floats:
    counts = ~corpus.is_among(corpus.language.grammar.stop_words)
    cells = (corpus.lemma[counts], corpus.segment[counts])
    said = sparse.csr_array((np.ones(counts.sum()), cells), (len(of_lemmas), len(corpus.segments)))
    rarity = np.log1p(len(corpus.segments) / np.maximum(np.diff(said.indptr), 1))
    vectors = _unit(said.sqrt().T @ (of_lemmas * rarity[:, None]))
    has_words = vectors.any(axis=1, keepdims=True)  # a notice has none
    return (_unit(vectors - vectors.mean(axis=0)) * has_words).astype(np.float32)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
