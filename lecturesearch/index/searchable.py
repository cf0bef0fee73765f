"""What a search needs of an index, be it a course's or a portal's."""

from collections.abc import Iterator
from typing import Protocol

from lecturesearch.index.contents import IndexedLecture
from lecturesearch.model import TaggedSegment
from lecturesearch.text.lexicon import Lexicon, Posting


class Runs(Protocol):
    """Whatever knows which segments follow on from one another."""

    def run_of(self, number: int) -> range:
        """The segments that read on from this one: its lecture's speech, or a single slide."""


class Searchable(Runs, Protocol):
    """An index that can be searched. It is a sequence of tagged segments."""

    lectures: list[IndexedLecture]
    lexicon: Lexicon

    def __len__(self) -> int: ...
    def __getitem__(self, number: int) -> TaggedSegment: ...
    def lecture_of(self, number: int) -> IndexedLecture:
        """The lecture that has the segment with this number."""

    def describe(self, tagged: TaggedSegment) -> tuple[list[str], str]:
        """A segment's key terms, and the address of its course's site."""

    def postings(self, key: str) -> list[Posting]:
        """What each segment has of the word or phrase with this key."""

    def occurrences(self, phrase: list[str]) -> Iterator[tuple[int, int]]:
        """The segment, and the word within it, at which each run of these folded words starts."""
