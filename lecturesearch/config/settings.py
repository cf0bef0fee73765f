"""The optional `lecturesearch.toml` in a course folder."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from lecturesearch.errors import LectureSearchError, UsageError
from lecturesearch.ingest import names, titles
from lecturesearch.storage.digests import digest
from lecturesearch.storage.files import SETTINGS_NAME, is_settings, real_path
from lecturesearch.storage.state import State

MAX_BYTES = 1_000_000


class Settings(NamedTuple):
    """Every setting, with its default. docs/settings.md explains them."""

    title: str
    portal: bool = False  # each subfolder is a course
    description: str = ""
    url: str = ""  # where the site is published
    language: str = ""  # recognised, if not given
    model: str = ""  # for speech
    publish_recordings: bool = True
    # Lectures, by id
    order: Sequence[str] = ()
    hide: Sequence[str] = ()
    include: Sequence[str] = ()
    titles: Mapping[str, str] = {}
    media: Mapping[str, str] = {}
    chapters: Mapping[str, Sequence[str]] = {}
    # Words and terms
    replace: Mapping[str, str] = {}
    ban: Sequence[str] = ()
    pin: Sequence[str] = ()
    rename: Mapping[str, str] = {}
    merge: Mapping[str, Sequence[str]] = {}
    define: Mapping[str, str] = {}
    # Outside sources
    documents: str = ""
    wikipedia: bool = False
    wikipedia_api: str = ""
    contact: str = ""
    searxng: str = ""
    brave: bool = False

    @property
    def asks_services(self) -> bool:
        """Whether any outside service is turned on."""
        return bool(self.wikipedia or self.searxng or self.brave)

    @property
    def bearing_on_content(self) -> str:
        """The settings that the lectures, terms or index depend on, as one text."""
        lectures = (self.language, self.order, self.hide, self.include, self.titles, self.media)
        terms = (self.ban, self.pin, self.rename, self.merge, self.define)
        return repr((*lectures, self.replace, *terms))

    def documents_in(self, course: Path) -> Path | None:
        """The folder of outside documents, if one is set."""
        return real_path(course / self.documents) if self.documents else None


def settings_file(folder: Path) -> Path | None:
    """The folder's settings file, or `None`."""
    found = filter(is_settings, folder.iterdir())
    return min(found, key=lambda path: (path.name != SETTINGS_NAME, path.name), default=None)


def load_settings(folder: Path, state: State, inherited: Mapping[str, Any]) -> Settings:
    """A folder's settings, over those that it inherits and the defaults."""
    title = titles.title(names.printable(folder.name)) or "Lectures"
    return Settings(title)._replace(**{**inherited, **(given_in(folder, state) or {})})


def given_above(course: Path, state: State) -> dict[str, Any] | None:
    """The checked values in the settings of the folder above, which may be a portal."""
    is_open = os.access(course.parent, os.R_OK) and course.parent != course
    return given_in(course.parent, state, "..") if is_open else None


def given_in(folder: Path, state: State, where: str = "") -> dict[str, Any] | None:
    """The checked values in a folder's settings file; `None` if it is missing or empty."""
    if not (path := settings_file(folder)) or not (data := _bytes_of(path)).strip():
        return None

    def parsed() -> dict[str, Any]:
        from lecturesearch.config.parse import parse_settings  # slow, and seldom needed

        return parse_settings(path, data)

    return state.fresh(f"settings-{digest(where)}", dict[str, Any], digest(data), parsed)


def salvaged(folder: Path) -> dict[str, Any]:
    """What a folder's settings may mean to keep off the site, even if they cannot be parsed."""
    from lecturesearch.config.parse import salvage_settings  # slow, and seldom needed

    with suppress(OSError, LectureSearchError):
        if path := settings_file(folder):
            return salvage_settings(_bytes_of(path))
    return {}


def _bytes_of(path: Path) -> bytes:
    """A settings file's content, unless it is past the limit."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path} must be a file of at most {MAX_BYTES // 10**6} MB")
    return path.read_bytes()
