"""Tell whether courses mean the same by a term, from the company that it keeps in each.

"Graph" comes with "vertex" and "edge" in one course, and with "slope" and "axis" in another.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, combinations

import numpy as np
from scipy import sparse

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.languages.meaning import word_vectors
from lecturesearch.site.usage import is_everyday, log_usage
from lecturesearch.terms.arrays import Floats, best_first, numbered

Company = dict[str, float]  # words, and how much each tells of a term

_COMPANIONS = 20
_FEW = 4  # segments; of a term in fewer, even a word that it meets once must tell
_SEGMENT = 100  # words
_COMMON = math.log(5e-4)  # of general use; such a word tells nothing
_RARE = math.log(1e-5)
_LONGEST_ABBREVIATION = 4
_LETTERS = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi
    rho sigma tau upsilon phi chi psi omega""".split()
# The cosine between two companies that shows one sense. The more a name says, the less it needs.
_PLAIN_WORD, _PLAIN_PHRASE, _RARE_WORD, _TECHNICAL_PHRASE = 0.37, 0.32, 0.2, 0.05
_KINDRED = 0.65  # the cosine between two courses beyond which they share a field


def companies(course: TaggedCourse) -> dict[str, Company]:
    """The words that best tell of each key term, by key.

    A word that is in a share p of the term's segments scores sqrt(p) * log(p / q), where q is its
    share of segments in general use.
    """
    said = [text.split() for text in course.folded]
    forms, form = numbered(list(chain(*said)))
    lemmas, lemma = numbered([course.lexicon.lemmas.get(one, one) for one in forms])
    usual = np.array([log_usage(one, course.language) for one in lemmas])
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


def kinship(courses: Sequence[Iterable[Company]]) -> Floats:
    """For each two courses, how far their terms' companies as a whole show them to share a field.

    Such courses seldom mean two things by a term, even if their examples differ.
    """
    wholes: list[Company] = [defaultdict(float) for _ in courses]
    for whole, course in zip(wholes, courses, strict=True):
        for word, score in chain.from_iterable(company.items() for company in course):
            whole[word] += score
    return (_likeness(wholes) - _KINDRED).clip(0)


def senses(
    key: str, kept: Sequence[Company], language: str, kin: Floats | float = 0
) -> list[list[int]]:
    """The places in `kept`, a term's company in each course, in a group for each sense.

    The two groups that are most alike are joined, for as long as they are alike enough. Their least
    alike pair counts for half, so that a course that uses both senses does not join them.
    `kin` is the `kinship` of those courses, which adds to their likeness.
    """
    groups = [[at] for at in range(len(kept))]
    if len(groups) < 2:
        return groups
    needed = _likeness_needed(key, language)
    likeness = (_likeness(kept) + kin).tolist()

    def between(one: list[int], other: list[int]) -> float:
        pairs = [likeness[a][b] for a in one for b in other]
        return (sum(pairs) / len(pairs) + min(pairs)) / 2

    while len(groups) > 1:
        alike, one, other = max((between(a, b), a, b) for a, b in combinations(groups, 2))
        if alike < needed:
            break
        groups = [*(group for group in groups if group not in (one, other)), sorted(one + other)]
    return sorted(groups)


def _likeness_needed(key: str, language: str) -> float:
    if " " in key:
        is_plain = all(is_everyday(word, language) for word in key.split())
        return _PLAIN_PHRASE if is_plain else _TECHNICAL_PHRASE
    # An abbreviation or the name of a letter is rare, but may stand for anything.
    is_symbol = len(key) <= _LONGEST_ABBREVIATION or key in _LETTERS
    return _RARE_WORD if log_usage(key, language) < _RARE and not is_symbol else _PLAIN_WORD


def _likeness(kept: Sequence[Company]) -> Floats:
    """The cosines between the companies' vectors, each the weighted sum of its words'."""
    if not (words := sorted(set(chain(*kept)))):
        return np.zeros((len(kept), len(kept)))
    weights = np.array([[company.get(word, 0) for word in words] for company in kept])
    vectors = weights @ word_vectors(words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return vectors @ vectors.T
