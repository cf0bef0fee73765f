"""The layout of a kept transcript. Every later version must open these."""

from typing import Annotated, TypedDict

from msgspec import Meta

Seconds = Annotated[float, Meta(ge=0, le=1_000_000)]


class Word(TypedDict):
    start: Seconds
    end: Seconds
    word: str


class Segment(TypedDict):
    start: Seconds
    end: Seconds
    text: str
    words: list[Word]


class Transcript(TypedDict):
    format: int
    model: str
    language: str
    until: Seconds  # how far recognition has got
    segments: list[Segment]
