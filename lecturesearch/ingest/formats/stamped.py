"""Text with a start time here and there, as Otter, Teams, Zoom and YouTube's panel give it.

A time inside a sentence is speech, so a file's stamps must all stand in one way, and in order.
"""

import re
from itertools import pairwise

from lecturesearch.ingest.caption import TIME_CODE, Caption, is_time_of_day, seconds, since_first
from lecturesearch.ingest.name_shapes import reads_as_speech
from lecturesearch.ingest.speakers import without_name_lines

_STAMP = rf"(?:{TIME_CODE}|\d{{1,3}}:[0-5]\d(?::[0-5]\d)?(?:[.,]\d{{1,3}})?)"
_TIME = rf"(?P<start>{_STAMP})(?: ?(?:-|–|—|-?->) ?{_STAMP})?"
_NAME = (
    r"(?:[A-ZÀ-Þ][\w.'’-]*+(?:,? (?:[A-ZÀ-Þ\d(][\w.'’)-]*+|van|von|de|der)){0,4}"
    r"|[^\W\x00-\u2fff]{2,4}+\d?)"  # in Chinese
)
_ANY_NAME = r"[^\s:][^\n:]{0,80}?"
_DASH = r"(?: *+(?:[:|]|[-–—](?= )))?"
_UNIT = r"(?i:hour|heure|hora|stunde|minut[eo]|seconde?|sekunde|segundo)[sn]?"
_SPELLED_OUT = rf"(?:\s*+(?:\d+ {_UNIT}(?:,| \w+(?= \d))? ?)++(?=\n))?"  # for screen readers

# Each opens with the line break before it, which is far quicker to look for than `^`.
_ALONE = re.compile(rf"\n *+{_TIME}{_SPELLED_OUT} *+(?=\n)")
_ZOOM = re.compile(rf"\n *+\[[^\n]{{1,80}}\] ++{_TIME} *+(?=\n)")
_AFTER_NAME = re.compile(
    rf"\n(?=[^\n:]*+:) *+(?:(?P<name>{_NAME}(?= \d)|{_ANY_NAME}(?=  )) ++)?{_TIME} *+(?=\n)"
)
_AFTER_ANY_NAME = re.compile(rf"\n(?=[^\n:]*+:) *+(?P<name>{_ANY_NAME}) ++{_TIME} *+(?=\n\s*+\S)")
_BETWEEN = re.compile(  # a name and its speech, as Rev has it
    rf"\n(?=[^\n:]*+:) *+(?:{_ANY_NAME}(?=  )|{_NAME}(?= \d\d:\d\d:)) ++{_TIME}:? ++(?=\S)"
)
_BRACKETED = re.compile(
    rf"\n(?=[^\n:]*+[:;]) *+(?:(?:{_NAME}(?= *+[\[(][\d:.]+[\])] *+[:\n])"
    rf"|{_ANY_NAME}(?::|(?= [\[(][\d:.]+[\])]:))) *+)?"
    rf"[\[(] ?{_TIME} ?[\])]{_DASH}"
)
_LEADING = re.compile(rf"\n *+(?:\d{{4}}-\d\d-\d\d )?{_TIME}{_DASH}(?=\s)")
_IN_SECONDS = re.compile(r"\n *+\[ *+(?P<start>\d{1,6}\.\d{1,3})s -> *+[\d.]++s\]")
_LAYOUTS = [_ALONE, _ZOOM, _AFTER_NAME, _BRACKETED, _LEADING, _BETWEEN, _IN_SECONDS]

_IN_PASSING = re.compile(rf"\[(?<=\s\[)(?P<start>{_STAMP})\]")
_SENTENCE = re.compile(r"^\D.*[^\W\d]{2}[.?!。？！]\W{0,9}$|(?: [a-z']++){5}|^[a-z' ]++$")
_TRANSCRIBING = re.compile("(?i)trans[ck]ri|[转轉][录錄]")
_LONGEST_TITLE = 500  # characters


