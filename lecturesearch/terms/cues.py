"""What the words around a mention say of it. Each test gives a flag for each mention."""

from collections.abc import Collection

import numpy as np

from lecturesearch.terms.arrays import Flags
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text import english
from lecturesearch.text.english import WordClass

_BETWEEN_NAMING_AND_NAME = english.ARTICLES | {"of", "as", "it", "this", "that", "them"}


def follows(candidates: Candidates, lemmas: Collection[str], *, distance: int = 1) -> Flags:
    """One of `lemmas` stands `distance` words before, with no punctuation between."""
    corpus = candidates.corpus
    reaches = corpus.is_among(lemmas)
    for _ in range(distance):
        reaches = np.roll(reaches, 1) & corpus.joined
    return reaches[candidates.position]


def precedes(candidates: Candidates, words: Flags) -> Flags:
    """The next word is one of the flagged `words`, with no punctuation between."""
    return np.append(words & candidates.corpus.joined, False)[candidates.last_word + 1]


def ends_clause(candidates: Candidates) -> Flags:
    return candidates.neighbours[1] < 0


def modifies_noun(candidates: Candidates) -> Flags:
    return precedes(candidates, candidates.corpus.word_class == WordClass.NOUN)


def stands_alone(candidates: Candidates) -> Flags:
    """The mention is a whole noun phrase, not a piece of a longer one."""
    corpus = candidates.corpus
    modifier = corpus.is_of_class(WordClass.NOUN, WordClass.ADJECTIVE, WordClass.PARTICIPLE)
    modified = (np.roll(modifier, 1) & corpus.joined)[candidates.position]
    return ~modified & ~modifies_noun(candidates)


def is_named(candidates: Candidates) -> Flags:
    """As in "is called X", "we call this the X" and "the notion of X"."""
    named = follows(candidates, english.NAMING_WORDS)
    bridged = np.ones_like(named)
    for gap in (1, 2):
        bridged &= follows(candidates, _BETWEEN_NAMING_AND_NAME, distance=gap)
        named |= bridged & follows(candidates, english.NAMING_WORDS, distance=gap + 1)
    return named & ~modifies_noun(candidates)


def is_defined(candidates: Candidates) -> Flags:
    """As in "An X is a ...", "X means ..." and "what is X?"."""
    corpus = candidates.corpus
    opens_clause = (candidates.neighbours[0] < 0) | follows(candidates, {"a", "an", "so", "now"})
    goes_on = np.roll(corpus.is_among(english.DEFINITION_OPENERS), -1)
    defining_verb = (corpus.is_among({"is", "are"}) & goes_on) | corpus.is_among({"means", "refer"})
    what = follows(candidates, {"what"}, distance=2) | follows(candidates, {"what"}, distance=3)
    asked = what & follows(candidates, {"a", "an", "is", "are", "by"}) & ends_clause(candidates)
    return (opens_clause & precedes(candidates, defining_verb)) | asked
