"""Chapters that come with a lecture: where each begins, and its title."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple

from lecturesearch.ingest.cleaning import TERMINAL_COLOUR
from lecturesearch.ingest.formats.subtitles import titled_times

_CALLED_CHAPTERS = re.compile(r"(?i)chapters?(?![a-z]|(?:_|[^\w/])*\d+(?!\d*\)))")
_MARKUP = re.compile(r"</?(?:[biuc]|v|lang|font)(?:[ .][^<>]*)?>")
_UNPRINTABLE = re.compile(f"{TERMINAL_COLOUR.pattern}|[\x00-\x1f\x7f]")
_LATEST = 1000 * 3600  # seconds


class ChapterMark(NamedTuple):
    """A chapter's title and start: in seconds, or in words if its lecture has no times."""

    at: float
    title: str
    is_timed: bool = True

    @property
    def anchor(self) -> str:
        """The place on the lecture's page, such as "t95" or "w120"."""
        return f"{'t' if self.is_timed else 'w'}{int(self.at)}"


def tidied(marks: Iterable[ChapterMark]) -> list[ChapterMark]:
    """The marks that have a title and a sound start, in order. Of two in one second, the last."""
    titled = (
        mark._replace(title=title)
        for mark in marks
        if 0 <= mark.at <= _LATEST
        and (title := " ".join(_UNPRINTABLE.sub(" ", mark.title).split()))
    )
    return sorted({mark.anchor: mark for mark in titled}.values())


def track_chapters(file: str, text: str) -> list[ChapterMark]:
    """The chapters in a WebVTT or SRT file, if its path says that it may be a track of them.

    A title is not cleaned as speech is: in "Proof: the base case", "Proof" is no speaker.
    """
    if not _CALLED_CHAPTERS.search(file):
        return []
    return tidied(
        ChapterMark(start, html.unescape(_MARKUP.sub("", title)))
        for start, title in titled_times(text)
    )
