"""Candidates that look like terms, and that an instructor would strike from the list."""

import re
from collections.abc import Iterator

import numpy as np

from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates

_FRAGMENT_SHARE = 0.8  # "dioxide"
_CAMEL_CASE = re.compile("[a-z]{2}[A-Z]")
_LECTURES_OF_A_VARIABLE = 3  # a class such as ArrayList lives longer


def redundant(candidates: Candidates, good: Ints) -> dict[int, str]:
    """The reason to strike each redundant candidate, by number. `good` is the best, in order."""
    is_good = np.isin(np.arange(len(candidates)), good)
    inside = candidates.mean(candidates.inside_longer(is_good)) >= _FRAGMENT_SHARE
    reasons = {
        **dict.fromkeys(_variables(candidates), "it is a passing name in code"),
        **dict.fromkeys(np.flatnonzero(inside).tolist(), "it is hardly said outside a longer term"),
    }
    for worse, better in _echoes(candidates, [one for one in good.tolist() if one not in reasons]):
        reasons[worse] = f"it adds little to “{candidates.keys[better]}”"
    return reasons


def _variables(candidates: Candidates) -> list[int]:
    corpus = candidates.corpus
    is_code = corpus.is_spelled(
        lambda word: _CAMEL_CASE.search(word) and not corpus.language.is_word(word)
    )
    lectures = np.diff(candidates.counts_in(corpus.lecture).indptr)
    is_passing = lectures <= min(_LECTURES_OF_A_VARIABLE, corpus.lecture.max() / 4)
    is_variable = is_passing & (candidates.over_words(np.logical_or, is_code) > 0.5)
    return np.flatnonzero(is_variable).tolist()


def _echoes(candidates: Candidates, good: list[int]) -> Iterator[tuple[int, int]]:
    """Each of the `good` that only echoes a better one, with that one."""
    corpus, first = candidates.corpus, candidates.first_mention
    is_noun = corpus.is_of_class(WordClass.NOUN)[candidates.head_word[first]]
    is_kind = corpus.is_among(corpus.language.grammar.kinds)[candidates.last_word[first]]
    capital = corpus.is_spelled(lambda word: word[:2].istitle())
    is_name = candidates.mean(capital[candidates.position]) > 0.5
    nouns: dict[tuple[int, ...], int] = {}
    shortened: dict[tuple[int, ...], int] = {}
    for one in good:
        stems = candidates.stems[one]
        if not is_noun[one] and stems in nouns:  # "orthogonal", after "orthogonality"
            yield one, nouns[stems]
        elif is_kind[one] and stems[2:] and stems[:-1] in nouns:  # "linear regression model"
            yield one, nouns[stems[:-1]]
        elif (stems[1:] or is_name[one]) and stems in shortened:  # "Ohm", after "Ohm's law"
            yield one, shortened[stems]
        elif is_noun[one]:
            nouns.setdefault(stems, one)
            if is_kind[one]:
                shortened.setdefault(stems[:-1], one)
