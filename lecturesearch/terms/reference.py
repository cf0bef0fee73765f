"""A list of a course's true key terms, and how well a ranking agrees with it."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np

from lecturesearch.languages.language import Language
from lecturesearch.model import Term
from lecturesearch.terms.aliases import closed_up
from lecturesearch.terms.arrays import Flags

Concepts = Sequence[Sequence[str]]
"""For each concept, its spellings."""


class Agreement(NamedTuple):
    """How well a ranking agrees with a reference list, in percent.

    Precision P, recall R and F = 2PR / (P + R) are of the terms that the method accepts.
    """

    precision: float
    recall: float
    f: float
    f_at_n: float  # of the best N, where N is the length of the list; so also precision and recall
    precision_at_50: float


class Reference(NamedTuple):
    """A course's true key terms, as numbered concepts that may each have several spellings."""

    concept_of: dict[str, int]  # by key, closed up
    size: int

    @classmethod
    def voted(cls, lists: Sequence[Concepts], language: Language) -> Self:
        """Merge several people's lists by vote.

        A list of N concepts gives each 1/N. The best are kept, as many as the mean list has.
        """
        concept_of: dict[str, int] = {}
        votes: dict[int, Fraction] = defaultdict(Fraction)
        lengths = []
        for listed in lists:
            named = {}
            for spellings in listed:
                keys = [closed_up(language.key(spelling)) for spelling in spellings]
                concept = next((concept_of[k] for k in keys if k in concept_of), len(concept_of))
                for key in keys:
                    concept_of.setdefault(key, concept)
                named[concept] = True
            lengths.append(len(named))
            for concept in named:
                votes[concept] += Fraction(1, len(named))
        size = int(sum(lengths) / len(lengths) + 0.5)
        kept = set(sorted(votes, key=votes.__getitem__, reverse=True)[:size])
        return cls({key: one for key, one in concept_of.items() if one in kept}, size)

    def is_listed(self, keys: Sequence[str]) -> Flags:
        """For each key, whether it is on the list."""
        return np.array([closed_up(key) in self.concept_of for key in keys], dtype=bool)

    def concepts_among(self, keys: Sequence[str]) -> int:
        """How many listed concepts the keys name. A second name for one adds nothing."""
        return len({self.concept_of.get(closed_up(key)) for key in keys} - {None})

    def agreement(self, ranked: Sequence[Term]) -> Agreement:
        """Score ranked terms, best first, against the list."""

        def found(best: int) -> int:
            return 100 * self.concepts_among([term.key for term in ranked[:best]])

        accepted = sum(term.accepted for term in ranked)
        return Agreement(
            precision=found(accepted) / max(1, accepted),
            recall=found(accepted) / self.size,
            f=2 * found(accepted) / (accepted + self.size),
            f_at_n=found(self.size) / self.size,
            precision_at_50=found(50) / 50,
        )