def read_stamped(text: str) -> list[Caption] | None:
    """A caption from each time stamp to the next, or `None` if the text is not laid out by time."""
    text = "\n" + text.replace("\t", "  ") + "\n"
    found = max((list(layout.finditer(text)) for layout in _LAYOUTS), key=len)
    if not found or not _is_laid_out_by(found, text):
        return None
    if found[0].re is _AFTER_NAME:
        found = _with_typed_names(found, text)
    if found[0].re is _BRACKETED:
        ends = {stamp.end("start") for stamp in found}
        found += (one for one in _IN_PASSING.finditer(text) if one.end("start") not in ends)
        found.sort(key=re.Match.start)
    stamps, starts = _in_order(found)
    bodies = [text[a.end() : b.start()] for a, b in pairwise(stamps)] + [text[stamps[-1].end() :]]
    opening = text[: stamps[0].start()]
    if stamps[0].re is _ALONE and opening.strip() and not bodies[-1].strip():
        opening, bodies = "", [opening, *bodies[:-1]]  # Panopto puts each time under its text
    if names := {stamp.groupdict().get("name") for stamp in stamps} - {None}:
        bodies[-1] = _without_sign_off(bodies[-1], tuple(map(str, names)))
    captions = list(map(Caption, starts, [*starts[1:], starts[-1]], without_name_lines(bodies)))
    return [Caption(0.0, starts[0], _without_title_block(opening)), *captions]


def _with_typed_names(stamps: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """Where names stand before the stamps, one without capitals is a name too."""
    ends = {stamp.end() for stamp in stamps}
    others = [
        stamp
        for stamp in _AFTER_ANY_NAME.finditer(text)
        if stamp.end() not in ends
        and stamp.start() not in ends  # the line under a name is speech
        and not reads_as_speech(stamp["name"])
    ]
    return sorted([*stamps, *others], key=re.Match.start)


def _is_laid_out_by(stamps: list[re.Match[str]], text: str) -> bool:
    """Whether these stamps time the text, and are not a timetable or chance times in prose."""
    if stamps[0].re in (_LEADING, _BETWEEN):
        opening_lines = len(re.findall(r"\n\s*\n", text.strip())) + 1
        is_each_line = len(stamps) > len(re.findall(r"\n *\S", text)) / 2
        return len(stamps) > 1 and (is_each_line or len(stamps) > opening_lines / 2 >= 1)
    opening = text[: stamps[0].start()]
    if len(stamps) == 1:
        return seconds(stamps[0]["start"]) < 60 and not _without_title_block(opening).strip()
    return len(opening) < max(len(text) / 2, _LONGEST_TITLE)


def _in_order(stamps: list[re.Match[str]]) -> tuple[list[re.Match[str]], list[float]]:
    """The stamps and their times, without any that is out of step with both its neighbours."""
    times = [seconds(stamp["start"]) for stamp in stamps]
    if stamps[0].re is _ZOOM or is_time_of_day(stamps[0]["start"]):
        times = since_first(times)
    kept: list[int] = []
    for at, (time, following) in enumerate(pairwise([*times, times[-1]])):
        before = times[kept[-1]] if kept else 0
        if before <= time <= following or before > following or stamps[at].re is _ZOOM:
            kept.append(at)
    return [stamps[at] for at in kept], [times[at] for at in kept]


def _without_title_block(opening: str) -> str:
    """The opening without its title, date and lists of names, which are not sentences."""
    if len(opening) > _LONGEST_TITLE:
        return opening
    sentences = filter(_SENTENCE.search, opening.split("\n"))
    return "\n".join(line for line in sentences if not _TRANSCRIBING.search(line))


def _without_sign_off(body: str, names: tuple[str, ...]) -> str:
    """The last caption without Teams's "NAME stopped transcription", in any language."""
    before, _, last = body.rstrip().rpartition("\n")
    is_sign_off = last.strip().startswith(names) and _TRANSCRIBING.search(last)
    return before if is_sign_off else body
