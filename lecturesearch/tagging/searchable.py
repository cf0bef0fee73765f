"""What a query can ask for: every word but the commonest, and every phrase that is a unit."""

from collections.abc import Collection

import numpy as np

from lecturesearch.terms.arrays import Flags
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.phrases import NGrams
from lecturesearch.text import english

_SPELLED_OUT = 3  # letters, as in "D N A"


def searchable(candidates: Candidates) -> Candidates:
    corpus = candidates.corpus
    is_word = ~corpus.is_among(english.STOP_WORDS)
    letters_before = np.cumsum(np.append(0, corpus.is_spelled(_is_capital_letter)))

    def is_searchable(grams: NGrams) -> Flags:
        starts = np.zeros(len(corpus), dtype=bool)
        starts[candidates.position[candidates.length[candidates.candidate] == grams.length]] = True
        if grams.length == 1:
            return starts | is_word
        letters = letters_before[grams.position + grams.length] - letters_before[grams.position]
        return starts[grams.position] | ((letters == grams.length) & (letters >= _SPELLED_OUT))

    return Candidates.where(corpus, is_searchable)


def known(corpus: Corpus, keys: Collection[str]) -> Candidates:
    """The mentions of terms that were found in other text."""
    may_start = corpus.is_among({key.partition(" ")[0] for key in keys})
    runs = Candidates.where(corpus, lambda grams: may_start[grams.position])
    return runs.select(np.array([key in keys for key in runs.keys], dtype=bool))


def _is_capital_letter(word: str) -> bool:
    return len(word) == 1 and word.isupper()
