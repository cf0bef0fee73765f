"""What a search needs of an index, be it a course's or a portal's."""

from collections.abc import Iterator
from typing import Protocol

from lecturesearch.index.contents import IndexedLecture
from lecturesearch.model import TaggedSegment
from lecturesearch.text.lexicon import Lexicon


class Runs(Protocol):
    def run_of(self, number: int) -> range: ...


class Searchable(Runs, Protocol):
    lectures: list[IndexedLecture]
    lexicon: Lexicon

    def __len__(self) -> int: ...
    def __getitem__(self, number: int) -> TaggedSegment: ...
    def lecture_of(self, number: int) -> IndexedLecture: ...
    def describe(self, tagged: TaggedSegment) -> tuple[list[str], str]: ...
    def weights(self, key: str) -> dict[int, int]: ...
    def occurrences(self, phrase: list[str]) -> Iterator[tuple[int, int]]: ...
