"""Where a course's card is kept: in the portal's state, which outlasts an unmounted course."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import convert

from lecturesearch.config.workspace import Workspace
from lecturesearch.storage.state import State, digest

if TYPE_CHECKING:
    from lecturesearch.site.portal_course import PortalCourse


class CardFile:
    def __init__(self, out: Path, course: Workspace) -> None:
        assert course.portal
        self._state = State(course.portal.root, course.folder)
        self._prefix = f"card-{digest(str(out))}"
        # An old site must not stand in for a new one once its recordings are unwanted.
        self._name = f"{self._prefix}-{course.portal.settings.publish_recordings}"

    def exists(self) -> bool:
        return self._state.has(self._name)

    def load(self) -> "PortalCourse":
        from lecturesearch.site.portal_course import PortalCourse  # slow to import

        return convert(self._state.load(self._name), PortalCourse)

    def save(self, card: "PortalCourse") -> None:
        self._state.save(self._name, card)
        self._state.prune(self._prefix, keep=[self._name])
