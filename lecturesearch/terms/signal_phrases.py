"""What the words around a mention say of it. Each test gives a flag for each mention."""

from collections.abc import Collection

import numpy as np

from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms.arrays import Flags
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus

_MODIFIERS = [WordClass.NOUN, WordClass.ADJECTIVE, WordClass.PARTICIPLE]


def follows(candidates: Candidates, lemmas: Collection[str], *, distance: int = 1) -> Flags:
    """Whether one of `lemmas` stands `distance` words before, with no punctuation between."""
    return follows_any(candidates, candidates.corpus.is_among(lemmas), distance=distance)


def follows_any(candidates: Candidates, words: Flags, *, distance: int = 1) -> Flags:
    """Whether a flagged word stands `distance` words before, with no punctuation between."""
    return _after(candidates.corpus, words, distance)[candidates.position]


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


def is_modified(candidates: Candidates) -> Flags:
    """Whether the noun phrase began before the mention."""
    return follows_any(candidates, candidates.corpus.is_of_class(*_MODIFIERS))


def is_named(candidates: Candidates) -> Flags:
    """Whether the mention is named, as in "is called X", "we call it X" and "the notion of X"."""
    corpus, grammar = candidates.corpus, candidates.corpus.language.grammar
    in_idiom = _after(corpus, corpus.is_among(grammar.prepositions))  # "in terms of X"
    named = _after(corpus, corpus.is_among(grammar.naming_words) & ~in_idiom)
    for _ in range(2):
        named |= _after(corpus, named & corpus.is_among(grammar.naming_bridges))
    return named[candidates.position] & ~runs_on(candidates)


def is_pointed_out(candidates: Candidates) -> Flags:
    """Whether the mention is the whole complement in "that is the X", and ends the clause."""
    corpus, grammar = candidates.corpus, candidates.corpus.language.grammar
    reached = corpus.is_among(grammar.determiners)
    for words in (grammar.copulas, grammar.articles):
        reached = _after(corpus, reached) & corpus.is_among(words)
    return follows_any(candidates, reached) & ends_clause(candidates)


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


def _after(corpus: Corpus, words: Flags, distance: int = 1) -> Flags:
    """Which words stand `distance` after a flagged one, with no punctuation between."""
    for _ in range(distance):
        words = np.roll(words, 1) & corpus.joined
    return words
