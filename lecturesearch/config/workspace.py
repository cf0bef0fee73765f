"""A folder, with all that work on it needs: its settings, its state, and who does the work."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from lecturesearch.config.portal import inherited
from lecturesearch.config.settings import Settings, given_above, given_in, load_settings
from lecturesearch.config.withholding import ABOVE, Withholding, withholding
from lecturesearch.runner.progress import Progress, silent
from lecturesearch.runner.runner import Workers
from lecturesearch.storage.files import require_folder
from lecturesearch.storage.recognised import TranscriptStore
from lecturesearch.storage.state import State

if TYPE_CHECKING:
    from lecturesearch.references.sources import OutsideSources

STATE_NAME = ".lecturesearch"

StrPath = str | os.PathLike[str]
_Result = TypeVar("_Result")


class Membership(NamedTuple):
    """A course's place in the portal that is the folder above it."""

    settings: Settings  # the portal's
    root: Path  # where the portal keeps what it derives from this course


class Workspace(NamedTuple):
    folder: Path
    root: Path  # of all that is derived
    model: str = ""
    scheduler: str = ""
    progress: Progress = silent
    workers: Workers = Workers()
    is_writer: bool = False  # a writer waits for another; a reader takes the last finished state
    is_one_of_many: bool = False  # at work at once, in threads that must leave the rest to workers
    unready: Collection[Path] = ()  # files that are still being copied in
    portal: Membership | None = None

    @property
    def state(self) -> State:
        return State(self.root, self.folder, is_writer=self.is_writer)

    @property
    def store(self) -> TranscriptStore:
        return TranscriptStore(self.root)

    @property
    def hands_off(self) -> bool:
        """A lone course is quicker done here than sent to another process."""
        return self.is_one_of_many or self.workers.is_cluster

    def run(self, task: Callable[..., _Result], *arguments: Any) -> _Result:
        if self.hands_off:
            return self.workers.run(task, *arguments)
        return task(*arguments, progress=self.progress)

    @property
    def helper(self) -> Workers:
        """For a task beside the work of this thread."""
        return self.workers if self.hands_off else Workers(1)

    @contextmanager
    def building(self) -> Iterator[Self]:
        """It may be nested, and connects only once."""
        if not self.scheduler:
            yield self._replace(is_writer=True)
            return
        from lecturesearch.runner.cluster import connected

        with connected(self.scheduler) as cluster:
            yield self._replace(workers=cluster, scheduler="", is_writer=True)

    def settings(self) -> Settings:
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
        return withholding(folder, found, self.root, remember=self.is_writer)

    def _given_above(self) -> dict[str, Any] | None:
        if self.portal:
            return self.portal.settings._asdict()
        return given_above(self.folder, self.state)

    def sibling_stores(self) -> list[TranscriptStore]:
        """In a portal, where a recording may have been recognised before it was moved."""
        if not self.portal:
            return []
        apart = self.portal.root.parent
        roots = [*self.folder.parent.glob(f"*/{STATE_NAME}"), *apart.glob("*"), apart.parent]
        return list(map(TranscriptStore, sorted(roots)))

    def sources(self, language: str) -> "OutsideSources":
        from lecturesearch.references.sources import OutsideSources  # slow to import

        return OutsideSources(
            self.settings(), language, self.folder, self.root / "replies", self.progress
        )
