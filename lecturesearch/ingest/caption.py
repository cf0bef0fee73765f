"""What every format's reader gives."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

CLOCK = r"(?:\d{1,4}:){1,2}\d\d?(?:[.,]\d{1,9})?"
TIME_CODE = r"\d\d?[:;]\d\d[:;]\d\d[:;]\d\d"  # a video editor's, which ends in frames
_FRAME_RATE = 30  # files do not give theirs; at 24 or 25, a time is at most 0.2 s early


class Caption(NamedTuple):
    """Text as the file has it. `words` are the timed pieces of that text, if it has any."""

    start: float | None
    end: float | None
    text: str
    words: Sequence[tuple[float, float, str]] = ()


def seconds(clock: str) -> float:
    """The time that a clock or a time code shows, such as 75.5 for "1:15,5"."""
    if clock[-4:-3] in (".", ",") and clock[0] != "-":
        return (_milliseconds(clock[:-4]) + int(clock[-3:])) / 1000
    return _milliseconds(clock) / 1000


@lru_cache(maxsize=1 << 14)  # every lecture of a course passes the same whole seconds
def _milliseconds(clock: str) -> int:
    if clock.startswith("-"):  # as shifting captions earlier leaves behind
        return 0
    parts = list(map(float, clock.replace(",", ".").replace(";", ":").split(":")))
    frames = min(parts.pop(), _FRAME_RATE - 1) if len(parts) == 4 else 0
    whole = sum(part * 60**place for place, part in enumerate(reversed(parts)))
    return round(1000 * (whole + frames / _FRAME_RATE))


def is_time_of_day(first_stamp: str) -> bool:
    """Whether a file's stamps are times of day, as in live captions: no lecture starts so late."""
    return first_stamp[-3:-2] == ":" and seconds(first_stamp) >= 5 * 3600


def since_first(times_of_day: list[float]) -> list[float]:
    """Times of day as seconds since the first. The clock may pass midnight, or have 12 hours."""
    return [round((time - times_of_day[0]) % (12 * 3600), 3) for time in times_of_day]


def with_words(start: float, end: float, pieces: Sequence[str], starts: list[float]) -> Caption:
    """A caption whose pieces each last until the next begins."""
    words = list(zip(starts, [*starts[1:], end], pieces, strict=False))
    return Caption(start, end, "".join(pieces), words)
