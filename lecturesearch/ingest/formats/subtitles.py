"""SRT, WebVTT and SBV. Each is a line of times and then text, and real files mix their habits."""

import re
from itertools import groupby, pairwise
from operator import itemgetter

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import (
    CLOCK,
    Caption,
    is_time_of_day,
    seconds,
    since_first,
    with_words,
)
from lecturesearch.ingest.speakers import without_name_lines

_STAMP = f"-?{CLOCK}"
_SPACE = r"[^\S\n]*+"
# A short arrow counts only after milliseconds, since "10:00 -> 10:50" may be speech.
_ARROW = rf"(?:{_SPACE}(?:---?|[–—])|(?<=\d{{3}}){_SPACE}-) ?>{_SPACE}"
_SETTINGS = r"(?:[ \t]+[A-Za-z]\w*:\S+)*"
_NO_END = r"(?:(?<=\d{3} -->)|(?<=\d{3} --> ))(?=\n\s*+\S)"
_TIMING = re.compile(
    rf"\n{_SPACE}({_STAMP}){_ARROW}(?:({_STAMP})(?![:,.]?\w|:){_SETTINGS}|{_NO_END})"
)
_SBV_TIMING = re.compile(rf"\n{_SPACE}({CLOCK})(?<=\.\d{{3}}), ?({CLOCK}){_SPACE}(?=\n|\Z)")
_DAMAGED_TIMING = re.compile(
    r"\n(?=[^\n:]{0,20}:)(?:"
    rf"{_SPACE}{_STAMP}{_ARROW}.*|.{{0,20}}{_ARROW}{_STAMP}.*"  # one end is garbled
    # The arrow is. Ratios and lap times are speech: they lack a whole stamp, or have words by them.
    r"|(?=.{0,60}?(?:\d:\d\d:\d\d[.,]\d|\d\d:\d\d\.\d{3}))(?!(?:.{0,40}?\b[^\W\d]{2,}+){2})"
    r"(?:[^\n<a-z]{0,20}\d:\d\d[^\n<]{0,20}\d:\d\d[.,]\d{3}|[\d:]{5,9}[.,]\d[^\n<]{0,20}\d:\d\d).*"
    r"|0\d:[\d:.,]*+[ -]*+\s*+\Z)"  # the file stops here
)
_VTT_BLOCK = re.compile(rf"\n{_SPACE}\n(?:NOTE|STYLE|REGION)\b.*(?:\n{_SPACE}\S.*)*")
_LATER_HEADER = re.compile(r"\n\ufeff?WEBVTT\b.*(?:\n(?:X-TIMESTAMP-MAP=|\w+: ).*)*")
_STREAM_TIME = re.compile(r"X-TIMESTAMP-MAP=.{0,40}?MPEGTS:(\d{1,12})")
_LOCAL_TIME = re.compile(rf"X-TIMESTAMP-MAP=.{{0,40}}?LOCAL:({CLOCK})")
_STREAM_TICKS = 90_000  # a second
_WORD_TIME = re.compile(rf"<({CLOCK})>")
_AUTO_CAPTION = re.compile(r"<c>(?<=\d><c>)")
_TAG = re.compile("<[^<>]*>")
_UNDERLINE = re.compile("</?u>")
_UNDERLINED = re.compile("<u>([^<]*)</u>")
_LONGEST_TITLE = 12  # words; anything longer before the first cue is kept as speech


def _is_webvtt(text: str) -> bool:
    return text.lstrip()[:6].upper() == "WEBVTT"


def is_subtitles(text: str, *, expected: bool) -> bool:
    """Whether the text is SRT, WebVTT or SBV.

    Unless subtitles are `expected`, lines of times late in prose are taken for an aside.
    """
    within = f"\n{text}" if expected else f"\n{text[: len(text) // 2 + 40]}"
    return _is_webvtt(text) or bool(_TIMING.search(within) or _SBV_TIMING.search(within))


