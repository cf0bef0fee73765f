"""Join what every settings file that bears on a folder withholds, missing ones included."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lecturesearch.config.lectures import as_path
from lecturesearch.config.memory import Record, Withheld
from lecturesearch.ingest.names import printable
from lecturesearch.model import Problem
from lecturesearch.storage.files import SETTINGS_NAME

ABOVE = ".."
_MISSING = (
    "is missing or empty, so what it kept off the site stays off. "
    "To undo that, write hide = [] in it"
)


class Withholding:
    """What a folder's settings files keep off its site, by names from that folder.

    `given` is each file's values, by its own folder: "", a subfolder or `ABOVE`.
    """

    def __init__(self, folder: Path, given: Mapping[str, Mapping[str, Any]], state_root: Path):
        self._record = Record(state_root, "settings", Withheld)
        said = self._record.entries | {w: withheld(folder, w, given[w]) for w in given}
        if "publish_recordings" in given.get("", {}) and ABOVE in said:
            said[ABOVE] = Withheld(said[ABOVE].hide)
        self._said = {where: one for where, one in said.items() if one != Withheld()}
        in_force = {w: self._said[w] for w in sorted(self._said) if (folder / w).is_dir()}
        self.hide = [name for one in in_force.values() for name in one.hide]
        self.include = [
            name for w in sorted(given) for name in _from(folder, w, given[w].get("include", ()))
        ]
        # How the paths begin of the recordings that are not to be published.
        self.unplayed = [_prefix(w) for w, one in in_force.items() if not one.publish_recordings]
        self.problems = [
            Problem(f"{where}/{SETTINGS_NAME}".lstrip("/"), _MISSING)
            for where in in_force
            if where not in given
        ]

    def remember(self) -> None:
        """Keep this in force even if a settings file goes missing."""
        self._record.replace(self._said)


def withheld(folder: Path, where: str, values: Mapping[str, Any]) -> Withheld:
    """What the settings in `where` withhold, by names from `folder`."""
    return Withheld(
        _from(folder, where, values.get("hide", ())), values.get("publish_recordings", True)
    )


def _from(folder: Path, where: str, names: list[str]) -> list[str]:
    if where != ABOVE:
        return [_prefix(where) + name for name in names]
    parts = (as_path(name).partition("/") for name in names)
    own = printable(folder.name).casefold()
    return [rest for first, _, rest in parts if rest and first.casefold() == own]


def _prefix(where: str) -> str:
    return "" if where in ("", ABOVE) else printable(f"{where}/")
