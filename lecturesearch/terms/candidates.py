"""The words and phrases that could be terms, and every place where each is said."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lecturesearch.languages.grammar import WordClass
from lecturesearch.model import LONGEST_TERM
from lecturesearch.terms.arrays import Flags, Floats, Ints
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.phrases import NGrams, branching_entropy, neighbours
from lecturesearch.text.script import has_syllables

LONGEST_WORD = 40
# Below this many words, even the main term may be said only once.
SHORT_COURSE = 400


@dataclass(frozen=True)
class Candidates:
    """Words and phrases of a corpus, numbered from 0, with the position of every mention."""

    corpus: Corpus
    # One entry for each mention, ordered by candidate and then by position.
    candidate: Ints
    position: Ints
    # One entry for each candidate.
    length: Ints

    @classmethod
    def of(cls, corpus: Corpus, also: Collection[str] = ()) -> Self:
        """The runs of one to four words that twice have the shape of a term, and `also` keys."""
        spoken = np.array([segment.slide is None for segment in corpus.segments])[corpus.segment]
        least = 1 if spoken.sum() < SHORT_COURSE else 2
        may_open, may_link, may_close = _roles(corpus)
        misfits_before = np.cumsum(~may_link)

        def is_candidate(grams: NGrams) -> Flags:
            first, last = grams.position, grams.position + grams.length - 1
            shaped = may_open[first] & may_close[last]
            if grams.length > 2:
                shaped &= misfits_before[last - 1] == misfits_before[first]
            keep = np.bincount(grams.number, shaped)[grams.number] >= least
            for key in also:
                if len(key.split()) == grams.length:
                    keep |= corpus.places_of(key)[first]
            return keep

        return cls.where(corpus, is_candidate)

    @classmethod
    def where(cls, corpus: Corpus, test: Callable[[NGrams], Flags]) -> Self:
        """The runs of one to four words that pass `test`."""
        numbers, positions = [], []
        for grams in corpus.ngrams:
            keep = test(grams)
            numbers.append(grams.number[keep] + grams.length * len(corpus))
            positions.append(grams.position[keep])
        number, position = np.concatenate(numbers), np.concatenate(positions)
        order = np.argsort(number, kind="stable")
        distinct, candidate = np.unique(number[order], return_inverse=True)
        return cls(corpus, candidate, position[order], distinct // len(corpus))

    def __len__(self) -> int:
        return len(self.length)

    def select(self, keep: Flags) -> Self:
        """Only the flagged candidates, numbered afresh."""
        mentions = keep[self.candidate]
        renumbered = (np.cumsum(keep) - 1)[self.candidate[mentions]]
        return type(self)(self.corpus, renumbered, self.position[mentions], self.length[keep])

    @cached_property
    def frequency(self) -> Ints:
        """How many mentions each candidate has."""
        return np.bincount(self.candidate)

    @cached_property
    def first_mention(self) -> Ints:
        """Where each candidate's entries begin in the arrays of mentions."""
        return np.cumsum(self.frequency) - self.frequency

    @cached_property
    def last_word(self) -> Ints:
        """The position of each mention's last word."""
        return self.position + self.length[self.candidate] - 1

    @cached_property
    def head_word(self) -> Ints:
        """The position of each mention's head noun: last, or in some languages first."""
        return self.position if self.corpus.language.noun_comes_first else self.last_word

    @cached_property
    def keys(self) -> list[str]:
        """Each candidate's key: its lemmas, parted by spaces."""
        lemmas, lemma = self.corpus.lemmas, self.corpus.lemma
        spans = zip(self.position[self.first_mention].tolist(), self.length.tolist(), strict=True)
        return [" ".join(lemmas[i] for i in lemma[at : at + n].tolist()) for at, n in spans]

    @cached_property
    def neighbours(self) -> tuple[Ints, Ints]:
        """The lemma before and the lemma after each mention, or -1 at punctuation."""
        lengths = self.length[self.candidate]
        return neighbours(self.corpus.lemma, self.corpus.joined, self.position, lengths)

    @cached_property
    def branching(self) -> tuple[Floats, Floats]:
        """Each candidate's left and right branching entropy, in bits."""
        left, right = self.neighbours
        return branching_entropy(self.candidate, left), branching_entropy(self.candidate, right)

    @cached_property
    def by_segment(self) -> sparse.csr_array:
        """The counts of mentions, as a matrix of candidates by segments."""
        return self.counts_in(self.corpus.segment)

    def counts_in(self, group_of_word: Ints) -> sparse.csr_array:
        """Mentions as a matrix of candidates by groups, such as segments or lectures."""
        cells = (self.candidate, group_of_word[self.position])
        shape = (len(self), group_of_word.max() + 1)
        return sparse.csr_array((np.ones(len(self.candidate)), cells), shape=shape)

    def total(self, of_each_mention: Floats | Ints | Flags) -> Floats:
        """For each candidate, the sum of a value over its mentions."""
        return np.bincount(self.candidate, of_each_mention, minlength=len(self)).astype(float)

    def mean(self, of_each_mention: Floats | Ints | Flags) -> Floats:
        """For each candidate, the mean of a value over its mentions."""
        return self.total(of_each_mention) / self.frequency

    def over_words(self, combine: np.ufunc, of_each_word: Floats | Ints | Flags) -> Floats:
        """Combine a value over the words of each mention, then average over the mentions."""
        return self.mean(self.over_mention(combine, of_each_word))

    def over_mention(self, combine: np.ufunc, of_each_word: NDArray[Any]) -> NDArray[Any]:
        """For each mention, a value combined over its words, as by `np.add`."""
        combined = of_each_word[self.position]
        for offset in range(1, LONGEST_TERM):
            longer = np.flatnonzero(self.position + offset <= self.last_word)
            combined[longer] = combine(
                combined[longer], of_each_word[self.position[longer] + offset]
            )
        return combined

    def inside_longer(self, chosen: Flags) -> Flags:
        """Which mentions lie within a mention of a longer, chosen candidate."""
        reach = np.full(len(self.corpus) + 1, -1)  # the furthest end of one that starts here
        counted = chosen[self.candidate]
        np.maximum.at(reach, self.position[counted] + 1, self.last_word[counted])
        from_earlier = np.maximum.accumulate(reach)[self.position]
        return (from_earlier >= self.last_word) | (reach[self.position + 1] > self.last_word)


def _roles(corpus: Corpus) -> tuple[Flags, Flags, Flags]:
    """Whether each word may open a term, stand inside one, and close one."""
    grammar = corpus.language.grammar
    content = ~corpus.is_of_class(WordClass.FUNCTION, WordClass.CONNECTIVE)
    # A lone letter is a variable unless it is a capital, as in "T cell" and "vitamin C".
    content &= corpus.is_spelled(
        lambda word: (
            len(word) <= LONGEST_WORD and (word[1:] or word.isupper() or has_syllables(word))
        )
    )
    before_hyphen = np.roll(corpus.hyphenated, -1)  # "x-ray", "one-way function"
    after_article = np.roll(corpus.is_among(grammar.articles), 1) & corpus.joined  # "a for loop"
    may_open = (
        content | before_hyphen | (after_article & (corpus.word_class == WordClass.CONNECTIVE))
    )
    may_link = content | before_hyphen | corpus.is_among(grammar.links)
    may_close = content & (corpus.word_class != WordClass.ADVERB)
    if not corpus.language.verbs_may_be_nouns:
        may_close &= corpus.word_class != WordClass.VERB
    return may_open, may_link, may_close
