"""How typical the words around a use of a term are of all the sentences that mention it."""

import numpy as np
from scipy import sparse

from lecturesearch.definitions.scoring import Signs
from lecturesearch.definitions.sentences import Sentences
from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms.arrays import Floats, Ints


def company(term: Ints, sentence: Ints, sentences: Sentences) -> Signs:
    """For each use, the root of the cosine between a sentence and the sum of its term's sentences.

    The signs are for its own sentence, the two before it and the two after it.
    """
    vectors = _tf_idf(sentences)
    shape = (term.max(initial=0) + 1, len(sentences))
    mentioning = sparse.csr_array((np.ones(len(term), np.float32), (term, sentence)), shape=shape)
    usual = _unit_rows(mentioning @ vectors).toarray()

    def likeness(step: int) -> Floats:
        words = vectors[(sentence + step).clip(0, len(sentences) - 1)].tocoo()
        products = words.data * usual[term[words.row], words.col]
        return np.sqrt(np.bincount(words.row, products, minlength=len(term)))

    return {
        "typical": likeness(0),
        "typical_before": likeness(-2) + likeness(-1),
        "typical_after": likeness(1) + likeness(2),
    }


def _tf_idf(sentences: Sentences) -> sparse.csr_array:
    """A unit vector for each sentence: the rarity of each content word that it has."""
    corpus = sentences.corpus
    is_small = corpus.is_of_class(WordClass.FUNCTION, WordClass.CONNECTIVE, WordClass.ADVERB)
    is_content = ~is_small & (corpus.letters > 1)
    cells = (sentences.of_word[is_content], corpus.lemma[is_content])
    shape = (len(sentences), len(corpus.lemmas))
    vectors = sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), shape=shape)
    vectors.data[:] = np.log1p(len(sentences) / np.bincount(vectors.indices)[vectors.indices])
    return _unit_rows(vectors)


def _unit_rows(rows: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return sparse.diags_array(1 / lengths.clip(min=1e-9)) @ rows
