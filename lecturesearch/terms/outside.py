"""TCS in documents from outside the course, and the weighted sum WTCS (2012, sections 2.2-2.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from lecturesearch.languages.language import Language
from lecturesearch.model import Segment
from lecturesearch.terms import features, plsa
from lecturesearch.terms.arrays import Floats, best_first
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.reference import Reference
from lecturesearch.terms.spelling import usual_spellings
from lecturesearch.terms.tcs import tcs
from lecturesearch.text.tokens import WORD

COURSE = "course"
MOST_QUERIES = 1000
_TENTHS = 10  # the steps of the weights; and one segment in so many tunes them


def queries(dataset: Dataset) -> list[str]:
    """The terms to look up outside: the papers' candidates, the highest TF-IDF first."""
    if not len(dataset.candidates):
        return []
    listed = dataset.shortlist.candidates
    spellings = usual_spellings(listed)
    return [spellings[i] for i in best_first(features.tfidf(listed))[:MOST_QUERIES].tolist()]


def tcs_in(documents: Sequence[str], language: Language, *, seed: int = 0) -> dict[str, float]:
    """The TCS of each candidate in these documents, by key, from a PLSA of them alone."""
    texts = sorted({text for text in documents if WORD.search(text)})
    if not texts:
        return {}
    found = Candidates.of(Corpus.of([Segment("", "", t, [0], [None]) for t in texts], language))
    if not len(found):
        return {}
    scores = tcs(found.by_segment, plsa.fit(found.by_segment, seed=seed))
    return dict(zip(found.keys, scores.tolist(), strict=True))


def tcs_from(dataset: Dataset, source: str) -> Floats:
    """Each candidate's TCS in `COURSE` or in an outside source, and 0 where that lacks it."""
    if source == COURSE:
        return tcs(dataset.candidates.by_segment, dataset.topics)
    return np.array([dataset.outside[source].get(key, 0) for key in dataset.candidates.keys])


def wtcs(dataset: Dataset, weights: Mapping[str, float]) -> Floats:
    """WTCS(t), eq. 8: the sum over the sources of weight * TCS(t), each scaled to a mean of 1."""
    return _comparable(dataset) @ np.array([weights[name] for name in _sources(dataset)])


def equal_weights(dataset: Dataset) -> dict[str, float]:
    """The same weight for the course and each outside source, adding up to 1."""
    return dict.fromkeys(_sources(dataset), 1 / len(_sources(dataset)))


def tuned_weights(dataset: Dataset, reference: Reference) -> dict[str, float]:
    """The sources' weights that find the most reference terms in every tenth segment.

    They are searched in steps of 0.1, and add up to 1. In a tie, the most even win.
    """
    corpus, names = dataset.candidates.corpus, _sources(dataset)
    tenth = Candidates.of(Corpus.of(corpus.segments[::_TENTHS], corpus.language))
    if not len(tenth):
        return equal_weights(dataset)
    development = replace(dataset, candidates=tenth).shortlist
    columns, is_listed = _comparable(development), reference.is_listed(development.candidates.keys)

    def merit(tenths: tuple[int, ...]) -> tuple[int, int]:
        chosen = best_first(columns @ np.array(tenths))[: is_listed.sum()]
        return int(is_listed[chosen].sum()), -sum(part**2 for part in tenths)

    grid = (one for one in product(range(_TENTHS + 1), repeat=len(names)) if sum(one) == _TENTHS)
    return {name: part / _TENTHS for name, part in zip(names, max(grid, key=merit), strict=True)}


def _sources(dataset: Dataset) -> list[str]:
    return [COURSE, *dataset.outside]


def _comparable(dataset: Dataset) -> Floats:
    """A column for each source, with eq. 6's beta set so that each has a mean of 1."""
    columns = np.column_stack([tcs_from(dataset, source) for source in _sources(dataset)])
    return columns / columns.mean(axis=0).clip(1e-9)