def read_subtitles(text: str) -> list[Caption]:
    """The captions of SRT, WebVTT or SBV in order of time, with rolling lines said once."""
    if is_automatic := _AUTO_CAPTION.search(text) is not None:
        text = text.replace("<c>", "").replace("</c>", "")
    pieces = _TIMING.split(f"\n{text}")
    if len(pieces) == 1:
        pieces = _SBV_TIMING.split(pieces[0].replace("[br]", "\n"))
    starts, ends, bodies = pieces[1::3], pieces[2::3], pieces[0::3]
    shifts = []
    if _LATER_HEADER.search(text):
        shifts = _shifts(bodies[:-1])
        bodies[1:] = [_LATER_HEADER.sub("\n", body) for body in bodies[1:]]
    if None in ends:  # then a cue lasts until the next begins
        ends = [end or then for end, then in zip(ends, [*starts[1:], starts[-1]], strict=True)]
    # It would otherwise be published as speech, and its cue get the wrong time.
    if damage := _DAMAGED_TIMING.search("".join(bodies)):
        line = text.count("\n", 0, text.rfind(damage[0].strip())) + 1
        raise UnreadableError(f"line {line} has a damaged time stamp: {damage[0].strip()[:40]!r}")

    webvtt = _is_webvtt(text)
    if not starts and len(_VTT_BLOCK.sub("", text).split()) > _LONGEST_TITLE:
        raise UnreadableError("has no captions: it begins as WebVTT, but its text has no times")
    if webvtt and _VTT_BLOCK.search(text):
        bodies = [_VTT_BLOCK.sub("", body) for body in bodies]
    numbered = bodies[0].rstrip().rpartition("\n")[2].strip().isdecimal()
    named = re.search(r"\n\n.+\Z", bodies[0]) is not None
    labelled = [_without_next_label(body, numbered, named, webvtt) for body in bodies[:-1]]
    header, *bodies = map(str.strip, [*labelled, bodies[-1]])
    if not is_automatic:
        bodies = without_name_lines(bodies)
    times = list(map(seconds, starts + ends))
    if starts and is_time_of_day(starts[0]):
        times = since_first(times)
    if shifts:
        times = [round(time + shift, 3) for time, shift in zip(times, 2 * shifts, strict=True)]
    cues = list(map(Caption, times, times[len(starts) :], bodies))
    if shifts:  # a cue that spans two pieces is in both
        cues = list(dict.fromkeys(cues))
    if not webvtt and len(header.split()) > _LONGEST_TITLE:
        cues.insert(0, Caption(0.0, 0.0, header))
    cues.sort(key=itemgetter(0))
    if "<u>" in text:
        cues = _unhighlighted(cues)
    cues = _unrolled(cues, for_certain=is_automatic)
    return [_with_word_times(cue) for cue in cues if cue.text] if _WORD_TIME.search(text) else cues


def titled_times(text: str) -> list[tuple[float, str]]:
    """Each cue's start with its first paragraph as written, from SRT or WebVTT."""
    pieces = _TIMING.split(f"\n{text}")
    is_numbered = pieces[0].rstrip().rpartition("\n")[2].strip().isdecimal()
    bodies = [_without_next_label(body, is_numbered, True, True) for body in pieces[3:-1:3]]
    return [
        (seconds(start), re.split(r"\n\s*\n", body.strip())[0])
        for start, body in zip(pieces[1::3], [*bodies, pieces[-1]], strict=False)
    ]


def _shifts(before_cues: list[str]) -> list[float]:
    """What to add to each cue's times, where the joined pieces of a stream each have a clock."""
    origins, origin = [], None
    for text in before_cues:
        if (stream := _STREAM_TIME.findall(text)) and (local := _LOCAL_TIME.findall(text)):
            origin = int(stream[-1]) / _STREAM_TICKS - seconds(local[-1])
        origins.append(origin)
    first = min((origin for origin in origins if origin is not None), default=0)
    return [0 if origin is None else origin - first for origin in origins]


def _unhighlighted(cues: list[Caption]) -> list[Caption]:
    """Merge the cues in which Whisper repeats a line to underline each word in turn."""
    merged = []
    for text, same in groupby(cues, lambda cue: _UNDERLINE.sub("", cue.text)):
        showings = list(same)
        words = [
            (cue.start or 0, cue.end or 0, word[1])
            for cue in showings
            if (word := _UNDERLINED.search(cue.text))
        ]
        merged += [Caption(showings[0].start, showings[-1].end, text, words)] if words else showings
    return merged


def _with_word_times(caption: Caption) -> Caption:
    start, end, text, _ = caption
    pieces = _WORD_TIME.split(text)
    starts = [start or 0, *map(seconds, pieces[1::2])]
    return with_words(starts[0], end or 0, pieces[::2], starts)


def _without_next_label(body: str, numbered: bool, named: bool, webvtt: bool) -> str:
    """Drop the next cue's number or name, which stands just above its times.

    `numbered` and `named` say what the file's first cue has.
    """
    before, _, last = (body.rstrip() if numbered else body).rpartition("\n")
    stands_alone = before.rstrip(" \t").endswith("\n") and (named or before.strip() != "")
    if last.strip().isdecimal():
        return before if numbered or stands_alone else body
    return before if webvtt and stands_alone and body.endswith(last) else body


def _unrolled(cues: list[Caption], *, for_certain: bool) -> list[Caption]:
    """Undo rolling captions, which open each cue with the line that closed the one before."""
    repeats = {}
    for number, (previous, cue) in enumerate(pairwise(cues), start=1):
        first, _, rest = cue.text.partition("\n")
        shown = previous.text.rpartition("\n")[2]
        if first.strip() == (_TAG.sub("", shown) if for_certain else shown).strip():
            repeats[number] = Caption(cue.start, cue.end, rest)
    is_rolling = for_certain or sum(bool(cue.text) for cue in repeats.values()) > 1 + len(cues) / 4
    return [repeats.get(number, cue) for number, cue in enumerate(cues)] if is_rolling else cues
