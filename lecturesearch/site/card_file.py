"""Where a course's card is kept: in the portal's state, which outlasts an unmounted course."""

from pathlib import Path
from typing import TYPE_CHECKING

from lecturesearch.state import State, digest
from lecturesearch.workspace import Workspace

if TYPE_CHECKING:
    from lecturesearch.site.card import Card


class CardFile:
    def __init__(self, out: Path, course: Workspace) -> None:
        assert course.portal
        self._state = State(course.portal.root, course.folder)
        self._prefix = f"card-{digest(str(out))}"
        # An old site must not stand in for a new one once its recordings are unwanted.
        self._name = f"{self._prefix}-{course.portal.settings.publish_recordings}"

    def exists(self) -> bool:
        return self._state.has(self._name)

    def load(self) -> "Card":
        from lecturesearch.site.card import Card  # slow to import

        return Card.from_json(self._state.load(self._name))

    def save(self, card: "Card") -> None:
        self._state.save(self._name, card)
        self._state.prune(self._prefix, keep=[self._name])
