"""The words and phrases that could be terms, and every place where each is said."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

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
        """The runs of one to five words that twice have the shape of a term, and `also` keys."""
        spoken = np.array([segment.slide is None for segment in corpus.segments])[corpus.segment]
        least = 1 if spoken.sum() < SHORT_COURSE else 2
        may_open, may_link, may_close, may_trail = _roles(corpus)
        misfits_before = np.cumsum(~may_link)

        def is_candidate(grams: NGrams) -> Flags:
            first, last = grams.position, grams.position + grams.length - 1
            shaped = may_open[first] & may_close[last]
            if grams.length > 1:
                shaped |= may_open[first] & may_trail[last]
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
        """The runs of one to five words that pass `test`."""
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
        lemmas = self.corpus.lemmas
        words = [lemmas[lemma] for lemma in self.corpus.lemma[self._words].tolist()]
        return [" ".join(words[start:stop]) for start, stop in self._bounds()]

    @cached_property
    def stems(self) -> list[tuple[int, ...]]:
        """The stems of each candidate's words, as `Corpus.families` numbers them."""
        stems = self.corpus.families[1][self._words].tolist()
        return [tuple(stems[start:stop]) for start, stop in self._bounds()]

    @cached_property
    def vectors(self) -> Floats:
        """For each candidate, the mean vector of its words."""
        vectors = self.corpus.embedded.vectors
        columns = (self.corpus.lemma[self._words], np.append(0, np.cumsum(self.length)))
        shares = (1 / self.length).repeat(self.length).astype(vectors.dtype)
        mean: Floats = sparse.csr_array((shares, *columns), (len(self), len(vectors))) @ vectors
        return mean

    @cached_property
    def _words(self) -> Ints:
        """The positions of the words of each candidate's first mention, end to end."""
        shift = self.position[self.first_mention] - (np.cumsum(self.length) - self.length)
        return np.repeat(shift, self.length) + np.arange(self.length.sum())

    def _bounds(self) -> Iterator[tuple[int, int]]:
        """Where each candidate's entries begin and end in `_words`."""
        return pairwise([0, *np.cumsum(self.length).tolist()])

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

    def rate(self, of_each_mention: Floats | Flags) -> Floats:
        """Each candidate's smoothed mean, (sum + 2 * the course's mean) / (mentions + 2)."""
        return (self.total(of_each_mention) + 2 * of_each_mention.mean()) / (self.frequency + 2)

    def company(self, flagged: Flags, reach: int) -> Floats:
        """For each candidate, the share of flagged words within `reach` of its mentions."""
        before = np.concatenate([[0], np.cumsum(flagged)])
        first, after = self.position, self.last_word + 1
        left = before[first] - before.take(first - reach, mode="clip")
        right = before.take(after + reach, mode="clip") - before[after]
        return self.rate((left + right) / (2 * reach))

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


class _Roles(NamedTuple):
    """Where each word may stand in a term."""

    may_open: Flags
    may_link: Flags
    may_close: Flags
    may_trail: Flags  # it may close a phrase, but is no term alone


def _roles(corpus: Corpus) -> _Roles:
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
    may_open |= corpus.is_among(grammar.modifiers)
    after_content = np.roll(content, 1) & corpus.joined
    label = after_content & corpus.is_spelled(str.isdecimal)  # "type 2 diabetes"
    may_link = (
        content
        | before_hyphen
        | corpus.hyphenated
        | label
        | corpus.is_among(grammar.links | grammar.modifiers)
    )
    may_close = content & (corpus.word_class != WordClass.ADVERB)
    may_close &= ~np.roll(label & corpus.hyphenated, -1)  # "IL" is only half of "IL-6"
    if not corpus.language.verbs_may_be_nouns:
        may_close &= corpus.word_class != WordClass.VERB
    is_name = corpus.is_spelled(corpus.language.is_name) & ~corpus.opens_sentence
    may_trail = label & np.roll(is_name, 1)  # "Apollo 11"
    may_trail |= after_content & corpus.hyphenated & ~content  # "COVID-19", "bottom-up"
    return _Roles(may_open, may_link, may_close, may_trail)
