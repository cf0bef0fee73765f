"""SRT and WebVTT. Both are a line of times followed by text, and real files mix their habits."""

import re
from itertools import pairwise
from operator import itemgetter

from lecturesearch.errors import UnreadableError
from lecturesearch.model import Cue

_STAMP = r"(?:\d{1,4}:){1,2}\d\d?(?:[.,]\d{1,9})?"
_TIMING = re.compile(rf"\n[ \t]*+({_STAMP})[ \t]*+--?>[ \t]*+({_STAMP})(?![\w:]).*")
# A line of times that went wrong, or that a cut-off file ends in.
_DAMAGED_TIMING = re.compile(r"\n[ \t]*+\d+:\d+:\S*[ \t]*+--?>.*|\n\d\d:\d\d:\d\d[.,]\d*\s*\Z")
_VTT_BLOCK = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*")
_WORD_TIME = re.compile(r"<\d[\d:.]+><c>")


def is_webvtt(text: str) -> bool:
    return text.lstrip()[:6].upper() == "WEBVTT"


def is_captions(text: str) -> bool:
    return is_webvtt(text) or _TIMING.search(f"\n{text}") is not None


def read_captions(text: str) -> list[Cue]:
    """The cues in order of time, their text still holding its markup and line breaks."""
    header, *pieces = _TIMING.split(f"\n{text}")
    starts, ends, bodies = pieces[0::3], pieces[1::3], pieces[2::3]
    # It would otherwise be published as speech, or its cue lost.
    if damage := _DAMAGED_TIMING.search("".join([header, *bodies])):
        line = text.count("\n", 0, text.rfind(damage[0].strip())) + 1
        raise UnreadableError(f"line {line} has a damaged time stamp: {damage[0].strip()[:40]!r}")
    webvtt = is_webvtt(text)
    if webvtt:
        bodies = [_VTT_BLOCK.sub("", body) for body in bodies]
    numbered = header.rstrip().rpartition("\n")[2].strip().isdecimal()
    bodies[:-1] = [_without_next_label(body, numbered, webvtt) for body in bodies[:-1]]
    cues = list(map(Cue, map(_seconds, starts), map(_seconds, ends), map(str.strip, bodies)))
    cues.sort(key=itemgetter(0))
    return _unroll(cues) if _WORD_TIME.search(text) else cues


def _seconds(stamp: str) -> float:
    *hours, minutes, seconds = stamp.replace(",", ".").split(":")
    return round(3600 * int(*hours) + 60 * int(minutes) + float(seconds), 3)


def _without_next_label(body: str, numbered: bool, may_be_named: bool) -> str:
    """Drop the next cue's number or name, which stands just above its times."""
    before, _, last = (body.rstrip() if numbered else body).rpartition("\n")
    stands_alone = before.rstrip(" \t").endswith("\n")
    if last.strip().isdecimal():
        return before if numbered or stands_alone else body
    return before if may_be_named and before.endswith("\n") and body.endswith(last) else body


def _unroll(cues: list[Cue]) -> list[Cue]:
    """Rolling captions open each cue with the line that closed the one before."""
    unrolled = cues[:1]
    for previous, cue in pairwise(cues):
        first, _, rest = cue.text.partition("\n")
        shown = re.sub(r"<[^<>]*>", "", previous.text.rpartition("\n")[2])
        unrolled.append(cue._replace(text=rest) if first.strip() == shown.strip() else cue)
    return unrolled
