"""The values that pass from one step to the next. Times are in seconds; `None` means untimed."""

from bisect import bisect_right
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Self

from lecturesearch.errors import UsageError

LONGEST_TERM = 5  # words
Seconds = int | float  # with `int` named, a time of 0 is decoded as it was saved, not as 0.0


class Cue(NamedTuple):
    """A caption, a word where the file times each word, or a paragraph of untimed text."""

    start: Seconds | None
    end: Seconds | None
    text: str


class Lecture(NamedTuple):
    """What was said in one lecture. Its id is its file's path in the course, less suffixes."""

    id: str
    title: str
    cues: list[Cue]


class Turn(NamedTuple):
    """What someone in the audience said, and about how many characters into the lecture."""

    offset: int
    text: str


class Slide(NamedTuple):
    """The text on one page of a deck. Pages count from 1."""

    page: int
    heading: str
    text: str


class Recording(NamedTuple):
    """An audio or video file that has been found whole and has sound."""

    file: str
    path: Path
    stamp: str  # its size and time when it was examined
    content: str  # a digest
    seconds: float


class Segment(NamedTuple):
    """About a hundred words of one lecture, or one slide: the unit that is tagged and indexed."""

    lecture: str
    anchor: str
    text: str
    cue_offsets: list[int]
    cue_starts: list[Seconds | None]
    slide: int | None = None  # its page, if this is a slide

    @property
    def start(self) -> float | None:
        """When the segment's first cue starts."""
        return self.cue_starts[0]

    def time_at(self, offset: int) -> float | None:
        """The start of the cue that holds the character at `offset` of the text."""
        return self.cue_starts[bisect_right(self.cue_offsets, offset) - 1]


class Method(StrEnum):
    """A way of ranking a course's terms. docs/method.md describes each."""

    TWO_STAGE = "two-stage"
    PAPER = "paper"
    TCS = "tcs"
    TFIDF = "tfidf"
    KMEANS = "kmeans"
    TCS_WIKIPEDIA = "tcs-wikipedia"
    TCS_WEB = "tcs-web"
    TCS_DOCUMENTS = "tcs-documents"
    WTCS = "wtcs"
    SVM = "svm"
    ADABOOST = "adaboost"
    NEURAL = "neural"

    @classmethod
    def named(cls, name: str) -> Self:
        """The method with this name. Raises `UsageError`, listing the names, if there is none."""
        if name not in list(cls):
            raise UsageError(f"unknown method {name!r}; choose from {', '.join(cls)}")
        return cls(name)

    @property
    def source(self) -> str | None:
        """The one outside source that the method scores by, such as "web", or `None`."""
        return self.removeprefix("tcs-") if self.startswith("tcs-") else None

    @property
    def needs_outside(self) -> bool:
        """Whether the method needs documents from outside the course."""
        return self.source is not None or self == Method.WTCS

    @property
    def is_supervised(self) -> bool:
        """Whether the method learns from a list of true terms."""
        return self in (Method.SVM, Method.ADABOOST, Method.NEURAL)

    @property
    def can_be_first_stage(self) -> bool:
        """Whether the method's scores can start the `paper` method."""
        return self.needs_outside or self in (Method.TFIDF, Method.TCS, Method.TWO_STAGE)


class Term(NamedTuple):
    """A ranked candidate. `key` is its folded, singular form; `term` is how it is written."""

    key: str
    term: str
    score: float
    mentions: int
    accepted: bool


class Mention(NamedTuple):
    """A key term at a range of characters in a segment's text."""

    start: int
    end: int
    key: str


class Definition(NamedTuple):
    """One to three whole sentences that may define a term. They may cross segments."""

    key: str
    text: str
    start: Seconds | None  # of the first sentence
    mention: int  # the offset of the term in its segment's text
    confidence: float  # the chance that the text holds the lecturer's definition
    is_shown: bool  # it is likely enough to be called the term's definition


class TaggedSegment(NamedTuple):
    """A segment with its number in the course, and the key terms that it mentions."""

    number: int
    segment: Segment
    weights: dict[str, int]  # of its key terms, by key
    mentions: list[Mention]  # of those, in order, the longer first
    definitions: list[Definition]  # the likeliest first

    @property
    def keys(self) -> list[str]:
        """The keys of the segment's key terms, the weightiest first."""
        return sorted(self.weights, key=lambda key: (-self.weights[key], key))


class Problem(NamedTuple):
    """Something wrong with a file, which is named by its path within the course folder."""

    file: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}: {self.message}"

    def under(self, folder: str) -> Self:
        """The problem with `folder`, which ends in a slash, put before its path."""
        return self._replace(file=folder + self.file)


class LectureStatus(NamedTuple):
    """A lecture as `status` lists it: its files, and how many words were read from them."""

    id: str
    title: str
    files: list[str]  # the one that the words came from is first
    words: int
    slides: str | None
    recording: str | None
    address: str | None = None  # where it can be watched on the web

    @property
    def used_files(self) -> list[str]:
        """The files that give the lecture its words, its slides and its sound."""
        return list(dict.fromkeys(filter(None, [self.files[0], self.slides, self.recording])))

    def under(self, folder: str) -> Self:
        """The lecture with `folder`, which ends in a slash, put before its id and its paths."""
        return self._replace(
            id=folder + self.id,
            files=[folder + file for file in self.files],
            slides=self.slides and folder + self.slides,
            recording=self.recording and folder + self.recording,
        )


class Status(NamedTuple):
    """The lectures in a folder, and the problems with its files."""

    lectures: list[LectureStatus]
    problems: list[Problem]
