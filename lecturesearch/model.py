"""The values that pass from one step to the next. Times are in seconds; `None` means untimed."""

from bisect import bisect_right
from enum import StrEnum
from typing import NamedTuple, TypedDict

LONGEST_TERM = 4  # words


class Cue(NamedTuple):
    """A caption, or a paragraph of untimed text."""

    start: float | None
    end: float | None
    text: str


class Lecture(NamedTuple):
    id: str
    title: str
    cues: list[Cue]


class Segment(NamedTuple):
    """About a hundred words of one lecture: the unit that is modelled, tagged and indexed."""

    lecture: str
    anchor: str
    text: str
    cue_offsets: list[int]
    cue_starts: list[float | None]

    @property
    def start(self) -> float | None:
        return self.cue_starts[0]

    def time_at(self, offset: int) -> float | None:
        """The start of the cue that holds the character at `offset` of the text."""
        return self.cue_starts[bisect_right(self.cue_offsets, offset) - 1]


class Method(StrEnum):
    TWO_STAGE = "two-stage"
    PAPER = "paper"
    TCS = "tcs"
    TFIDF = "tfidf"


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


class Sense(TypedDict):
    """What to look up for a word or phrase of a query."""

    factors: dict[str, int]  # index keys, and what their weights are multiplied by
    marks: list[str]  # the folded words that show a match in the text
    is_key_term: bool


class Lexicon(NamedTuple):
    """The course's words, as a query needs them."""

    lemmas: dict[str, str]  # by folded word
    senses: dict[str, Sense]  # by key
    key_terms: list[str]  # folded, best first
    vocabulary: list[str]  # what a typo or a prefix may stand for, likeliest first


class Problem(NamedTuple):
    """A file that could not be read, by its path within the course folder."""

    file: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}: {self.message}"
