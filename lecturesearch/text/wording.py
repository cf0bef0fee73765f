"""Times, counts and excerpts as people read them, for the terminal and the site alike."""

import re
import shlex
import sys

from lecturesearch.text.script import UNSPACED, has_chinese

_LAST_WORD = rf"(?<![^ {UNSPACED}])[^ {UNSPACED}]*\Z"


def clock(seconds: float) -> str:
    """75.2 reads "1:15"."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def where(title: str, slide: int | None, start: float | None) -> str:
    if slide:
        return f"{title}, slide {slide}"
    return title if start is None else f"{title}, at {clock(start)}"


def duration(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def to_install(extra: str) -> str:
    return shlex.join([sys.executable, "-m", "pip", "install", f"lecturesearch[{extra}]"])


def lead_out(text: str, reach: int) -> str:
    """The whole words within `reach` columns of the start, with an ellipsis for the rest."""
    if has_chinese(text[:reach]):
        reach //= 2
    if len(text) <= reach:
        return text
    return re.sub(_LAST_WORD, "", text[: reach + 1]).rstrip() + " …"


def lead_in(text: str, reach: int) -> str:
    """Likewise, of the end."""
    return lead_out(text[::-1], reach)[::-1]
