"""Where things are in the site. An address depends only on its own id, key or time."""

import hashlib
import re
from functools import lru_cache

from lecturesearch.model import Segment
from lecturesearch.text.tokens import fold

COURSES = "courses"
_MEDIA_EDITION = 1  # of the way that recordings are copied; another gives every copy a new name
_LONGEST_SLUG = 100
_PLAIN = r"[a-z0-9]+(?:{0}[a-z0-9]+)*"
_PLAIN_KEY = re.compile(_PLAIN.format(" "))
_PLAIN_ID = re.compile(_PLAIN.format("[-/]"))
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def is_web_address(text: str) -> bool:
    """Whether the text is one whole http or https address."""
    return re.fullmatch(r"https?://[\w.-]+(?::\d+)?(?:[/?#]\S*)?", text, re.ASCII) is not None


def lecture_slug(lecture_id: str) -> str:
    """A lecture's or a course's id as a file name that is safe on any system."""
    return _slug(lecture_id, _PLAIN_ID)


def course_url(course_id: str) -> str:
    """The address of a course's site within a portal."""
    return f"{COURSES}/{lecture_slug(course_id)}/"


def lecture_url(lecture_id: str) -> str:
    """The address of a lecture's page within its course's site."""
    return f"lectures/{lecture_slug(lecture_id)}.html"


def segment_url(segment: Segment) -> str:
    """The address of a segment on its lecture's page."""
    return f"{lecture_url(segment.lecture)}#{segment.anchor}"


def moment_url(segment: Segment, start: float | None) -> str:
    """The address of a time within a segment, or of the segment if it has no times."""
    if start is None or start == segment.start:
        return segment_url(segment)
    return f"{lecture_url(segment.lecture)}#t{int(start)}"


def media_slug(content: str) -> str:
    """The name in `media/`, without its suffix, of the recording that has this digest."""
    return hashlib.sha256(f"{content} {_MEDIA_EDITION}".encode()).hexdigest()[:32]


def term_url(key: str) -> str:
    """The address of a key term's page within the site."""
    return f"terms/{_slug(key, _PLAIN_KEY)}.html"


@lru_cache(maxsize=1 << 12)
def _slug(name: str, plain: re.Pattern[str]) -> str:
    """A plain name spells itself. Any other loses letters, so a digest keeps it distinct."""
    if (
        plain.fullmatch(name)
        and len(name) <= _LONGEST_SLUG
        and not _RESERVED_ON_WINDOWS.fullmatch(name)
    ):
        return name.replace(" ", "-").replace("/", "--")
    letters = "-".join(re.findall("[a-z0-9]+", "-".join(map(fold, name.split()))))[:_LONGEST_SLUG]
    return f"{letters or 'x'}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"
