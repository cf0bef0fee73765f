"""What an index holds. Segments are known by their number, which follows teaching order."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from lecturesearch.model import Problem, Seconds, TaggedSegment, Term
from lecturesearch.text.lexicon import Lexicon

CONTENTS = "contents.json"  # beside Whoosh's files


class IndexedLecture(NamedTuple):
    """A lecture's heading in an index, and which segments are its own."""

    id: str
    title: str
    duration: Seconds | None
    size: int  # how many segments it has
    slides: int  # how many of those are slides
    version: str  # a digest of all that is shown of it
    first: int = 0  # the number of its first segment

    @property
    def segments(self) -> range:
        """The numbers of its segments: the speech, and then one for each slide."""
        return range(self.first, self.first + self.size)

    @property
    def spoken(self) -> range:
        """The numbers of its segments of speech."""
        return range(self.first, self.first + self.size - self.slides)


def end_to_end(lectures: Iterable[IndexedLecture]) -> list[IndexedLecture]:
    """The lectures with their segments numbered from 0, each running on from the one before."""
    placed: list[IndexedLecture] = []
    for lecture in lectures:
        placed.append(lecture._replace(first=placed[-1].segments.stop if placed else 0))
    return placed


@dataclass(eq=False, repr=False)
class Outline:
    """The lectures of an index, in order. Its length is the number of segments."""

    lectures: list[IndexedLecture]

    def __len__(self) -> int:
        return self.lectures[-1].segments.stop

    def lecture_of(self, number: int) -> IndexedLecture:
        """The lecture that has the segment with this number."""
        return self.lectures[bisect_right(self.lectures, number, key=attrgetter("first")) - 1]

    def run_of(self, number: int) -> range:
        """The segments that read on from this one: its lecture's speech, or a single slide."""
        spoken = self.lecture_of(number).spoken
        return spoken if number in spoken else range(number, number + 1)


@dataclass(eq=False, repr=False)
class Contents(Outline):
    """All that an index holds except its segments."""

    language: str
    lexicon: Lexicon
    terms: dict[str, Term]  # the key terms by key, best first
    definitions: dict[str, str]  # the instructor's, by key
    forwards: dict[str, str]  # from the key of a renamed or merged term to its new key
    also_called: dict[str, list[str]]  # by key, for the key terms that have other names
    problems: list[Problem]  # with the settings


@dataclass(eq=False, repr=False)
class TaggedCourse(Contents):
    """A whole index in memory: the result of analysing a course, from which its site is made."""

    segments: list[TaggedSegment]
    folded: list[str]  # each segment's words, as an exact phrase is matched against them

    def is_notice(self, number: int) -> bool:
        """Whether a segment is a repeated notice, which is shown but has no words to search."""
        return not self.folded[number] and self.segments[number].segment.slide is None
