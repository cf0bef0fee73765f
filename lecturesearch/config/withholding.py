"""Join what every settings file that bears on a folder withholds, missing ones included."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from lecturesearch.config.lectures import as_path
from lecturesearch.config.memory import Record, Withheld
from lecturesearch.ingest.names import printable
from lecturesearch.model import Problem
from lecturesearch.storage.files import SETTINGS_NAME

ABOVE = ".."


class Withholding(NamedTuple):
    """Names are from the folder that is being built."""

    hide: list[str]
    include: list[str]
    unplayed: list[str]  # how the paths begin of the recordings that are not to be published
    problems: list[Problem]


def withholding(
    folder: Path, given: Mapping[str, Mapping[str, Any]], state_root: Path, *, remember: bool
) -> Withholding:
    """`given` is each settings file's values, by its folder: "", a subfolder or `ABOVE`."""
    record = Record(state_root, "settings", Withheld)
    said = {where: withheld(folder, where, values) for where, values in given.items()}
    everything = record.entries | said
    if "publish_recordings" in given.get("", {}) and ABOVE in everything:
        everything[ABOVE] = Withheld(everything[ABOVE].hide)
    everything = {where: one for where, one in everything.items() if one != Withheld()}
    if remember:
        record.replace(everything)
    in_force = {where: one for where, one in everything.items() if (folder / where).is_dir()}
    cause = "is missing or empty, so what it kept off the site stays off. To undo that, write"
    return Withholding(
        hide=[name for where in sorted(in_force) for name in in_force[where].hide],
        include=[n for w in sorted(given) for n in _from(folder, w, given[w].get("include", ()))],
        unplayed=[
            printable(_prefix(w)) for w in sorted(in_force) if not in_force[w].publish_recordings
        ],
        problems=[
            Problem(f"{where}/{SETTINGS_NAME}".lstrip("/"), f"{cause} hide = [] in it")
            for where in sorted(in_force.keys() - given.keys())
        ],
    )


def withheld(folder: Path, where: str, values: Mapping[str, Any]) -> Withheld:
    """What the settings in `where` withhold, by names from `folder`."""
    return Withheld(
        _from(folder, where, values.get("hide", ())), values.get("publish_recordings", True)
    )


def _from(folder: Path, where: str, names: list[str]) -> list[str]:
    if where != ABOVE:
        return [printable(_prefix(where)) + name for name in names]
    parts = (as_path(name).partition("/") for name in names)
    own = printable(folder.name).casefold()
    return [rest for first, _, rest in parts if rest and first.casefold() == own]


def _prefix(where: str) -> str:
    return "" if where in ("", ABOVE) else f"{where}/"
