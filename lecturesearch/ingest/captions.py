"""SRT and WebVTT. Both are a line of times followed by text, and real files mix their habits."""

import re
from itertools import pairwise

from lecturesearch.errors import UnreadableError
from lecturesearch.model import Cue

_STAMP = r"(?:(\d{1,4}):)?(\d{1,4}):(\d\d?)(?:[.,](\d{1,9}))?"
_TIMING = re.compile(rf"^[ \t]*{_STAMP}[ \t]*--?>[ \t]*{_STAMP}.*$", re.MULTILINE)
_DAMAGED_TIMING = re.compile(
    r"^[ \t]*\d+:\d+:\S*[ \t]*--?>.*|^\d\d:\d\d:\d\d[.,]\d*\Z", re.MULTILINE
)
_VTT_BLOCK = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*")
_WORD_TIME = re.compile(r"<\d[\d:.]+><c>")


def is_webvtt(text: str) -> bool:
    return text.lstrip()[:6].upper() == "WEBVTT"


def is_captions(text: str) -> bool:
    return is_webvtt(text) or _TIMING.search(text) is not None


def read_captions(text: str) -> list[Cue]:
    """The cues in order of time, their text still holding its markup and line breaks."""
    timings = list(_TIMING.finditer(text))
    if not timings:
        return []
    webvtt = is_webvtt(text)
    numbered = text[: timings[0].start()].rstrip().rpartition("\n")[2].strip().isdecimal()
    ends = [timing.start() for timing in timings[1:]]
    cues = []
    for timing, end in zip(timings, [*ends, len(text)], strict=True):
        _refuse_damage(text, timing.end(), end)
        body = text[timing.end() : end]
        if webvtt:
            body = _VTT_BLOCK.sub("", body)
        if end < len(text):
            body = _without_next_label(body, numbered=numbered, named=webvtt)
        stamps = timing.groups("0")
        cues.append(Cue(_seconds(*stamps[:4]), _seconds(*stamps[4:]), body.strip()))
    cues.sort(key=lambda cue: cue.start or 0)
    return _unroll(cues) if _WORD_TIME.search(text) else cues


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return float(f"{3600 * int(hours) + 60 * int(minutes) + int(seconds)}.{fraction}")


def _refuse_damage(text: str, start: int, end: int) -> None:
    """A broken line of times would otherwise be published as speech."""
    if damage := _DAMAGED_TIMING.search(text, start, end):
        line = text.count("\n", 0, damage.start()) + 1
        raise UnreadableError(f"line {line} has a damaged time stamp: {damage[0].strip()[:40]!r}")


def _without_next_label(body: str, *, numbered: bool, named: bool) -> str:
    """Drop the next cue's number or name, which stands just above its times."""
    before, _, last = (body.rstrip() if numbered else body[:-1]).rpartition("\n")
    stands_alone = before != "" and not before.rpartition("\n")[2].strip()
    if last.strip().isdecimal():
        return before if numbered or stands_alone else body
    return before if named and before.endswith("\n") and body.endswith(f"{last}\n") else body


def _unroll(cues: list[Cue]) -> list[Cue]:
    """Rolling captions open each cue with the line that closed the one before."""
    unrolled = cues[:1]
    for previous, cue in pairwise(cues):
        first, _, rest = cue.text.partition("\n")
        shown = re.sub(r"<[^<>]*>", "", previous.text.rpartition("\n")[2])
        unrolled.append(cue._replace(text=rest) if first.strip() == shown.strip() else cue)
    return unrolled
