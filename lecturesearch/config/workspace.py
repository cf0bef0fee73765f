"""A folder's paths and settings."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from lecturesearch.addresses import course_url
from lecturesearch.config.portal import inherited
from lecturesearch.config.settings import Settings, given_above, given_in, load_settings
from lecturesearch.config.withholding import ABOVE, Withholding
from lecturesearch.ingest.names import printable
from lecturesearch.storage.files import real_path, require_folder
from lecturesearch.storage.recognised import TranscriptStore
from lecturesearch.storage.state import State

STATE_NAME = ".lecturesearch"

StrPath = str | os.PathLike[str]


class Membership(NamedTuple):
    """A course's place in the portal that is the folder above it."""

    settings: Settings  # the portal's
    root: Path  # where the portal keeps what it derives from this course


class Workspace(NamedTuple):
    """A course's or a portal's folder, and the place of all that is derived from it."""

    folder: Path
    root: Path  # of the state
    model: str = ""  # for speech, in place of the one in the settings
    portal: Membership | None = None

    @classmethod
    def at(cls, folder: StrPath, state: StrPath | None = None, model: StrPath = "") -> Self:
        """The workspace of a folder whose state is in `state`, or else in a hidden subfolder."""
        folder = real_path(folder)
        root = real_path(state or folder / STATE_NAME)
        if state and (own := root / course_url(printable(folder.name))).is_dir():
            root = own  # it is a portal's state, and this is one of its courses
        return cls(folder, root, os.fspath(model))

    def course(self, folder: Path, settings: Settings) -> Self:
        """The workspace of one of this portal's courses, given the portal's settings."""
        apart = self.root / course_url(printable(folder.name))
        root = folder / STATE_NAME if self.root == real_path(self.folder / STATE_NAME) else apart
        return self._replace(
            folder=folder, root=real_path(root), portal=Membership(settings, apart)
        )

    def site(self, out: StrPath | None = None) -> Path:
        """Where the site goes: to `out`, or else to a subfolder."""
        return real_path(out or self.folder / "site")

    @property
    def state(self) -> State:
        """The results that are kept between runs."""
        return State(self.root, self.folder)

    @property
    def store(self) -> TranscriptStore:
        """The transcripts of recognised recordings."""
        return TranscriptStore(self.root)

    def sibling_stores(self) -> list[TranscriptStore]:
        """The stores of a portal's courses, where a moved recording may have been recognised."""
        if not self.portal:
            return []
        apart = self.portal.root.parent
        roots = [*self.folder.parent.glob(f"*/{STATE_NAME}"), *apart.glob("*"), apart.parent]
        return list(map(TranscriptStore, sorted(roots)))

    def settings(self) -> Settings:
        """The folder's settings as they now stand, with those that a portal hands down."""
        require_folder(self.folder)
        above = Settings("")._replace(**self._given_above() or {})
        defaults = inherited(above, self.folder.name) if above.portal else {}
        settings = load_settings(self.folder, self.state, defaults)
        return settings._replace(model=self.model or settings.model)

    def withholding(self, subfolders: Iterable[Path] = ()) -> Withholding:
        """What is kept off the site by its settings, by those above it and by those below."""
        state, folder = self.state, self.folder
        below = {path.relative_to(folder).as_posix(): path for path in subfolders}
        given = {where: given_in(path, state, where) for where, path in below.items()}
        given |= {"": given_in(folder, state), ABOVE: self._given_above()}
        found = {where: values for where, values in given.items() if values is not None}
        return Withholding(folder, found, self.root)

    def _given_above(self) -> dict[str, Any] | None:
        if self.portal:
            return self.portal.settings._asdict()
        return given_above(self.folder, self.state)
