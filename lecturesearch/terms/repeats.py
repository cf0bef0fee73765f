"""Find the runs of words that several lectures have in common."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lecturesearch.terms.arrays import Flags, Ints
from lecturesearch.terms.corpus import Corpus

RUN = 6  # words
_LONGEST_GAP = 6  # words that may differ within one passage
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that multiplying by it loses nothing


@dataclass(frozen=True)
class Repeats:
    """The run of `RUN` lemmas that begins at each word of a corpus, and how widely it is said."""

    runs: Ints  # their hashes
    lectures: Ints  # how many have the run; 0 where it would pass the end of its lecture

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        """Hash every run of a corpus, and count the lectures that have it."""
        runs = runs_of(corpus.lemma)
        starts = np.flatnonzero(corpus.lecture[: len(runs)] == corpus.lecture[RUN - 1 :])
        # With the position in its low bits, a plain sort does the work of a far slower argsort.
        bits = len(corpus).bit_length()
        ordered = np.sort(runs[starts] >> bits << bits | starts)
        run, position = ordered >> bits, ordered & ((1 << bits) - 1)
        opens_run = np.diff(run, prepend=run[:1] - 1) != 0
        opens_lecture = opens_run | (np.diff(corpus.lecture[position], prepend=-1) != 0)
        number = np.cumsum(opens_run) - 1
        lectures = np.zeros(len(corpus), dtype=int)
        lectures[position] = np.bincount(number[opens_lecture])[number]
        return cls(runs, lectures)

    def shared_by(self, lectures: int) -> Flags:
        """For each word, whether it is in a run that at least so many lectures have."""
        return self._covered(np.flatnonzero(self.lectures >= lectures))

    def among(self, runs: set[int]) -> Flags:
        """For each word, whether it is in one of these runs."""
        wanted = np.array(sorted(runs), dtype=np.int64)
        # The last bits rule out nearly all, far sooner than a search would.
        starts = np.flatnonzero(np.isin(self.runs & 0xFFFF, wanted & 0xFFFF, kind="table"))
        starts = starts[np.isin(self.runs[starts], wanted) & (self.lectures[starts] > 0)]
        return self._covered(starts)

    def _covered(self, starts: Ints) -> Flags:
        covered = np.zeros(len(self.lectures), dtype=bool)
        covered[starts[:, None] + np.arange(RUN)] = True
        return covered


def runs_of(lemmas: Ints) -> Ints:
    """A hash of each run of `RUN` lemmas."""
    values = lemmas.astype(np.uint64)
    hashes = np.zeros(max(0, len(values) - RUN + 1), dtype=np.uint64)
    for offset in range(RUN):
        hashes += values[offset : offset + len(hashes)]
        hashes *= _MIXER
    return hashes.view(np.int64)


def passages(shared: Flags, lecture: Ints) -> Ints:
    """A row of start and stop for each stretch of shared words, read across short gaps."""
    at = np.flatnonzero(shared)
    parts = (np.diff(at) > _LONGEST_GAP + 1) | (np.diff(lecture[at]) != 0)
    first, last = np.append(True, parts)[: len(at)], np.append(parts, True)[: len(at)]
    return np.column_stack([at[first], at[last] + 1])
