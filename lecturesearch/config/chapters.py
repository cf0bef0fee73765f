"""The `[chapters]` of the settings, in which a line reads like "12:30 The dew point"."""

import re
from collections.abc import Iterable

from lecturesearch.ingest.caption import seconds
from lecturesearch.ingest.chapter_marks import ChapterMark, tidied

_LINE = re.compile(
    r"(?:(?P<clock>\d{1,4}(?::[0-5]\d){1,2}(?:\.\d{1,9})?)|w(?P<word>\d{1,6}))"
    r"(?: ?[-–—:|])? (?P<title>.*\w.*)",
    re.DOTALL,
)


def chapter_marks(lines: Iterable[str]) -> list[ChapterMark]:
    """The chapters that one lecture's lines give, in order. Raises `ValueError` for a bad line."""
    marks: dict[str, ChapterMark] = {}
    for line in lines:
        if not (found := _LINE.fullmatch(line)):
            raise ValueError(f'has {line!r}; write a time and a title, like "12:30 The dew point"')
        clock, word, title = found.groups()
        mark = ChapterMark(seconds(clock) if clock else int(word), title, is_timed=bool(clock))
        if marks.setdefault(mark.anchor, mark) is not mark:
            raise ValueError(f"has two chapters at {clock or f'w{word}'}; delete or move one")
    return tidied(marks.values())
