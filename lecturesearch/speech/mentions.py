"""Hear how given mentions were said."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from lecturesearch.model import Lecture, Recording, Segment
from lecturesearch.speech.prosody import CONTEXT, FEATURES, Measurement, Request, features
from lecturesearch.storage.digests import digest
from lecturesearch.terms.arrays import Floats
from lecturesearch.terms.stress import TextSpan
from lecturesearch.text.tokens import words

_SECONDS_PER_TERM = 130  # of recording; a term takes half a second to measure
_FEWEST_TERMS = 8


class Clip(NamedTuple):
    """One mention of a term in a recording, to be measured."""

    recording: Recording
    request: Request
    language: str

    @property
    def name(self) -> str:
        """A digest that tells this clip from the others of its recording."""
        return digest(self.language, json.dumps(self.request))


Measure = Callable[[Sequence[Clip]], list[Measurement | None]]


class MentionProsody:
    """A `ProsodyReader` for the lectures that have both times and a recording.

    It finds each mention among the cues, and leaves the listening to `measure`.
    """

    def __init__(
        self,
        lectures: Sequence[Lecture],
        recordings: Mapping[str, Recording],
        language: str,
        measure: Measure,
    ) -> None:
        self._timed = {one.id: one for one in lectures if one.cues[0].start is not None}
        self._recordings, self._language, self._measure = recordings, language, measure
        self.lectures = self._timed.keys() & recordings.keys()
        seconds = sum(recordings[lecture].seconds for lecture in sorted(self.lectures))
        self.max_terms = max(_FEWEST_TERMS, round(seconds / _SECONDS_PER_TERM))

    def __call__(self, segments: Sequence[Segment], spans: Sequence[TextSpan]) -> Floats:
        """A row of `FEATURES` for each span; NaN where it could not be heard."""
        by_lecture = defaultdict(list)
        for row, span in enumerate(spans):
            by_lecture[segments[span.segment].lecture].append(row)
        clips = [
            Clip(self._recordings[lecture], request, self._language)
            for lecture, wanted in by_lecture.items()
            for request in _requests(self._timed[lecture], segments, [spans[row] for row in wanted])
        ]
        measured, rows = iter(self._measure(clips)), np.full((len(spans), len(FEATURES)), np.nan)
        for wanted in by_lecture.values():
            rows[wanted] = features(list(islice(measured, len(wanted))))
        return rows


def _requests(
    lecture: Lecture, segments: Sequence[Segment], spans: list[TextSpan]
) -> list[Request]:
    """The spans of segments as ranges of words in the lecture's cues, which hold the same words."""
    own = [number for number, segment in enumerate(segments) if segment.lecture == lecture.id]
    counts = accumulate((len(words(segments[number].text)) for number in own), initial=0)
    before_segment = dict(zip(own, counts, strict=False))
    before_cue = list(accumulate((len(words(cue.text)) for cue in lecture.cues), initial=0))
    requests = []
    for number, *offsets in spans:
        text = segments[number].text
        start, end = (before_segment[number] + len(words(text[:offset])) for offset in offsets)
        first = bisect_right(before_cue, max(0, start - CONTEXT)) - 1
        cues = lecture.cues[first : bisect_right(before_cue, end + CONTEXT - 1)]
        requests.append(Request(cues, start - before_cue[first], end - before_cue[first]))
    return requests
