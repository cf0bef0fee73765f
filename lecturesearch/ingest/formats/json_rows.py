"""JSON that is a list of timed rows, as from AssemblyAI, ElevenLabs, Bilibili, Stream and scripts.

Keys are in lower case and without underscores by the time they come here.
"""

from typing import Any

import msgspec

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import Caption
from lecturesearch.ingest.formats.json_times import Time, is_clock, is_time, number_of
from lecturesearch.ingest.pace import in_seconds

# Where the list may be, finest first. Chapters, summaries and highlights are timed too.
_LISTS = (
    "words segments sentences utterances paragraphs entries body captions subtitles cues "
    "transcript result"
).split()
_STARTS = "start starttime startoffset startms from begin offset".split()
_ENDS = "end endtime endoffset endms to".split()
_DURATIONS = ["duration", "dur"]
_TEXTS = "text content punctuatedword word".split()
_ROWS_TO_JUDGE = 3  # more than one, so that a damaged first row is named
_NOT_SAID = ("spacing", "audio_event")


def read_rows(file: Any) -> list[Caption] | None:
    """A caption for each row. `None` if the file has no list of rows with times and text."""
    for rows in map(file.get, _LISTS) if isinstance(file, dict) else [file]:
        if isinstance(rows, list) and any(map(_is_timed_text, rows[:_ROWS_TO_JUDGE])):
            rows = msgspec.convert(rows, list[dict[str, Any]])
            captions = [_caption(row) for row in rows if row.get("type") not in _NOT_SAID]
            return captions if is_clock(_first(rows[0], _STARTS)) else in_seconds(captions)
    return None


def _is_timed_text(row: Any) -> bool:
    if not isinstance(row, dict) or not is_time(_first(row, _STARTS)):
        return False
    return any(key in row for key in _ENDS + _DURATIONS) and any(key in row for key in _TEXTS)


def _first(row: dict[str, Any], keys: list[str]) -> Any:
    """The value under the first of these keys that has one."""
    for key in keys:
        if (value := row.get(key)) is not None:
            return value
    return None


def _caption(row: dict[str, Any]) -> Caption:
    words = msgspec.convert(row.get("words") or [], list[dict[str, Any]])
    timed = [_timed_text(word) for word in words if _first(word, _STARTS) is not None]
    return Caption(*_timed_text(row), timed)


def _timed_text(row: dict[str, Any]) -> tuple[float, float, str]:
    if (start := _first(row, _STARTS)) is None:
        raise UnreadableError(f"is damaged: {str(_first(row, _TEXTS))[:40]!r} has no start time")
    start, end = _number(start), _first(row, _ENDS)
    end = start + _number(_first(row, _DURATIONS) or 0) if end is None else _number(end)
    return start, end, msgspec.convert(_first(row, _TEXTS) or "", str)


def _number(time: Any) -> float:
    return time if type(time) is float else number_of(msgspec.convert(time, Time))
