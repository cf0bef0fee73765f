"""What an index holds. Segments are known by their number, which follows teaching order."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from lecturesearch.model import Problem, TaggedSegment, Term
from lecturesearch.text.lexicon import Lexicon

CONTENTS = "contents.json"  # beside Whoosh's files


class IndexedLecture(NamedTuple):
    id: str
    title: str
    duration: float | None
    segments: range  # the speech, and then a segment for each slide
    slides: int
    version: str  # a digest of all that is shown of it

    @property
    def spoken(self) -> range:
        return self.segments[: len(self.segments) - self.slides]


class Outline:
    def __init__(self, rows: Sequence[Sequence[Any]]) -> None:
        """A row is like an `IndexedLecture`, with the count of its segments for their range."""
        self.lectures: list[IndexedLecture] = []
        start = 0
        for lecture, title, duration, count, slides, version in rows:
            segments = range(start, start := start + count)
            self.lectures.append(
                IndexedLecture(lecture, title, duration, segments, slides, version)
            )

    def __len__(self) -> int:
        return self.lectures[-1].segments.stop

    def lecture_of(self, number: int) -> IndexedLecture:
        after = bisect_right(self.lectures, number, key=lambda lecture: lecture.segments.start)
        return self.lectures[after - 1]

    def run_of(self, number: int) -> range:
        """The segments that read on from one another: a lecture's speech, or a single slide."""
        spoken = self.lecture_of(number).spoken
        return spoken if number in spoken else range(number, number + 1)


class Contents(Outline):
    """All but the segments. `saved` is the same as it is stored."""

    def __init__(self, saved: dict[str, Any]) -> None:
        super().__init__(saved["lectures"])
        self.saved = saved
        self.language: str = saved["language"]
        self.lexicon = Lexicon.from_json(saved["lexicon"])
        self.terms = {row[0]: Term(*row) for row in saved["terms"]}
        self.depths: dict[str, int] = saved["depths"]  # by key; see `tag`
        self.definitions: dict[str, str] = saved["definitions"]
        self.forwards: dict[str, str] = saved["forwards"]  # from old keys to their terms
        self.problems = [Problem(*row) for row in saved["problems"]]  # with the settings


class TaggedCourse(Contents):
    """A whole index, in memory."""

    def __init__(
        self, saved: dict[str, Any], segments: list[TaggedSegment], folded: list[str]
    ) -> None:
        super().__init__(saved)
        self.segments, self.folded = segments, folded  # the latter is each one's words

    def is_notice(self, number: int) -> bool:
        """Whether a segment is a repeated notice, which is shown but has no words to search."""
        return not self.folded[number] and self.segments[number].segment.slide is None
