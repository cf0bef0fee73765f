"""What the pipelines of a course and of a portal have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from lecturesearch.config.workspace import Workspace
from lecturesearch.index.searchable import Searchable
from lecturesearch.runner.runner import Runner
from lecturesearch.snapshot.summary import Summary


class Update(NamedTuple):
    """What came of bringing a site up to date."""

    summary: Summary
    terms: int = 0
    changed: int = 0  # files of the site written or removed


class Pipeline(ABC):
    """The steps from one snapshot of a folder to the site in `out`. Each runs only if stale.

    Files in `skip` are left out. A writer waits for other writers, where a reader would take their
    last results, and it remembers what the settings hide. With `defers_prosody`, the site does not
    wait for mentions to be measured; that is left to the slow work.
    """

    def __init__(
        self,
        workspace: Workspace,
        runner: Runner,
        out: Path,
        *,
        skip: Collection[Path] = (),
        is_writer: bool = False,
        defers_prosody: bool = False,
    ) -> None:
        self.workspace, self.runner, self.out = workspace, runner, out
        self._is_writer, self._defers_prosody = is_writer, defers_prosody
        self._take_snapshot(skip)

    @abstractmethod
    def summary(self) -> Summary:
        """The lectures, and each file's role."""

    @abstractmethod
    def index(self) -> AbstractContextManager[Searchable]:
        """The index, open for searching."""

    @abstractmethod
    def draft(self) -> None:
        """Make new lectures searchable on the site at once, with the terms as they are."""

    @abstractmethod
    def update(self) -> Update:
        """Bring the terms, the index and the site up to date."""

    @abstractmethod
    def unfinished(self) -> dict[str, Workspace]:
        """The courses that have slow work to do, by what goes before the names of their files."""

    @abstractmethod
    def page_of(self, lecture: str) -> str:
        """The address in the site of the lecture with this id."""

    @abstractmethod
    def _take_snapshot(self, skip: Collection[Path]) -> None: ...
