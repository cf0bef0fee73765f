"""The small words of a language, by the part that they play around a term or in a question."""

from enum import IntEnum
from typing import NamedTuple

from lecturesearch.text.tokens import fold

Words = frozenset[str]


class WordClass(IntEnum):
    """A part of speech. `FUNCTION` is for pronouns, numbers and other words with no content."""

    FUNCTION = 0
    NOUN = 1
    ADJECTIVE = 2
    GERUND = 3
    PARTICIPLE = 4
    VERB = 5
    ADVERB = 6
    CONNECTIVE = 7


def word_set(words: str) -> Words:
    """The set of folded words in a string that lists them with spaces between."""
    return frozenset(map(fold, words.split()))


class Grammar(NamedTuple):
    """A language's function words, as sets of lemmas by their role. The examples are English."""

    stop_words: Words = Words()  # too common to search for alone; they still count in phrases
    empty_words: Words = Words()  # never begin or end a term
    classroom_words: Words = Words()  # what any teacher says, whatever the subject
    personal_words: Words = Words()  # "I", "you": the mark of an anecdote
    modifiers: Words = Words()  # empty alone, but not in "RIGHT triangle"
    kinds: Words = Words()  # "Ohm's LAW", "greenhouse EFFECT"
    vague_words: Words = Words()  # "a DIFFERENT matrix" is no kind of matrix
    own_plurals: Words = Words()  # "FUTURES" are not more than one future
    articles: Words = Words()
    determiners: Words = Words()
    noun_markers: Words = Words()  # what often follows one is a noun, where no tag list says so
    prepositions: Words = Words()
    links: Words = Words()  # "rate OF change"
    before_topics: Words = Words()  # "talk ABOUT X"
    naming_words: Words = Words()  # "is CALLED X"
    naming_bridges: Words = Words()  # "call THIS THE X"
    clause_openers: Words = Words()  # "SO X is a"
    copulas: Words = Words()  # "X IS a"
    definition_openers: Words = Words()  # "X is A"
    defining_verbs: Words = Words()  # "X MEANS"
    what: Words = Words()  # "WHAT is X?"
    before_asked: Words = Words()  # "what IS X?"
    explaining_verbs: Words = Words()  # "X MEASURES", "by X I MEAN"
    relatives: Words = Words()  # "a market WHERE"
    alternatives: Words = Words()  # "X, OR Y"
    conditions: Words = Words()  # "is X IF"
    arithmetic: Words = Words()  # "mass DIVIDED by volume"
    plans: Words = Words()  # "we WILL see X"
    praise: Words = Words()  # "X is IMPORTANT"
    abbreviations: Words = Words()  # their full stop ends no sentence

    def merged(self, other: "Grammar") -> "Grammar":
        """A grammar that has the words of both this one and `other` in each role."""
        return Grammar._make(ours | theirs for ours, theirs in zip(self, other, strict=True))
