"""Weigh the signs that a candidate is a lecture of this course: its form, name and content.

Each sign is worth some points, for or against, and a candidate is published if they sum to more
than nothing. Most are measured against the course's usual lecture, so that a folder of plain
transcripts or of bare recordings is as normal as one of captions.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lecturesearch.ingest.kinds import DOCUMENTS, suffix_of
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.snapshot.roles.marks import marks, paperwork_labels, private_labels
from lecturesearch.snapshot.roles.series import SeriesPlace, place
from lecturesearch.snapshot.roles.subject import CourseSubject, is_spoken

_ON_SUBJECT, _OFF_SUBJECT = 1, -2
_FULL_WEIGHT = 3000  # words; a longer file has no more say in what is usual
_A_SERIES, _THE_SERIES = 0.2, 0.6  # of the course
_FULL_LENGTH, _SHORT, _TINY = 0.5, 0.2, 0.1  # of the usual length
_SCRAP, _A_CLIP, _LONGEST_TINY = 40, 100, 500  # words
_MANY_CLIPS = 5
_MOST_DOUBTS = 3  # that a reason names
_A_TOPIC = 3  # times that a word of its name is said, to be its topic and not a label


class Sign(NamedTuple):
    """Points for being a lecture. One against has its doubt, as the rest of a sentence."""

    points: int
    doubt: str = ""


def doubts_among(signs: Sequence[Sign]) -> str:
    """The doubts in one phrase, the gravest first; nothing if the signs outweigh them."""
    if sum(sign.points for sign in signs) > 0:
        return ""
    against = [sign.doubt for sign in sorted(signs) if sign.doubt][:_MOST_DOUBTS]
    *most, last = against or ["has nothing to show that it is a lecture"]
    return f"{', '.join(most)} and {last}" if most else last


class LectureEvidence:
    """What is usual among a folder's candidates, and how each one compares."""

    def __init__(self, candidates: Sequence[LectureCandidate], language: str) -> None:
        self._language = language
        speech = [one for one in candidates if not _layout(one)]
        labels = [set(_private_labels(one)) for one in speech]
        self._shared_labels = set.intersection(*labels) if labels else set()
        likely = [one for one in speech if not self._labels(one)]
        said = [one for one in likely if one.is_recorded or not paperwork_labels(one.file)]
        recorded = [one for one in said if one.is_recorded]
        if recorded[1:] or any(one.is_captioned for one in recorded):  # notes cannot outvote these
            said = [one for one in said if one.is_recorded or not _may_be_notes(one)]
        self._peers = {one: min(one.words, _FULL_WEIGHT) for one in said or likely}
        self._total = sum(self._peers.values())
        self._series: dict[str | None, float] = defaultdict(float)
        self._places: dict[str | None, set[SeriesPlace]] = defaultdict(set)
        for one, weight in self._peers.items():
            self._series[place(one.file).pattern] += weight
            self._places[place(one.file).pattern].add(place(one.file))
        recorded = sorted((one for one in candidates if one.is_recorded), key=lambda c: c.words)
        self._holders = {_slot(one): one for one in recorded}  # the longest with each number
        self._are_slots_shared = len(self._holders) <= len(recorded) / 3
        self._weights: dict[Callable[[LectureCandidate], bool], float] = {}

    def doubts(self, candidate: LectureCandidate) -> str:
        """Why it is held back, as the rest of a sentence; nothing if it is to be published.

        A recording that is not yet recognised is taken to be on the subject.
        """
        signs = [*self._of_form(candidate), *self._of_name(candidate), *self._of_words(candidate)]
        if sum(sign.points for sign in signs) + _OFF_SUBJECT <= 0:  # else spare the work
            signs += self._of_subject(candidate)
        return doubts_among(signs)

    def _of_form(self, one: LectureCandidate) -> Iterator[Sign]:
        if one.is_recorded:
            yield Sign(3)
            if not one.is_captioned and self._is_unusual(one, _lacks_captions):
                yield Sign(-2, "lacks the captions that the lectures have")
            return
        if self._is_unusual(one, _is_untimed):
            yield Sign(-1, "lacks the times that the lectures have")
        if marks(one.file).is_called_transcript:
            yield Sign(1)
        elif _is_document(one) and self._is_unusual(one, _is_document):
            yield Sign(-2 if self._is_numbered(one) else -3, "is a document")

    def _of_name(self, one: LectureCandidate) -> Iterator[Sign]:
        if holder := self._holder_of_its_number(one):
            yield Sign(-2, f"has the number of {holder.file} but not its words")
        elif self._is_in_series(one):
            yield Sign(2 if place(one.file).is_own else 1)
        elif self._has_other_series(one):
            yield Sign(-1, "is not named like the lectures")
        if labels := self._labels(one):
            yield Sign(-6, f'is marked "{labels[0]}"')
        elif not one.is_recorded and (labels := self._not_topics(paperwork_labels(one.file), one)):
            yield Sign(-5 if labels[1:] else -4, f'is marked "{labels[0]}"')
        if (
            not one.is_captioned
            and _is_from_a_phone(one)
            and self._is_unusual(one, _is_from_a_phone)
        ):
            yield Sign(-4, "is named as a phone names a recording")

    def _of_words(self, one: LectureCandidate) -> Iterator[Sign]:
        is_numbered = self._is_numbered(one)
        is_counted = is_numbered and one.is_recorded
        if layout := _layout(one):
            yield Sign(-6 if one.is_recorded else -4, f"is laid out as {layout}")
        if _is_conversation(one) and self._is_unusual(one, _is_conversation) and not is_counted:
            yield Sign(-3, "is a conversation")
        if one.shares_words_with and not is_counted:
            yield Sign(-4, f"shares much of its text with {one.shares_words_with[0].file}")
        if one.words < _SHORT * self._usual_length and not (is_counted or self._is_a_clip(one)):
            is_tiny = self._is_tiny(one) and not (is_numbered and _is_titled(one))
            is_scrap = one.words < _SCRAP and not one.is_recorded
            yield Sign(
                -5 if is_tiny else -3 if is_scrap else -1, "is far shorter than the lectures"
            )
        if one.is_recorded or not one.text:
            return
        if one.words >= _FULL_LENGTH * self._usual_length:
            yield Sign(1)
        if spoken := is_spoken(one.text.text, one.text.language or self._language):
            yield Sign(1)
        elif spoken is False and self._are_spoken:
            yield Sign(-1, "reads like writing")

    def _of_subject(self, one: LectureCandidate) -> Iterator[Sign]:
        if not one.text:
            yield Sign(_ON_SUBJECT)
        elif one.text.language not in (None, self._language):
            yield Sign(_OFF_SUBJECT, "is not in the course's language")
        elif (covers := self._subject.covers(one.file, one.text.text)) is not None:
            yield Sign(_ON_SUBJECT) if covers else Sign(_OFF_SUBJECT, "is off the subject")

    def _is_numbered(self, one: LectureCandidate) -> bool:
        """Whether it carries on the series with a number of its own."""
        is_own = place(one.file).is_own and not self._holder_of_its_number(one)
        return is_own and self._is_in_series(one)

    def _holder_of_its_number(self, one: LectureCandidate) -> LectureCandidate | None:
        """The lecture that has its place in the series, if it cannot be a second one there."""
        holder = self._holders.get(_slot(one)) if place(one.file).pattern else None
        is_second = one.is_recorded and (self._are_slots_shared or not self._is_tiny(one))
        return None if holder is one or is_second else holder

    def _is_tiny(self, one: LectureCandidate) -> bool:
        most = min(_TINY * self._usual_length, _LONGEST_TINY)
        return one.words < most and self._usual_length > _LONGEST_TINY

    def _is_a_clip(self, one: LectureCandidate) -> bool:
        """Whether a short text is named for a topic of the course, or many like it are."""
        return one.words >= _A_CLIP and (one in self._clips or len(self._clips) >= _MANY_CLIPS)

    @cached_property
    def _clips(self) -> set[LectureCandidate]:
        return {
            one
            for one in self._peers
            if one.text
            and _A_CLIP <= one.words < _SHORT * self._usual_length
            and self._subject.is_topic(marks(one.file).name, one.file, one.text.text)
        }

    def _labels(self, one: LectureCandidate) -> list[str]:
        """A label that all the speech has, such as its folder's name, sets nothing apart."""
        return self._not_topics(
            [x for x in _private_labels(one) if x not in self._shared_labels], one
        )

    def _not_topics(self, labels: list[str], one: LectureCandidate) -> list[str]:
        """A lecture on private keys says "private" again and again."""
        if not labels or not one.text or _layout(one):
            return labels
        said = Counter(word.removesuffix("s") for word in re.findall(r"\w+", one.text.text.lower()))
        is_speech = (
            one.is_recorded or place(one.file).is_own or is_spoken(one.text.text, self._language)
        )
        return [
            label
            for label in labels
            if said[label.removesuffix("s")] < _A_TOPIC
            or label in marks(one.file).folder.split("/")
            or label == marks(one.file).set_aside
            or not is_speech
        ]

    def _is_unusual(self, one: LectureCandidate, test: Callable[[LectureCandidate], bool]) -> bool:
        """Whether under half of the course, `one` included, passes a test that `one` passes."""
        if test not in self._weights:
            self._weights[test] = sum(weight for peer, weight in self._peers.items() if test(peer))
        return self._weights[test] < self._total / 2

    def _is_in_series(self, one: LectureCandidate) -> bool:
        own, weight = place(one.file), self._peers.get(one, 0)
        has_fellows = own.pattern is not None and len(self._places[own.pattern]) > (
            own in self._places[own.pattern]
        )
        return has_fellows and self._series[own.pattern] - weight >= _A_SERIES * (
            self._total - weight
        )

    def _has_other_series(self, one: LectureCandidate) -> bool:
        rest = self._total - self._peers.get(one, 0)
        return any(
            pattern and len(self._places[pattern]) > 1 and weight > _THE_SERIES * rest
            for pattern, weight in self._series.items()
        )

    @cached_property
    def _usual_length(self) -> float:
        """A median in which a heap of scraps counts for little."""
        peers = sorted(self._peers, key=lambda one: one.words)
        reached = zip(peers, accumulate(self._peers[one] for one in peers), strict=True)
        return next((one.words for one, weight in reached if weight >= self._total / 2), 0)

    @cached_property
    def _are_spoken(self) -> bool:
        found = [is_spoken(text, self._language) for text in self._texts.values()]
        return found.count(True) > len(found) / 2

    @cached_property
    def _subject(self) -> CourseSubject:
        return CourseSubject(self._texts, self._language)

    @cached_property
    def _texts(self) -> dict[str, str]:
        """Of the likeliest lectures, so that strays do not vouch for each other."""
        readable = [one for one in self._peers if one.text]
        usual = [
            one
            for one in readable
            if one.words >= _SHORT * self._usual_length
            and (self._is_in_series(one) or not self._has_other_series(one))
            and (one.is_recorded or not self._is_unusual(one, _is_untimed))
        ]
        return {one.file: one.text.text for one in usual or readable if one.text}


def _private_labels(one: LectureCandidate) -> list[str]:
    return [*private_labels(one.file), *filter(None, [marks(one.file).set_aside])]


def _slot(one: LectureCandidate) -> tuple[str, SeriesPlace, str]:
    return marks(one.file).folder, place(one.file), marks(one.file).part


def _is_titled(one: LectureCandidate) -> bool:
    return one.words >= _SCRAP and any(map(str.isalpha, marks(one.file).name))


def _layout(one: LectureCandidate) -> str:
    return one.text.layout if one.text else ""


def _lacks_captions(one: LectureCandidate) -> bool:
    return not one.is_captioned


def _is_untimed(one: LectureCandidate) -> bool:
    return not one.is_recorded


def _is_document(one: LectureCandidate) -> bool:
    return suffix_of(one.file) in DOCUMENTS


def _may_be_notes(one: LectureCandidate) -> bool:
    return _is_document(one) and not marks(one.file).is_called_transcript


def _is_from_a_phone(one: LectureCandidate) -> bool:
    return marks(one.file).is_from_a_phone


def _is_conversation(one: LectureCandidate) -> bool:
    return one.text is not None and one.text.is_conversation
