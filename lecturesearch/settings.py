"""The optional `lecturesearch.toml` in a course folder."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from lecturesearch.errors import UsageError
from lecturesearch.files import real_path
from lecturesearch.ingest import names, titles
from lecturesearch.state import State, digest

FILE_NAME = "lecturesearch.toml"
MAX_BYTES = 1_000_000


class Settings(NamedTuple):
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
    titles: Mapping[str, str] = {}
    media: Mapping[str, str] = {}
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
        return bool(self.wikipedia or self.searxng or self.brave)

    @property
    def bearing_on_content(self) -> str:
        """Those that the lectures, the terms or the index depend on."""
        lectures = (self.language, self.order, self.hide, self.titles, self.media, self.replace)
        return repr((*lectures, self.ban, self.pin, self.rename, self.merge, self.define))

    def documents_in(self, course: Path) -> Path | None:
        return real_path(course / self.documents) if self.documents else None


def is_settings(path: Path) -> bool:
    """In any case of letters, and with the ".txt" that Notepad adds unasked."""
    return path.name.lower() in (FILE_NAME, f"{FILE_NAME}.txt")


def settings_file(folder: Path) -> Path | None:
    found = filter(is_settings, folder.iterdir())
    return min(found, key=lambda path: (path.name != FILE_NAME, path.name), default=None)


def load_settings(folder: Path, state: State, inherited: Mapping[str, Any]) -> Settings:
    title = titles.title(names.printable(folder.name)) or "Lectures"
    return Settings(title)._replace(**{**inherited, **_given(settings_file(folder), state)})


def portal_above(course: Path, state: State) -> Settings | None:
    """What a portal says of its courses holds even when one is named alone."""
    with suppress(OSError, UsageError):  # the folder above may be anything
        path = settings_file(course.parent)
        settings = Settings("")._replace(**_given(path, state, "settings-above"))
        return settings if settings.portal else None
    return None


def _given(path: Path | None, state: State, step: str = "settings") -> dict[str, Any]:
    if path is None:
        return {}
    data = _bytes_of(path)

    def parsed() -> object:
        from lecturesearch.curation.parse import parse_settings  # slow, and seldom needed

        return parse_settings(path, data)

    return state.step(step, digest(data), parsed)


def _bytes_of(path: Path) -> bytes:
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path} must be a file of at most {MAX_BYTES // 10**6} MB")
    return path.read_bytes()
