"""A course as parallel arrays, with one entry for each word spoken."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, pairwise
from typing import Any, Self

import numpy as np
import regex
from numpy.typing import NDArray

from lecturesearch.languages.grammar import WordClass
from lecturesearch.languages.language import Language
from lecturesearch.languages.meaning import Embedded, embedded
from lecturesearch.model import LONGEST_TERM, Segment, Turn
from lecturesearch.terms.arrays import Flags, Floats, Ints, numbered
from lecturesearch.terms.phrases import NGrams, ngrams
from lecturesearch.text.segments import divided
from lecturesearch.text.tokens import SENTENCE_END, folded_text

_HYPHEN = regex.compile("[-‐‑–]")
_JOINING_GAP = regex.compile(f"['’]? ?|{_HYPHEN.pattern} ?")
_NOUN_SHARE = 0.25  # of its mentions that follow a word such as "la"


@dataclass(frozen=True)
class Corpus:
    """A course's words in order. Each array has an entry for each word spoken."""

    segments: Sequence[Segment]
    language: Language
    audience: Mapping[str, Sequence[Turn]]  # by lecture id
    lemmas: list[str]  # folded, singular and sorted
    spellings: list[str]  # as written

    lemma: Ints
    spelling: Ints
    general_frequency: Floats  # log
    joined: Flags  # only a space or a hyphen parts the word from the one before
    hyphenated: Flags
    opens_sentence: Flags
    segment: Ints
    lecture: Ints
    start: Ints  # character offsets in the segment's text
    end: Ints

    @classmethod
    def of(
        cls,
        segments: Sequence[Segment],
        language: Language,
        audience: Mapping[str, Sequence[Turn]] | None = None,
    ) -> Self:
        """Tokenise and lemmatise the segments."""
        # Each split is gap, word, gap, ..., word, gap. The last gap comes before no word.
        splits = [language.split(segment.text)[:-1] for segment in segments]
        pieces = list(chain.from_iterable(splits))
        gaps, gap = numbered(pieces[0::2])
        spellings, spelling = numbered(pieces[1::2])
        lemmas, lemma_of_spelling = numbered([language.key_word(word) for word in spellings])

        segment = np.repeat(np.arange(len(segments)), [len(split) // 2 for split in splits])
        opens_segment = np.diff(segment, prepend=-1) > 0
        gap_length, length = _each(len, gaps)[gap], _each(len, spellings)[spelling]
        end = np.cumsum(gap_length + length)
        end -= (end - length - gap_length)[opens_segment][segment]
        return cls(
            segments=segments,
            language=language,
            audience=audience or {},
            lemmas=lemmas,
            spellings=spellings,
            lemma=lemma_of_spelling[spelling],
            spelling=spelling,
            general_frequency=_each(language.log_frequency, spellings)[spelling],
            joined=_matches(_JOINING_GAP.fullmatch, gaps)[gap] & ~opens_segment,
            hyphenated=_matches(_HYPHEN.fullmatch, gaps)[gap] & ~opens_segment,
            opens_sentence=_matches(SENTENCE_END.search, gaps)[gap] | opens_segment,
            segment=segment,
            lecture=numbered([segment.lecture for segment in segments])[1][segment],
            start=end - length,
            end=end,
        )

    def __len__(self) -> int:
        return len(self.lemma)

    def only(self, keep: Flags) -> Self:
        """The corpus of the flagged words. Every segment stays, though it be left with none."""
        lemmas, lemma = _in_use(self.lemmas, self.lemma[keep])
        spellings, spelling = _in_use(self.spellings, self.spelling[keep])
        follows_on = np.roll(keep, 1)[keep]
        return replace(
            self,
            lemmas=lemmas,
            spellings=spellings,
            lemma=lemma,
            spelling=spelling,
            general_frequency=self.general_frequency[keep],
            joined=self.joined[keep] & follows_on,
            hyphenated=self.hyphenated[keep] & follows_on,
            opens_sentence=self.opens_sentence[keep] | ~follows_on,
            segment=self.segment[keep],
            lecture=self.lecture[keep],
            start=self.start[keep],
            end=self.end[keep],
        )

    def cut_before(self, words: Flags) -> Self:
        """The same words, with a segment opening at each flagged one. All segments need words."""
        opened = np.diff(self.segment, prepend=-1) > 0
        opens = opened | words
        shift = np.zeros(len(self), dtype=int)
        cuts = defaultdict(list)
        for word in np.flatnonzero(words & ~opened).tolist():
            number, end, start = self.segment[word], self.end[word - 1], self.start[word]
            # An opening quote or bracket goes with the word that it opens.
            space = self.segments[number].text.rfind(" ", end, start)
            shift[word] = space + 1 or start
            cuts[int(number)].append(int(shift[word]))
        segment = np.cumsum(opens) - 1
        shift = shift[opens][segment]
        return replace(
            self,
            segments=divided(self.segments, cuts),
            joined=self.joined & ~opens,
            hyphenated=self.hyphenated & ~opens,
            opens_sentence=self.opens_sentence | opens,
            segment=segment,
            start=self.start - shift,
            end=self.end - shift,
        )

    def lemmas_of(self, texts: Iterable[str]) -> list[Ints]:
        """The words of other texts as this corpus numbers its lemmas; -1 for those it lacks."""
        number = {lemma: at for at, lemma in enumerate(self.lemmas)}
        keys = (self.language.key(text).split() for text in texts)
        return [np.array([number.get(one, -1) for one in key], dtype=int) for key in keys]

    @cached_property
    def ngrams(self) -> list[NGrams]:
        """Every run of joined words, for each length that a term may have."""
        return list(ngrams(self.lemma, self.joined, LONGEST_TERM))

    @cached_property
    def word_class(self) -> Ints:
        """Each word's `WordClass`. One that often follows a noun marker counts as a noun."""
        listed = _each(self.language.word_class, self.spellings)[self.spelling]
        marked = np.roll(self.is_among(self.language.grammar.noun_markers), 1) & self.joined
        is_noun = np.bincount(self.lemma, marked)[self.lemma] >= _NOUN_SHARE * self.times_said
        is_open = ~np.isin(listed, [WordClass.FUNCTION, WordClass.CONNECTIVE])
        return np.where(is_noun & is_open, WordClass.NOUN, listed)

    @cached_property
    def letters(self) -> Floats:
        """Each word's length in letters, as its language counts them."""
        return _each(self.language.letters, self.spellings)[self.spelling]

    @cached_property
    def times_said(self) -> Ints:
        """For each word spoken, how often the course says its lemma."""
        return np.bincount(self.lemma)[self.lemma]

    @cached_property
    def families(self) -> tuple[list[str], Ints]:
        """The distinct stems, and for each word spoken its stem's place among them."""
        stems, stem_of_lemma = numbered([self.language.stem(lemma) for lemma in self.lemmas])
        return stems, stem_of_lemma[self.lemma]

    @cached_property
    def embedded(self) -> Embedded:
        """What the embeddings say of each of the `lemmas`."""
        return embedded(self.lemmas)

    @cached_property
    def is_english(self) -> bool:
        """Whether the course is in English, whose code a Chinese course has too."""
        return self.language.code == "en" and bool(self.is_spelled(str.isascii).mean() > 0.5)

    def is_among(self, lemmas: Collection[str]) -> Flags:
        """For each word, whether its lemma is one of these."""
        return _matches(lemmas.__contains__, self.lemmas)[self.lemma]

    def places_of(self, key: str) -> Flags:
        """Where a mention of this key begins, if it is short enough to be a term."""
        lemmas = key.split()
        begins = self.is_among(lemmas[:1] if len(lemmas) <= LONGEST_TERM else [])
        for offset, lemma in enumerate(lemmas[1:LONGEST_TERM], start=1):
            begins &= np.roll(self.is_among([lemma]) & self.joined, -offset)
        return begins

    def is_spelled(self, test: Callable[[str], object]) -> Flags:
        """For each word, whether it passes `test` as it is written."""
        return _matches(test, self.spellings)[self.spelling]

    def is_of_class(self, *classes: WordClass) -> Flags:
        """For each word, whether it is of one of these classes."""
        return np.isin(list(WordClass), classes)[self.word_class]

    def folded(self, variants: Mapping[str, str]) -> list[str]:
        """Each segment's words as an exact phrase is matched against them."""
        table = str.maketrans(dict(variants))
        folded = np.array([folded_text(word).translate(table) for word in self.spellings], object)
        words = folded[self.spelling].tolist()
        bounds = np.searchsorted(self.segment, np.arange(len(self.segments) + 1)).tolist()
        return [" ".join(words[start:stop]) for start, stop in pairwise(bounds)]

    def written(self, first: Ints, last: Ints) -> list[str]:
        """The runs of words from `first` to `last`, as the transcript has them."""
        spans = np.column_stack([self.segment[first], self.start[first], self.end[last]]).tolist()
        return [self.segments[segment].text[start:end] for segment, start, end in spans]


def _in_use(strings: list[str], numbers: Ints) -> tuple[list[str], Ints]:
    """The strings that `numbers` refer to, and the numbers as places among those."""
    is_used = np.bincount(numbers, minlength=len(strings)) > 0
    return list(compress(strings, is_used.tolist())), (np.cumsum(is_used) - 1)[numbers]


def _each(function: Callable[[str], Any], strings: list[str]) -> NDArray[Any]:
    return np.array([function(string) for string in strings])


def _matches(test: Callable[[str], object], strings: list[str]) -> Flags:
    return np.fromiter(map(test, strings), bool, len(strings))
