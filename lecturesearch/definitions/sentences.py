"""A course's speech as sentences, which may run on from one segment to the next."""

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import regex

from lecturesearch.definitions.audience import is_audience
from lecturesearch.terms.arrays import Flags, Floats, Ints
from lecturesearch.terms.corpus import Corpus
from lecturesearch.text.script import joined

# Both search backwards.
_OPENING_MARKS = regex.compile(r"(?r)[\p{Ps}\p{Pi}\"'¿¡]*(?:« )?")
_FINAL_STOP = regex.compile(r"(?r)[.?!。？！][\p{Pe}\p{Pf}\"'“ ]*")
_TRAILING_OFF = regex.compile(r"[-–—.]\.|…")


@dataclass(frozen=True)
class Sentences:
    """The sentences of a corpus, in order. Each array but `of_word` has an entry for each."""

    corpus: Corpus
    of_word: Ints
    first: Ints  # the position of its first word
    last: Ints
    passage: Ints  # alike for sentences with no notice, slide or lecture's end between them
    is_spoken: Flags  # and not on a slide
    has_start: Flags  # one that follows a notice may have lost it

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        """Find the sentences. Captions without full stops give one for each passage."""
        segments = corpus.segments
        is_slide = np.array([one.slide is not None for one in segments])[corpus.segment]
        has_stop = np.array([bool(_FINAL_STOP.match(one.text)) for one in segments])
        step = np.diff(corpus.segment, prepend=-2)
        opens_passage = (step > 1) | (np.diff(corpus.lecture, prepend=-1) != 0)
        opens_passage |= is_slide & (step > 0)
        opens = np.where(step > 0, has_stop[corpus.segment - 1], corpus.opens_sentence)
        opens &= ~np.roll(corpus.is_among(corpus.language.grammar.abbreviations), 1)
        is_lower = corpus.is_spelled(str.islower)
        # Where sentences open with capitals, a word without one opens none, as in "E. coli".
        may_open = ~is_lower | (np.sum(opens & is_lower) > np.sum(opens) / 2)
        opens = (opens & may_open) | opens_passage
        first = np.flatnonzero(opens)
        return cls(
            corpus=corpus,
            of_word=np.cumsum(opens) - 1,
            first=first,
            last=np.append(first[1:], len(corpus)) - 1,
            passage=np.cumsum(opens_passage)[first],
            is_spoken=~is_slide[first],
            has_start=may_open[first],
        )

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def words(self) -> Ints:
        """How many words each sentence has."""
        return self.last - self.first + 1

    def total(self, of_each_word: Floats | Flags) -> Floats:
        """For each sentence, the sum of a value over its words."""
        return np.add.reduceat(of_each_word, self.first, dtype=float)

    def start(self, number: int) -> tuple[int, int]:
        """A sentence's first segment and its offset there, which takes in an opening quote."""
        word = self.first[number]
        segment, offset = int(self.corpus.segment[word]), int(self.corpus.start[word])
        return segment, _OPENING_MARKS.match(self.corpus.segments[segment].text, 0, offset).start()

    def text(self, first: int, last: int) -> str:
        """The sentences from `first` to `last`, as the transcript has them."""
        opening, start = self.start(first)
        closing = int(self.corpus.segment[self.last[last]])
        texts = [one.text for one in self.corpus.segments[opening : closing + 1]]
        if last + 1 < len(self) and (following := self.start(last + 1))[0] == closing:
            texts[-1] = texts[-1][: following[1]]
        texts[0] = texts[0][start:]
        return joined(texts).rstrip()

    @cached_property
    def has_audience(self) -> Flags:
        """Which sentences have a word that someone in the audience said."""
        return self.total(is_audience(self.corpus)) > 0

    @cached_property
    def is_question(self) -> Flags:
        """Which sentences end in a question mark."""
        return np.array(["?" in ending or "？" in ending for ending in self._endings])

    @cached_property
    def is_whole(self) -> Flags:
        """Which sentences have their start and come to a stop, without trailing off."""
        kinds = set(self._endings)
        stops = {one for one in kinds if _FINAL_STOP.search(one) and not _TRAILING_OFF.search(one)}
        return self.has_start & np.array([ending in stops for ending in self._endings])

    @cached_property
    def _endings(self) -> list[str]:
        """The marks that follow each sentence's last word."""
        corpus = self.corpus
        segment = corpus.segment[self.last]
        is_followed = np.append(corpus.segment[self.first[1:]], -1) == segment
        end = np.where(is_followed, np.roll(corpus.start[self.first], -1), sys.maxsize)
        gaps = np.column_stack([segment, corpus.end[self.last], end]).tolist()
        return [corpus.segments[number].text[start:stop] for number, start, stop in gaps]
