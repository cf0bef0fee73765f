"""CTM, which speech decoders write with a line for each word."""

import re
from itertools import pairwise

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import Caption
from lecturesearch.ingest.formats.noise import words_among

_DECIMAL = r"(\d++(?:\.\d++)?)"
_ROW = re.compile(
    rf"\n[ \t]*+(?!;;)(\S++)[ \t]++\w\w?[ \t]++{_DECIMAL}[ \t]++{_DECIMAL}[ \t]++(\S++)"
)
_OPENING = re.compile(
    r"(?:\s*;;.*)*+\s*\S+[ \t]+\w{1,2}(?:[ \t]+\d+(?:\.\d+)?){2}[ \t]+\S+"
    r"(?:[ \t]+(?:[-\d.]+|NA)(?:[ \t]+\S+){0,2})?[ \t]*(?:\n|$)"
)
_LINE = re.compile(r"\n[ \t]*+(?!;;)(?=\S)")


def is_ctm(text: str) -> bool:
    """Whether the text opens with a row of CTM."""
    return _OPENING.match(text) is not None


def read_ctm(text: str) -> list[Caption]:
    """The captions in CTM, where a row is a recording, channel, start, duration and word."""
    text = f"\n{text}"
    rows = _ROW.findall(text)
    if len(rows) != len(_LINE.findall(text)):
        lines = (line.start() for line in _LINE.finditer(text))
        number = text.count("\n", 0, next(at for at in lines if not _ROW.match(text, at))) + 1
        raise UnreadableError(f"line {number} is damaged: it has no start, duration and word")
    words = [(at := float(start), at + float(length), word) for _, start, length, word in rows]
    if len({row[0] for row in rows}) > 1 and any(a[0] > b[0] for a, b in pairwise(words)):
        raise UnreadableError("holds the times of several recordings; give each a file of its own")
    return words_among(words)
