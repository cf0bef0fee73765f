"""The ways in which JSON transcripts write a time."""

import re

from msgspec import Struct

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import CLOCK, TIME_CODE, seconds

_NUMBER = re.compile(r"(\d{1,12}(?:\.\d{1,20})?)s?")
_CLOCK = re.compile(f"{CLOCK}|{TIME_CODE}")


class _Duration(Struct):
    """A length of time as protocol buffers hold it."""

    seconds: float = 0
    nanos: float = 0


Time = float | str | _Duration


def is_time(value: object) -> bool:
    """Whether a value is a number, or a string that gives a time from the start and not a date."""
    if isinstance(value, str):
        return bool(_NUMBER.fullmatch(value) or _CLOCK.fullmatch(value))
    return isinstance(value, int | float)


def is_clock(time: Time) -> bool:
    """Whether a time is in minutes and seconds, which leaves no doubt about its unit."""
    return isinstance(time, str) and _CLOCK.fullmatch(time) is not None


def number_of(time: Time) -> float:
    """A time as a number: 1.5 for 1.5, "1.5", "1.5s" or "00:00:01.500"."""
    if isinstance(time, _Duration):
        return time.seconds + time.nanos / 1e9
    if not isinstance(time, str):
        return time
    if number := _NUMBER.fullmatch(time):
        return float(number[1])
    if is_clock(time):
        return seconds(time)
    raise UnreadableError(f"is not a valid transcript: {time[:40]!r} is not a time")
