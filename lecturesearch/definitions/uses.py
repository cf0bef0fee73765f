"""The sentences that mention each term, and the signs that one of them defines it.

A definition comes early in a stay on the term, and has the term as its subject or gives it as a
name. It is general, without plans, figures or praise.
"""

from typing import NamedTuple

import numpy as np

from lecturesearch.definitions.company import company
from lecturesearch.definitions.phrasing import phrasing, tone
from lecturesearch.definitions.scoring import Signs
from lecturesearch.definitions.sentences import Sentences
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates

_SOON = 1000  # words


class Uses(NamedTuple):
    """An entry for each term in each sentence that mentions it, by term and then by sentence."""

    term: Ints
    sentence: Ints
    position: Ints  # of the term's first mention there
    signs: Signs


def find_uses(mentions: Candidates, term: Ints, sentences: Sentences) -> Uses:
    """The uses in speech. `term` numbers the candidates, alike for two names of one term."""
    order = np.lexsort((mentions.position, term[mentions.candidate]))
    order = order[sentences.is_spoken[sentences.of_word[mentions.position[order]]]]
    term, position = term[mentions.candidate[order]], mentions.position[order]
    signs = {name: sign[order] for name, sign in phrasing(mentions, sentences).items()}
    signs |= _timing(term, position, mentions.corpus.lecture[position])

    sentence = sentences.of_word[position]
    first = np.flatnonzero(np.diff(term * len(sentences) + sentence, prepend=-1))
    term, sentence = term[first], sentence[first]
    signs = {name: np.maximum.reduceat(sign, first) for name, sign in signs.items()}
    signs |= {name: sign[sentence] for name, sign in tone(sentences).items()}
    signs["announced"] = np.maximum(signs["cued"], signs["named"]) * (signs["plans"] > 0)
    return Uses(term, sentence, position[first], signs | company(term, sentence, sentences))


def _timing(term: Ints, position: Ints, lecture: Ints) -> Signs:
    """For each mention, where it stands among its term's others. They go by term and position."""
    number = np.arange(len(term))
    place = term * (position.max(initial=0) + _SOON) + position  # no term is near the next
    visit = np.cumsum((np.diff(term, prepend=-1) != 0) | (np.diff(lecture, prepend=-1) != 0))
    return {
        "said_before": np.log1p(number - term.searchsorted(term)),
        "said_in_lecture": np.log1p(number - visit.searchsorted(visit)),
        "said_soon": np.log(np.searchsorted(place, place + _SOON) - number),
    }
