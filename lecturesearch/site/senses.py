"""Tell whether courses mean the same by a term, from the company that it keeps in each.

"Graph" comes with "vertex" and "edge" in one course, and with "slope" and "axis" in another.
"""

import math
from collections.abc import Sequence
from itertools import chain, combinations

import numpy as np
from scipy import sparse

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.languages.language import log_frequency
from lecturesearch.languages.meaning import word_vectors
from lecturesearch.terms.arrays import Floats, best_first, numbered

Company = dict[str, float]  # words, and how much each tells of a term

_COMPANIONS = 20
_FEW = 4  # segments; of a term in fewer, even a word that it meets once must tell
_SEGMENT = 100  # words
_COMMON = math.log(5e-4)  # of general use; such a word tells nothing
_EVERYDAY = math.log(4e-5)  # "product" and "rule" are commoner, and "binary" is rarer
_RARE = math.log(1e-5)
_LONGEST_SYMBOL = len("epsilon")  # the name of a letter is rare, but may stand for anything
_ALIKE = 0.37  # the cosine between two companies, for one sense
_ALIKE_IF_TECHNICAL = 0.2  # such a term seldom has two


def companies(course: TaggedCourse) -> dict[str, Company]:
    """The words that best tell of each key term, by key.

    A word that is in a share p of the term's segments scores sqrt(p) * log(p / q), where q is its
    share of segments in general use.
    """
    code, said = course.language.partition("-")[0], [text.split() for text in course.folded]
    forms, form = numbered(list(chain(*said)))
    lemmas, lemma = numbered([course.lexicon.lemmas.get(one, one) for one in forms])
    usual = np.array([log_frequency(one, code) for one in lemmas])
    is_telling = (usual < _COMMON) & np.array([len(one) > 2 or not one.isascii() for one in lemmas])
    segment = np.repeat(np.arange(len(said)), list(map(len, said)))
    cells = (is_telling[lemma[form]], (segment, lemma[form]))
    words = sparse.csr_array(cells, shape=(len(said), len(lemmas)), dtype=bool)
    words.eliminate_zeros()

    places: dict[str, list[int]] = {key: [] for key in course.terms}
    for one in course.segments:
        for key in one.weights:
            places[key].append(one.number)
    segments = np.split(words.indices, words.indptr[1:-1])

    def company(key: str) -> Company:
        met = np.concatenate([np.zeros(0, int), *(segments[number] for number in places[key])])
        word, count = np.unique(met, return_counts=True)
        share = count / len(places[key])
        score = np.sqrt(share) * (np.log(share / _SEGMENT) - usual[word])
        score *= (count > 1) | (len(places[key]) < _FEW)
        own = key.split()
        best = (at for at in best_first(score)[: _COMPANIONS + len(own)] if score[at] > 0)
        found = [(lemmas[word[at]], round(float(score[at]), 2)) for at in best]
        return dict([one for one in found if one[0] not in own][:_COMPANIONS])

    return {key: company(key) for key in course.terms}


def senses(key: str, kept: Sequence[Company], language: str) -> list[list[int]]:
    """The places in `kept`, a term's company in each course, in a group for each sense.

    The two groups that are most alike are joined, for as long as they are alike enough. Their least
    alike pair counts for half, so that a course that uses both senses does not join them.
    """
    groups = [[at] for at in range(len(kept))]
    if len(groups) < 2:
        return groups
    needed = _ALIKE_IF_TECHNICAL if _is_technical(key, language.partition("-")[0]) else _ALIKE
    likeness = _likeness(kept).tolist()

    def between(one: list[int], other: list[int]) -> float:
        pairs = [likeness[a][b] for a in one for b in other]
        return (sum(pairs) / len(pairs) + min(pairs)) / 2

    while len(groups) > 1:
        alike, one, other = max((between(a, b), a, b) for a, b in combinations(groups, 2))
        if alike < needed:
            break
        groups = [*(group for group in groups if group not in (one, other)), sorted(one + other)]
    return sorted(groups)


def _is_technical(key: str, code: str) -> bool:
    """Whether a term is a phrase with an uncommon word in it, or a long and rare word."""
    rarest = min(log_frequency(word, code) for word in key.split())
    return rarest < _EVERYDAY if " " in key else rarest < _RARE and len(key) > _LONGEST_SYMBOL


def _likeness(kept: Sequence[Company]) -> Floats:
    """The cosines between the companies' vectors, each the weighted sum of its words'."""
    if not (words := sorted(set(chain(*kept)))):
        return np.zeros((len(kept), len(kept)))
    weights = np.array([[company.get(word, 0) for word in words] for company in kept])
    vectors = weights @ word_vectors(words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return vectors @ vectors.T
