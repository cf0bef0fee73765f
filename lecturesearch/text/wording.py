"""Times, counts and excerpts as people read them, for the terminal and the site alike."""

import re
import shlex
import sys

from lecturesearch.text.script import UNSPACED, has_syllables

_LAST_WORD = rf"(?<![^ {UNSPACED}])[^ {UNSPACED}]*\Z"


def clock(seconds: float) -> str:
    """A time as a player shows it: 75.2 seconds is "1:15"."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def where(title: str, slide: int | None, start: float | None) -> str:
    """A place in a lecture, such as "Humidity, at 1:15" or "Humidity, slide 3"."""
    if slide:
        return f"{title}, slide {slide}"
    return title if start is None else f"{title}, at {clock(start)}"


def duration(seconds: float) -> str:
    """A length of time to the nearest minute, such as "1 h 5 min"."""
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 lecture" or "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def to_install(extra: str) -> str:
    """The shell command that installs one of this package's extras for the running Python."""
    return shlex.join([sys.executable, "-m", "pip", "install", f"lecturesearch[{extra}]"])


def lead_out(text: str, reach: int) -> str:
    """The whole words within `reach` columns of the start, with an ellipsis for the rest."""
    if has_syllables(text[:reach]):
        reach //= 2
    if len(text) <= reach:
        return text
    return re.sub(_LAST_WORD, "", text[: reach + 1]).rstrip() + " …"


def lead_in(text: str, reach: int) -> str:
    """The whole words within `reach` columns of the end, with an ellipsis for the rest."""
    return lead_out(text[::-1], reach)[::-1]
