"""Write cues as WebVTT, for a player to show or an instructor to correct."""

from collections.abc import Iterator, Sequence
from html import escape

from lecturesearch.model import Cue
from lecturesearch.text.script import has_chinese, joined

_LINE = 70  # columns
_PAUSE = 0.7  # seconds
_SHORTEST = 0.5  # seconds; a cue with no length would never be shown


def webvtt(cues: Sequence[Cue]) -> str:
    """The text of a WebVTT file that shows these timed cues."""
    blocks = ["WEBVTT\n"]
    for line in _lines(cues):
        start = line[0].start or 0
        end = max(line[-1].end or 0, start + _SHORTEST)
        text = escape(joined(cue.text for cue in line), quote=False)
        blocks.append(f"{_stamp(start)} --> {_stamp(end)}\n{text}\n")
    return "\n".join(blocks)


def _lines(cues: Sequence[Cue]) -> Iterator[list[Cue]]:
    """Group cues into captions: single words run up to a pause, a sentence's end or a full line."""
    line: list[Cue] = []
    width = 0
    for cue in cues:
        columns = 2 * len(cue.text) if has_chinese(cue.text) else len(cue.text) + 1
        if line and (
            width + columns > _LINE
            or " " in cue.text + line[-1].text
            or line[-1].text.endswith((".", "?", "!", "。", "？", "！"))
            or (cue.start or 0) - (line[-1].end or 0) > _PAUSE
        ):
            yield line
            line, width = [], 0
        line.append(cue)
        width += columns
    yield line


def _stamp(seconds: float) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{milliseconds:03}"
