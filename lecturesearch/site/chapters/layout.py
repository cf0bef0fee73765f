"""Lay a lecture's chapters over its segments, for its page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lecturesearch.model import Mention, Segment, TaggedSegment
from lecturesearch.site.chapters.chapter import Chapter
from lecturesearch.text.segments import divided


class Paragraph(NamedTuple):
    """A segment's text up to the next chapter, with the chapters that begin at it."""

    chapters: list[Chapter]
    segment: Segment
    mentions: list[Mention]


def paragraphs(
    spoken: Sequence[TaggedSegment], chapters: Sequence[Chapter]
) -> dict[int, list[Paragraph]]:
    """Each segment's paragraphs, by its number. It has several if a chapter begins within it."""
    heading: dict[int, dict[int, list[Chapter]]] = defaultdict(lambda: {0: []})
    for chapter in chapters:
        heading[chapter.number].setdefault(chapter.offset, []).append(chapter)
    return {
        one.number: _divided(one, heading[one.number])
        if one.number in heading
        else [Paragraph([], one.segment, one.mentions)]
        for one in spoken
    }


def bands(chapters: Sequence[Chapter], spoken: range) -> list[range]:
    """The numbers of each chapter's segments, to the nearest whole segment before its start."""
    return [range(*edge) for edge in pairwise([*(one.number for one in chapters), spoken.stop])]


def spare_anchors(
    spoken: Sequence[TaggedSegment], chapters: Sequence[Chapter], linked: Mapping[int, set[str]]
) -> dict[int, list[str]]:
    """By segment number, the `linked` anchors that no passage or heading has already."""
    taken = {one.segment.anchor for one in spoken} | {one.anchor for one in chapters}
    spare = {}
    for one in spoken:
        spare[one.number] = sorted(linked.get(one.number, set()) - taken)
        taken.update(spare[one.number])
    return spare


def _divided(whole: TaggedSegment, heading: dict[int, list[Chapter]]) -> list[Paragraph]:
    offsets, found = sorted(heading), []
    for offset, piece in zip(offsets, divided([whole.segment], {0: offsets[1:]}), strict=True):
        mentions = [
            one._replace(start=one.start - offset, end=one.end - offset)
            for one in whole.mentions
            if offset <= one.start and one.end <= offset + len(piece.text)
        ]
        found.append(Paragraph(heading[offset], piece, mentions))
    return found
