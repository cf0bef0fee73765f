"""What a portal's settings say of its courses."""

from typing import Any

from lecturesearch.addresses import course_url
from lecturesearch.config.lectures import given
from lecturesearch.config.settings import Settings
from lecturesearch.ingest.names import printable

_HANDED_DOWN = ("language", "model", "publish_recordings")
PORTAL_KEYS = {
    "portal",
    "title",
    "description",
    "url",
    "order",
    "hide",
    "include",
    "titles",
    *_HANDED_DOWN,
}


def inherited(portal: Settings, folder_name: str) -> dict[str, Any]:
    """The settings that a course has unless it gives its own."""
    course = printable(folder_name)
    named = {
        "title": given(portal.titles, course),
        "url": portal.url and portal.url + course_url(course),
    }
    handed_down = {key: getattr(portal, key) for key in _HANDED_DOWN}
    return handed_down | {key: value for key, value in named.items() if value}
