"""The places in a lecture's speech where a chapter may begin."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lecturesearch.model import Segment
from lecturesearch.text.tokens import SENTENCE_END


class Position(NamedTuple):
    """A place in a list of segments: which segment, and how many characters into its text."""

    segment: int
    offset: int = 0


class Sentence(NamedTuple):
    """A sentence, or as much of one as lies in one segment."""

    position: Position
    text: str
    is_whole: bool  # it follows a full stop that is not an abbreviation's


def sentences(segments: Sequence[Segment], among: range) -> Iterator[Sentence]:
    """The sentences of the segments at these places. Cues stand in where there is no full stop."""
    for at in among:
        text = segments[at].text
        stops = [stop.end() for stop in SENTENCE_END.finditer(f"{text} ")]
        inner = (offset for offset in stops or segments[at].cue_offsets if 0 < offset < len(text))
        follows_stop = not at or bool(SENTENCE_END.search(f"{segments[at - 1].text[-3:]} "))
        for start, end in pairwise([0, *inner, len(text)]):
            is_whole = (bool(stops) if start else follows_stop) and not text[start].islower()
            yield Sentence(Position(at, start), text[start:end], is_whole)
