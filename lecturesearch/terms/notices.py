"""Find notices: licences, sponsors' lines, and stock openings and closings.

A notice is a passage that lectures repeat word for word, and that is off their subject. The second
test spares a theorem that is restated, since the course uses its words elsewhere too.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from lecturesearch.terms.arrays import Flags, Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.repeats import RUN, Repeats, passages, runs_of
from lecturesearch.terms.signal_phrases import is_defined, is_named
from lecturesearch.terms.subject import Subject

Span = tuple[int, int]  # of words


class _Kind(NamedTuple):
    """What a passage must be to count as a notice."""

    lectures: int  # that have it, at least
    is_at_edge: bool  # of its lecture
    foreign: int  # different words, at least
    native: float  # words for each foreign one, at most
    shared: float  # the share of its lecture that other lectures have too, at most


_KINDS = [
    _Kind(lectures=3, is_at_edge=True, foreign=3, native=1, shared=0.75),
    _Kind(lectures=3, is_at_edge=False, foreign=3, native=0.5, shared=0.5),
    _Kind(lectures=2, is_at_edge=True, foreign=5, native=0.7, shared=0.4),
]
# These count words.
_EDGE = 10
_LONGEST = 150
_SCRIPT = 250  # lectures that share so many are takes of one script
_BY_CHANCE = 20  # shorter passages are no sign of a script
_LOOSE_END = 8  # by which variants of a sentence may differ
_TELLING = 3  # native or foreign ones, which settle what a sentence is


def find_notices(corpus: Corpus, known: Iterable[str] = ()) -> Flags:
    """For each word, whether it is in a notice. `known` are the notices of other lectures."""
    runs = {run for lemmas in corpus.lemmas_of(known) for run in runs_of(lemmas).tolist()}
    speech = _Speech(corpus, runs)
    suspects = [(span, kind) for kind in _KINDS for span in speech.suspects(kind)]
    runs_in = {span: runs_of(corpus.lemma[slice(*span)]).tolist() for span, _ in suspects}
    # A line of a script may look like a notice in one lecture, but seldom in several.
    lectures = defaultdict(set)
    for (start, _), own in runs_in.items():
        for run in own:
            lectures[run].add(corpus.lecture[start])
    found = [
        span
        for span, kind in suspects
        if any(len(lectures[run]) >= kind.lectures for run in runs_in[span])
    ]
    runs.update(*(runs_in[span] for span in found))
    is_notice = _flagged([*found, *speech.echoes(runs)], len(corpus))
    return ~is_notice if is_notice.all() else is_notice  # there must be something to index


class _Speech:
    """A corpus, with what tells its notices from its teaching."""

    def __init__(self, corpus: Corpus, known: set[int]) -> None:
        self._corpus, self._repeats = corpus, Repeats.of(corpus)
        self._lectures = np.append(np.flatnonzero(np.diff(corpus.lecture, prepend=-1)), len(corpus))
        self._sentences = np.append(np.flatnonzero(corpus.opens_sentence), len(corpus))
        shared = {lectures: self._repeats.shared_by(lectures) for lectures in (2, 3)}
        self._passages = {n: passages(flags, corpus.lecture) for n, flags in shared.items()}
        pairs = self._passages[2]
        pairs = pairs[self._is_at_edge(pairs) & (pairs[:, 1] - pairs[:, 0] <= _LONGEST)]
        at_edges = shared[2] & _flagged(pairs.tolist(), len(corpus))
        self._subject = Subject.of(corpus, shared[3] | at_edges | self._repeats.among(known))
        self._foreign = np.flatnonzero(self._subject.is_foreign)

    def suspects(self, kind: _Kind) -> Iterator[Span]:
        """The passages that look like a notice of this kind."""
        rows = self._passages[kind.lectures]
        lengths, lecture = rows[:, 1] - rows[:, 0], self._lecture_at(rows[:, 0])
        shared = np.bincount(lecture, lengths * (lengths >= _BY_CHANCE))[lecture]
        keep = shared <= np.minimum(_SCRIPT, kind.shared * np.diff(self._lectures)[lecture])
        keep &= self._is_at_edge(rows) == kind.is_at_edge
        for (start, stop), opens_by_defining in self._off_subject(rows[keep], kind.foreign):
            native, foreign = self._subject.native(start, stop), self._subject.foreign(start, stop)
            is_at_edge = self._is_at_edge(np.array([[start, stop]]))[0]
            # In mid-lecture a definition is teaching, even of a word that is said nowhere else.
            is_teaching = native > kind.native * foreign or (opens_by_defining and not is_at_edge)
            if stop - start <= _LONGEST and not is_teaching:
                yield start, stop

    def echoes(self, runs: set[int]) -> list[Span]:
        """Wherever else the notices that have these runs, or variants of them, are said."""
        rows = passages(self._repeats.among(runs), self._corpus.lecture)
        return [span for span, _ in self._off_subject(rows, _TELLING)]

    def _off_subject(self, rows: Ints, foreign: int) -> Iterator[tuple[Span, bool]]:
        """The passages' stretches of sentences that teach nothing and have so many foreign words.

        With each comes whether its first sentence defines something.
        """
        rows = rows[np.diff(np.searchsorted(self._foreign, rows))[:, 0] >= foreign]
        whole = [self._in_sentences(*row) for row in rows.tolist()]
        defined = self._defined(whole)
        for start, stop in whole:
            inner = self._sentences[slice(*np.searchsorted(self._sentences, [start + 1, stop]))]
            sentences = pairwise([start, *inner.tolist(), stop])
            for teaches, group in groupby(sentences, lambda one: self._teaches(one, defined)):
                if not teaches and (kept := self._trimmed(list(group))):
                    span = kept[0][0], kept[-1][1]
                    if self._subject.foreign(*span) >= foreign:
                        yield span, bool(defined[slice(*kept[0])].any())

    def _teaches(self, sentence: Span, defined: Flags) -> bool:
        """Whether a sentence is mostly on the subject, or defines a word of it."""
        native, foreign = self._subject.native(*sentence), self._subject.foreign(*sentence)
        if (defined[slice(*sentence)] & self._subject.is_native[slice(*sentence)]).any():
            return foreign <= 2 * _TELLING * native
        return native >= _TELLING and native > foreign

    def _trimmed(self, sentences: list[Span]) -> list[Span]:
        """The sentences without those at either end that a few lectures share by chance."""
        said = self._repeats.lectures
        most = said[sentences[0][0] : sentences[-1][1]].max(initial=0)

        def is_usual(start: int, stop: int) -> bool:
            if stop - start < RUN:  # it has no run of its own, but may begin or end one
                return bool(2 * max(said[start], said[max(0, stop - RUN)]) > most)
            return bool(2 * said[start : stop - RUN + 1].mean() > most)

        belongs = [
            at
            for at, sentence in enumerate(sentences)
            if self._subject.foreign(*sentence) > 1 or is_usual(*sentence)
        ]
        return sentences[belongs[0] : belongs[-1] + 1] if belongs else []

    def _defined(self, spans: list[Span]) -> Flags:
        """For each word of these spans, whether it belongs to a phrase that is named or defined."""
        within = _flagged(spans, len(self._corpus))
        if not within.any():
            return within
        phrases = Candidates.of(self._corpus.only(within))
        defines = is_named(phrases) | is_defined(phrases)
        ends = np.column_stack([phrases.position, phrases.last_word])[defines]
        return _flagged((np.flatnonzero(within)[ends] + [0, 1]).tolist(), len(within))

    def _in_sentences(self, start: int, stop: int) -> Span:
        """The passage with a partial sentence at either end completed, or else dropped.

        "Today we are going to look at" is dropped, since the rest is the lecture's own.
        """
        before, second = self._sentence_around(start)
        last, after = self._sentence_around(stop - 1)
        native, foreign = self._subject.native, self._subject.foreign
        most_native = native(start, stop) + 1
        opening = before if start - before <= _LOOSE_END else start
        opening = opening if native(opening, stop) <= most_native else start
        closing = after if after - stop <= _LOOSE_END else stop
        closing = closing if native(start, closing) <= most_native else stop
        if before < start and foreign(opening, min(second, closing)) < 2:
            opening = second
        if stop < after and foreign(max(last, opening), closing) < 2:
            closing = last
        return opening, max(opening, closing)

    def _sentence_around(self, word: int) -> Span:
        after = np.searchsorted(self._sentences, word, side="right")
        return int(self._sentences[after - 1]), int(self._sentences[after])

    def _lecture_at(self, words: Ints) -> Ints:
        return np.searchsorted(self._lectures, words, side="right") - 1

    def _is_at_edge(self, rows: Ints) -> Flags:
        """Whether each span all but opens or closes its lecture."""
        at = self._lecture_at(rows[:, 0])
        before, after = rows[:, 0] - self._lectures[at], self._lectures[at + 1] - rows[:, 1]
        return (before <= _EDGE) | (after <= _EDGE)


def _flagged(spans: Iterable[Span], words: int) -> Flags:
    flags = np.zeros(words, dtype=bool)
    for start, stop in spans:
        flags[start:stop] = True
    return flags
