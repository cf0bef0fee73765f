"""The runs of sentences that might be quoted as a term's definition, and the signs for each."""

from typing import NamedTuple

import numpy as np

from lecturesearch.definitions.scoring import Signs, log_chance, places
from lecturesearch.definitions.sentences import Sentences
from lecturesearch.definitions.uses import Uses
from lecturesearch.terms.arrays import Flags, Floats, Ints

_USES = 6  # of each term
_SHAPES = np.array([(0, 0), (0, 1), (0, 2), (1, 0), (2, 0), (1, 1)])  # sentences before and after
_SHORTEST, _LONGEST = 5, 85  # words
_LEAD_IN, _PREDICATE = 3, 6  # words before a subject at most, and after it at least
_ASIDE = 2  # words, as in "All right."


class Quotes(NamedTuple):
    """An entry for each run of one to three sentences around one of a term's likeliest uses."""

    term: Ints
    use: Ints
    first: Ints  # a sentence
    last: Ints
    signs: Signs


def find_quotes(uses: Uses, odds: Floats, sentences: Sentences) -> Quotes:
    """The quotes that are fit to show. `odds` has the log odds that each use defines its term."""
    lecturers_odds = np.where(sentences.has_audience[uses.sentence], -np.inf, odds)
    likeliest = np.flatnonzero(places(uses.term, lecturers_odds) < _USES)
    use = np.repeat(likeliest, len(_SHAPES))
    before, after = np.tile(_SHAPES, (len(likeliest), 1)).T
    first, last = uses.sentence[use] - before, uses.sentence[use] + after
    keep = (first >= 0) & (last < len(sentences))
    keep &= (before == 0) | ~_opens_with_term(uses)[use]
    keep[keep] = _is_fit(sentences, first[keep], uses.sentence[use[keep]], last[keep])
    # Uses in neighbouring sentences give some of the same quotes, which go to the likelier use.
    _, quote = np.unique(np.c_[uses.term[use], first, last], axis=0, return_inverse=True)
    keep &= places(quote.ravel(), np.where(keep, odds[use], -np.inf)) == 0
    use, first, last = use[keep], first[keep], last[keep]

    corpus = sentences.corpus
    plans = sentences.total(corpus.is_among(corpus.language.grammar.plans))
    plans_before = np.append(0, plans.cumsum())
    term, sentence = uses.term[use], uses.sentence[use]
    words = sentences.last[last] - sentences.first[first] + 1
    signs: Signs = {
        "use": log_chance(odds[use]),
        "plans": np.log1p(plans_before[last + 1] - plans_before[first]),
        "length": np.log(words),
        "words": words,
        "before": sentence - first,
        "after": last - sentence,
        "around": (first < sentence) & (sentence < last),
    }
    return Quotes(term, use, first, last, signs)


def _opens_with_term(uses: Uses) -> Flags:
    """Which sentences start with the term as their subject, and so need none before them.

    One that follows the naming of the term only goes on from there.
    """
    is_subject = uses.signs["subject"] >= np.log1p(_PREDICATE)
    is_next = (np.diff(uses.term, prepend=-1) == 0) & (np.diff(uses.sentence, prepend=-1) == 1)
    goes_on = is_next & (np.roll(np.maximum(uses.signs["cued"], uses.signs["pointed_out"]), 1) > 0)
    return is_subject & (uses.signs["words_before"] <= np.log1p(_LEAD_IN)) & ~goes_on


def _is_fit(sentences: Sentences, first: Ints, main: Ints, last: Ints) -> Flags:
    """Which quotes are whole, unbroken statements of a card's length, with no aside at either end.

    The audience is never quoted. Nor is any question, since few transcripts say who asks.
    """
    words = sentences.last[last] - sentences.first[first] + 1
    is_fit = (words >= _SHORTEST) & (words <= _LONGEST)
    is_fit &= sentences.passage[first] == sentences.passage[last]
    for sentence in (first, (first + last) // 2, last):
        is_fit &= sentences.is_whole[sentence] & ~sentences.is_question[sentence]
        is_fit &= ~sentences.has_audience[sentence]
    for end in (first, last):
        is_fit &= (sentences.words[end] > _ASIDE) | (end == main)
    return is_fit
