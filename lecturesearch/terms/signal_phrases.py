"""What the words around a mention say of it. Each test gives a flag for each mention."""

from collections.abc import Collection

import numpy as np

from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms.arrays import Flags
from lecturesearch.terms.candidates import Candidates

_MODIFIERS = [WordClass.NOUN, WordClass.ADJECTIVE, WordClass.PARTICIPLE]


def follows(candidates: Candidates, lemmas: Collection[str], *, distance: int = 1) -> Flags:
    """Whether one of `lemmas` stands `distance` words before, with no punctuation between."""
    corpus = candidates.corpus
    reaches = corpus.is_among(lemmas)
    for _ in range(distance):
        reaches = np.roll(reaches, 1) & corpus.joined
    return reaches[candidates.position]


def precedes(candidates: Candidates, words: Flags) -> Flags:
    """Whether the next word is one of the flagged `words`, with no punctuation between."""
    return np.append(words & candidates.corpus.joined, False)[candidates.last_word + 1]


def ends_clause(candidates: Candidates) -> Flags:
    """Whether punctuation or the end of its segment follows the mention."""
    return candidates.neighbours[1] < 0


def runs_on(candidates: Candidates) -> Flags:
    """Whether the noun phrase goes on past the mention."""
    corpus = candidates.corpus
    trailing = _MODIFIERS if corpus.language.noun_comes_first else [WordClass.NOUN]
    return precedes(candidates, corpus.is_of_class(*trailing))


def is_named(candidates: Candidates) -> Flags:
    """Whether the mention is named, as in "is called X", "we call it X" and "the notion of X"."""
    grammar = candidates.corpus.language.grammar
    named = follows(candidates, grammar.naming_words)
    bridged = np.ones_like(named)
    for gap in (1, 2):
        bridged &= follows(candidates, grammar.naming_bridges, distance=gap)
        named |= bridged & follows(candidates, grammar.naming_words, distance=gap + 1)
    return named & ~runs_on(candidates)


def is_defined(candidates: Candidates) -> Flags:
    """Whether the mention is defined, as in "The X is a ...", "X means ..." and "what is X?"."""
    corpus = candidates.corpus
    grammar = corpus.language.grammar
    opens_clause = (candidates.neighbours[0] < 0) | follows(candidates, grammar.clause_openers)
    starts_afresh = ~corpus.joined | np.roll(corpus.is_among(grammar.clause_openers), 1)
    opens_clause |= follows(candidates, grammar.articles) & starts_afresh[candidates.position - 1]
    goes_on = np.roll(corpus.is_among(grammar.definition_openers), -1)
    defining_verb = corpus.is_among(grammar.defining_verbs)
    defining_verb |= corpus.is_among(grammar.copulas) & goes_on
    what = np.any([follows(candidates, grammar.what, distance=gap) for gap in (2, 3)], axis=0)
    asked = what & follows(candidates, grammar.before_asked) & ends_clause(candidates)
    return (opens_clause & precedes(candidates, defining_verb)) | asked
