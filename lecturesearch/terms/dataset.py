"""All that a method may draw on for one course. What several need is worked out once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from lecturesearch.languages.grammar import WordClass
from lecturesearch.model import Term
from lecturesearch.terms import features, plsa
from lecturesearch.terms.arrays import Floats, standardise
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.edits import Edits
from lecturesearch.terms.evidence import Evidence, evidence
from lecturesearch.terms.namesakes import namesakes
from lecturesearch.terms.second_names import second_names
from lecturesearch.terms.stress import ProsodyReader


@dataclass(frozen=True)
class Dataset:
    """A course's candidates and all else that a method may use. Features are cached."""

    candidates: Candidates
    titles: Sequence[str] = ()  # of lectures and slides
    seed: int = 0
    prosody: ProsodyReader | None = None
    edits: Edits = field(default_factory=Edits)
    outside: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # TCS by source, key

    @cached_property
    def topics(self) -> plsa.Topics:
        """The PLSA topics of the course's segments."""
        return plsa.fit(self.candidates.by_segment, seed=self.seed)

    @cached_property
    def signs(self) -> Evidence:
        """The signs that the default method's first stage weighs, by name."""
        return evidence(self.candidates, self.topics, self.titles)

    @cached_property
    def namesakes(self) -> list[list[int]]:
        """The groups of candidates that are names of one thing."""
        return namesakes(self.candidates)

    def second_names(self, ranked: Sequence[Term]) -> dict[str, list[Term]]:
        """By key, the other names of those key terms in `ranked` that have any."""
        return second_names(ranked, self.candidates, self.namesakes, self.edits)

    @cached_property
    def lexical(self) -> Floats:
        """The 2012 paper's lexical features, standardised, with a row for each candidate."""
        return standardise(features.lexical(self.candidates))

    @cached_property
    def semantic(self) -> Floats:
        """The 2012 paper's semantic features, standardised, with a row for each candidate."""
        return standardise(features.semantic(self.candidates, self.topics))

    @cached_property
    def shortlist(self) -> Self:
        """The dataset with only the papers' candidates.

        Those are nouns of at least the median TF-IDF; a phrase also needs above-average branching
        entropy on both sides.
        """
        candidates = self.candidates
        nominal = candidates.corpus.is_of_class(WordClass.NOUN, WordClass.GERUND)
        left, right = candidates.branching
        bounded = (candidates.length == 1) | ((left > left.mean()) & (right > right.mean()))
        tfidf = features.tfidf(candidates)
        keep = (candidates.mean(nominal[candidates.head_word]) > 0.5) & bounded
        keep &= tfidf >= np.median(tfidf)
        return replace(self, candidates=candidates.select(keep)) if keep.any() else self
