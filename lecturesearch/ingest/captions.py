"""SRT and WebVTT. Both are a line of times followed by text, and real files mix their habits."""

import re
from itertools import pairwise
from operator import itemgetter

from lecturesearch.errors import UnreadableError
from lecturesearch.model import Cue

_STAMP = r"-?(?:\d{1,4}:){1,2}\d\d?(?:[.,]\d{1,9})?"
_SPACE = r"[^\S\n]*+"
# A short arrow counts only after milliseconds, since "10:00 -> 10:50" may be speech.
_ARROW = rf"(?:{_SPACE}(?:---?|[–—])|(?<=\d{{3}}){_SPACE}-) ?>{_SPACE}"
_SETTINGS = r"(?: +[A-Za-z]\w*:\S+)*"
_TIMING = re.compile(rf"\n{_SPACE}({_STAMP}){_ARROW}({_STAMP})(?![:,.]?\w|:){_SETTINGS}")
_DAMAGED_TIMING = re.compile(
    r"\n(?=[^\n:]{0,20}:)(?:"
    rf"{_SPACE}{_STAMP}{_ARROW}.*|.{{0,20}}{_ARROW}{_STAMP}.*"  # one end is garbled
    r"|[^\n<a-z]{0,20}\d:\d\d[^\n<]{0,20}\d:\d\d[.,]\d{3}.*"  # the arrow is
    r"|[\d:]{5,9}[.,]\d[^\n<]{0,20}\d:\d\d.*"
    r"|0\d:[\d:.,]*[ -]*\s*\Z)"  # the file stops here
)
_VTT_BLOCK = re.compile(rf"\n{_SPACE}\n(?:NOTE|STYLE|REGION)\b.*(?:\n{_SPACE}\S.*)*")
_WORD_TIME = re.compile(r"<\d[\d:.]+><c>")
_LONGEST_TITLE = 12  # words; anything longer before the first cue is kept as speech


def is_webvtt(text: str) -> bool:
    return text.lstrip()[:6].upper() == "WEBVTT"


def is_captions(text: str) -> bool:
    """Whether lines of times begin in the first half, and not as an aside late in prose."""
    first = _TIMING.search(f"\n{text}")
    return is_webvtt(text) or (first is not None and first.start() < len(text) / 2)


def read_captions(text: str) -> list[Cue]:
    """The cues in order of time, their text still holding its markup and line breaks."""
    pieces = _TIMING.split(f"\n{text}")
    starts, ends, bodies = pieces[1::3], pieces[2::3], pieces[0::3]
    # It would otherwise be published as speech, and its cue get the wrong time.
    if damage := _DAMAGED_TIMING.search("".join(bodies)):
        line = text.count("\n", 0, text.rfind(damage[0].strip())) + 1
        raise UnreadableError(f"line {line} has a damaged time stamp: {damage[0].strip()[:40]!r}")

    webvtt = is_webvtt(text)
    if webvtt:
        bodies = [_VTT_BLOCK.sub("", body) for body in bodies]
    numbered = bodies[0].rstrip().rpartition("\n")[2].strip().isdecimal()
    named = re.search(r"\n\n.+\Z", bodies[0]) is not None
    labelled = [_without_next_label(body, numbered, named, webvtt) for body in bodies[:-1]]
    header, *bodies = map(str.strip, [*labelled, bodies[-1]])
    cues = list(map(Cue, map(_seconds, starts), map(_seconds, ends), bodies))
    if not webvtt and len(header.split()) > _LONGEST_TITLE:
        cues.insert(0, Cue(0.0, 0.0, header))
    cues.sort(key=itemgetter(0))
    return _unrolled(cues, for_certain=_WORD_TIME.search(text) is not None)


def _seconds(stamp: str) -> float:
    if stamp.startswith("-"):  # as shifting captions earlier leaves behind
        return 0.0
    *hours, minutes, seconds = stamp.replace(",", ".").split(":")
    return round(3600 * int(*hours) + 60 * int(minutes) + float(seconds), 3)


def _without_next_label(body: str, numbered: bool, named: bool, webvtt: bool) -> str:
    """Drop the next cue's number or name, which stands just above its times.

    `numbered` and `named` say what the file's first cue has.
    """
    before, _, last = (body.rstrip() if numbered else body).rpartition("\n")
    stands_alone = before.rstrip(" \t").endswith("\n") and (named or before.strip() != "")
    if last.strip().isdecimal():
        return before if numbered or stands_alone else body
    return before if webvtt and stands_alone and body.endswith(last) else body


def _unrolled(cues: list[Cue], *, for_certain: bool) -> list[Cue]:
    """Rolling captions open each cue with the line that closed the one before."""
    repeats = {}
    for number, (previous, cue) in enumerate(pairwise(cues), start=1):
        first, _, rest = cue.text.partition("\n")
        shown = previous.text.rpartition("\n")[2]
        if first.strip() == (re.sub("<[^<>]*>", "", shown) if for_certain else shown).strip():
            repeats[number] = cue._replace(text=rest)
    is_rolling = for_certain or sum(bool(cue.text) for cue in repeats.values()) > 1 + len(cues) / 4
    return [repeats.get(number, cue) for number, cue in enumerate(cues)] if is_rolling else cues
