"""Remember what was hidden, so that it stays hidden when it is renamed or its settings go missing.

The records are plain JSON with no signature: they outlive upgrades, and can only withhold.
"""

from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from lecturesearch.storage.files import make_own_folder, write_atomically

FORMAT = 1


class Traces(Struct, omit_defaults=True):
    """What one name in `hide` covered, by content."""

    words: list[list[int]] = []  # a fingerprint of each transcript, or of a course's files
    recordings: list[str] = []  # a digest of each
    lone_recordings: list[str] = []  # likewise, of those hidden without their lecture
    slides: list[list[int]] = []  # a fingerprint of each deck
    tracks: list[list[int]] = []  # fingerprints of each track or info file that was hidden alone


class Withheld(Struct, omit_defaults=True):
    """What one settings file keeps off the site."""

    hide: list[str] = []
    publish_recordings: bool = True


_Entry = TypeVar("_Entry")


class _File(Struct, Generic[_Entry]):
    format: int
    entries: dict[str, _Entry]


class Record(Generic[_Entry]):
    """One file of entries by name, in the state's `hidden/` folder."""

    def __init__(self, state_root: Path, name: str, entry: type[_Entry]) -> None:
        self._path = state_root / "hidden" / f"{name}.json"
        self.entries: dict[str, _Entry] = {}
        if self._path.is_file():
            shape = _File[entry]  # type: ignore[valid-type]
            try:
                self.entries = msgspec.json.decode(self._path.read_bytes(), type=shape).entries
            except msgspec.DecodeError:  # a name that is then unknown stops the build
                return

    def replace(self, entries: dict[str, _Entry]) -> None:
        """Save these entries in place of the old ones."""
        if entries != self.entries:
            make_own_folder(self._path.parent)
            write_atomically(self._path, msgspec.json.encode(_File(FORMAT, entries)), durably=True)
            self.entries = entries
