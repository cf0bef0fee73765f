"""Each lecture's chapters: those that came with it, or else those that its speech shows."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from lecturesearch.addresses import lecture_url
from lecturesearch.index.contents import IndexedLecture, TaggedCourse
from lecturesearch.ingest.chapter_marks import ChapterMark
from lecturesearch.model import TaggedSegment
from lecturesearch.site.chapters import weights
from lecturesearch.site.chapters.names import Namer, Passage
from lecturesearch.site.chapters.sentences import Position, sentences
from lecturesearch.site.chapters.topics import Urn, topic_starts
from lecturesearch.text.segments import divided
from lecturesearch.text.tokens import words

_OPENING = "Opening"  # the title of a first chapter that teaches no key term


class Chapter(NamedTuple):
    """A titled stretch of a lecture, which lasts until the next."""

    lecture: str
    title: str
    start: float | None
    anchor: str
    number: int  # of the segment in which its heading stands
    offset: int  # of the heading in that segment's text

    @property
    def url(self) -> str:
        """The chapter's address within the site."""
        return f"{lecture_url(self.lecture)}#{self.anchor}"


class Chapters:
    """The chapters of a course's lectures. `given` has those that came with them, by lecture id."""

    def __init__(
        self,
        course: TaggedCourse,
        given: Mapping[str, Sequence[ChapterMark]],
        urn: Urn = weights.URN,
    ) -> None:
        self._course, self._given, self._urn = course, given, urn

    def of(self, lecture: IndexedLecture) -> list[Chapter]:
        """A lecture's chapters in order. None are found in one that keeps to a single topic."""
        spoken = self._course.segments[lecture.spoken.start : lecture.spoken.stop]
        if lecture.id in self._given:
            return [_placed(mark, spoken) for mark in self._given[lecture.id]]
        taught = [one for one in spoken if not self._course.is_notice(one.number)]
        folded = [self._course.folded[one.number] for one in taught]
        if len(starts := topic_starts([one.segment for one in taught], folded, self._urn)) < 2:
            return []
        edges = pairwise([*starts, Position(len(taught))])
        first, *titles = self._namer.titles([list(passages(taught, *edge)) for edge in edges])
        # A stretch that teaches no term of its own carries on the chapter before it.
        named = [
            (title, taught[at].number, offset)
            for title, (at, offset) in zip([first or _OPENING, *titles], starts, strict=True)
            if title
        ]
        return list(_anchored(named, spoken)) if len(named) > 1 else []

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._course, weights.NAMING)


def passages(
    segments: Sequence[TaggedSegment], start: Position, stop: Position
) -> Iterator[Passage]:
    """What the segments mention from `start` up to `stop`."""
    for at in range(start.segment, stop.segment + bool(stop.offset)):
        mentions = segments[at].mentions
        if at in (start.segment, stop.segment):
            mentions = [one for one in mentions if start <= (at, one.start) < stop]
        yield Passage(segments[at].number, mentions)


def _anchored(
    named: Sequence[tuple[str, int, int]], spoken: Sequence[TaggedSegment]
) -> Iterator[Chapter]:
    """The chapters with these titles, segment numbers and offsets, each with a free anchor."""
    first = spoken[0].number
    cuts = {number - first: [offset] for _, number, offset in named if offset}
    pieces, added = divided([one.segment for one in spoken], cuts), 0
    for title, number, offset in named:
        added += bool(offset)
        piece = pieces[number - first + added]
        yield Chapter(piece.lecture, title, piece.start, piece.anchor, number, offset)


def _placed(mark: ChapterMark, spoken: Sequence[TaggedSegment]) -> Chapter:
    """The chapter for a mark. It keeps the mark's time, and is headed at the nearest sentence."""
    segments = [one.segment for one in spoken]
    if mark.is_timed:
        starts = [one.start or 0 for one in segments]
    else:
        starts = list(accumulate((len(words(one.text)) for one in segments[:-1]), initial=0))

    def distance(position: Position) -> float:
        at, offset = position
        if mark.is_timed:
            return abs((segments[at].time_at(offset) or 0) - mark.at)
        return abs(starts[at] + len(words(segments[at].text[:offset])) - mark.at)

    after = bisect_right(starts, mark.at)
    near = sentences(segments, range(max(0, after - 1), min(after + 1, len(segments))))
    at, offset = min((sentence.position for sentence in near), key=distance)
    start = mark.at if mark.is_timed else None
    return Chapter(segments[0].lecture, mark.title, start, mark.anchor, spoken[at].number, offset)
