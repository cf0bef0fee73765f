"""What a query can ask for: every word but the commonest, and every phrase that is a unit."""

import numpy as np

from lecturesearch.languages.english import SPOKEN_SIGNS
from lecturesearch.terms.arrays import Flags
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.phrases import NGrams


def vocabulary(candidates: Candidates) -> Candidates:
    """Every mention of what a query can ask for, which is more than the candidates.

    It adds the words that are not stop words, hyphenated pairs, and names that are spelled out.
    """
    corpus = candidates.corpus
    lengths = candidates.length[candidates.candidate]
    is_stop_word = corpus.is_among(corpus.language.grammar.stop_words)
    is_letter = corpus.is_spelled(lambda word: len(word) == 1 and word.isupper())

    def is_searchable(grams: NGrams) -> Flags:
        def rest_all(flags: Flags) -> Flags:
            return np.all([flags[grams.position + i] for i in range(1, grams.length)], axis=0)

        keep = np.isin(grams.position, candidates.position[lengths == grams.length])
        if grams.length == 1:
            return keep | ~is_stop_word[grams.position]
        if grams.length == 2:
            is_filler = is_stop_word[grams.position] & rest_all(is_stop_word)  # "est-ce"
            keep |= rest_all(corpus.hyphenated) & ~is_filler  # even if said once
        else:
            keep |= is_letter[grams.position] & rest_all(is_letter)  # "D N A"
        for sign in map(str.split, SPOKEN_SIGNS):
            if len(sign) == grams.length - 1:
                keep |= is_letter[grams.position] & rest_all(corpus.is_among(sign))  # "A star"
        return keep

    return Candidates.where(corpus, is_searchable)
