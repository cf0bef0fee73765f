"""What every method returns, and how many terms a course is taken to have."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from lecturesearch.model import Term
from lecturesearch.terms.arrays import Floats, best_first
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.edits import Edits, joint_mentions
from lecturesearch.terms.second_names import second_names
from lecturesearch.terms.spelling import usual_spellings


def expected_terms(candidates: Candidates) -> int:
    """The papers' Q, the number of key terms to expect: 1.6 * words^0.4.

    Like any vocabulary, a course's terms grow as a power of its length: about 30 for a short
    lecture and 200 for twenty hours. Q is at most a fifth of the candidates, and at least 1.
    """
    return max(1, min(round(1.6 * len(candidates.corpus) ** 0.4), len(candidates) // 5))


class Ranking(NamedTuple):
    """A score for each candidate, and how many of the best are key terms."""

    candidates: Candidates
    scores: Floats  # from 0 to 1
    accepted: int  # how many of the best are key terms
    set_aside: Mapping[int, str] = {}  # why, by candidate
    edits: Edits = Edits()
    namesakes: Sequence[Sequence[int]] = ()  # the groups of candidates that name one thing

    @classmethod
    def by_margin(cls, candidates: Candidates, margins: Floats, *, at_least: int) -> Self:
        """Score by the logistic of SVM margins, 1 / (1 + e^-margin), and accept those above 0."""
        accepted = max(at_least, int(np.count_nonzero(margins > 0)))
        return cls(candidates, 1 / (1 + np.exp(-margins)), accepted)

    def terms(self) -> list[Term]:
        """All the candidates as terms, best first, with the instructor's edits applied.

        A key term's mentions include those under its second names.
        """
        if not len(self.candidates):
            return []
        keys, frequency = self.candidates.keys, self.candidates.frequency.tolist()
        scores = self.scores.astype(float).round(4).tolist()
        spellings = usual_spellings(self.candidates)
        ranked = [
            Term(keys[i], spellings[i], scores[i], frequency[i], rank < self.accepted)
            for rank, i in enumerate(best_first(self.scores).tolist())
        ]
        ranked = self.edits.applied(ranked)
        others = second_names(ranked, self.candidates, self.namesakes, self.edits)
        return [
            term._replace(mentions=joint_mentions([term, *others[term.key]]))
            if term.key in others
            else term
            for term in ranked
        ]
