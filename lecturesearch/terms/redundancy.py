"""Candidates that look like terms, and that an instructor would strike from the list."""

import re

import numpy as np

from lecturesearch.terms.aliases import meanings
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates

_FRAGMENT_SHARE = 0.8  # "dioxide"
_RUN_ON_BITS, _RUN_ON_MENTIONS = 1.0, 8  # "marginal rate", always before "of"
_CAMEL_CASE = re.compile("[a-z]{2}[A-Z]")
_LECTURES_OF_A_VARIABLE = 3  # a class such as ArrayList lives longer


def redundant(candidates: Candidates, good: Ints) -> dict[int, str]:
    """The reason to strike each redundant candidate, by number. `good` is the best, in order."""
    is_good = np.isin(np.arange(len(candidates)), good)
    inside = candidates.mean(candidates.inside_longer(is_good)) >= _FRAGMENT_SHARE
    runs_on = (candidates.branching[1] < _RUN_ON_BITS) & (candidates.frequency >= _RUN_ON_MENTIONS)
    corpus = candidates.corpus
    is_code = corpus.is_spelled(
        lambda word: _CAMEL_CASE.search(word) and not corpus.language.is_word(word)
    )
    lectures = np.diff(candidates.counts_in(corpus.lecture).indptr)
    is_variable = candidates.over_words(np.logical_or, is_code) > 0.5
    is_variable &= lectures <= min(_LECTURES_OF_A_VARIABLE, corpus.lecture.max() / 4)
    reasons = {
        **dict.fromkeys(np.flatnonzero(is_variable).tolist(), "it is a passing name in code"),
        **dict.fromkeys(np.flatnonzero(runs_on).tolist(), "it is nearly always before one word"),
        **dict.fromkeys(np.flatnonzero(inside).tolist(), "it is hardly said outside a longer term"),
    }
    meaning = dict(
        zip(np.sort(good).tolist(), meanings(candidates.select(is_good), {}), strict=True)
    )
    best: dict[int, int] = {}
    for one in good.tolist():
        if one not in reasons and (other := best.setdefault(meaning[one], one)) != one:
            reasons[one] = f"it is another name for “{candidates.keys[other]}”"
    return reasons
