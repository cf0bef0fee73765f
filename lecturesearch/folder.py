"""What a course and a portal of courses both do. Each method first redoes what is stale."""

import os
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event
from typing import NamedTuple, Self

from lecturesearch.addresses import course_url
from lecturesearch.config.settings import settings_file
from lecturesearch.config.workspace import STATE_NAME, StrPath, Workspace
from lecturesearch.errors import NoLecturesError, UnreadableError, UsageError, require_positive
from lecturesearch.index.search import Results, search
from lecturesearch.index.searchable import Searchable
from lecturesearch.ingest.names import printable
from lecturesearch.model import LectureStatus, Problem, Status
from lecturesearch.pipeline.course import Published
from lecturesearch.pipeline.slow_work import Outcome, Pace, do_slow_work
from lecturesearch.pipeline.withdrawal import withdrawing
from lecturesearch.runner.progress import Progress, silent
from lecturesearch.site.changes import Changes
from lecturesearch.site.publish import check_destination
from lecturesearch.site.removal import lectures_on
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.files import SETTINGS_NAME, real_path, require_folder, write_atomically
from lecturesearch.text.wording import counted


class Build(NamedTuple):
    site: Path
    status: Status
    terms: int
    changed: int  # files of the site written or removed

    @classmethod
    def of(cls, site: Path, published: Published) -> Self:
        return cls(site, published.summary.status, published.terms, published.changed)

    def __str__(self) -> str:
        outcome = "Built" if self.changed else "Up to date:"
        lectures = counted(len(self.status.lectures), "lecture")
        return f"{outcome} {self.site} with {lectures} and {counted(self.terms, 'key term')}"


class Folder(ABC):
    """Derived state goes to `state`, or to a hidden subfolder.

    `model` is the speech model's name or folder, in place of the one in the settings. `scheduler`
    is the address of a Dask scheduler, whose workers then do the heavy parts of each build.
    """

    def __init__(
        self,
        folder: StrPath,
        *,
        state: StrPath | None = None,
        model: StrPath = "",
        progress: Progress = silent,
        scheduler: str = "",
    ) -> None:
        root = real_path(state or real_path(folder) / STATE_NAME)
        if state and (own := root / course_url(printable(real_path(folder).name))).is_dir():
            root = own  # it is a portal's state, and this is one of its courses
        self.workspace = Workspace(real_path(folder), root, os.fspath(model), scheduler, progress)

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        folder = cls.__new__(cls)
        folder.workspace = workspace
        return folder

    @property
    def folder(self) -> Path:
        return self.workspace.folder

    @abstractmethod
    def summary(self) -> Summary:
        """The next four together, from one look at the folder."""

    def status(self) -> Status:
        """Which lectures came from which files, and each file that could not be read."""
        return self.summary().status

    def skipped(self) -> list[Problem]:
        """The files that were looked at and taken to be no part of a lecture, and why."""
        return self.summary().skipped

    def pending(self) -> list[str]:
        """The recordings that `build` has yet to recognise."""
        return self.summary().pending

    def language(self) -> str:
        """The course's language as a two-letter code, as set or recognised."""
        return self.summary().language

    def search(self, query: str, *, limit: int = 10, lecture: str | None = None) -> Results:
        """The moments that answer `query`, best first; with `lecture`, in that lecture only."""
        require_positive("limit", limit)
        with self._index() as index:
            return search(index, query, limit=limit, lecture=lecture)

    def build(self, out: StrPath | None = None, *, slow_work: bool = True) -> Build:
        """Bring the terms, the index and the site up to date. The site goes to `out`.

        What has captions is published first. The slow work follows: each recording is recognised
        and published, and the outside services that are turned on are asked.
        """
        site = self.site_folder(out)
        return Build.of(site, self.publish(site, slow_work=slow_work))

    def dry_run(self, out: StrPath | None = None) -> Changes:
        """The lectures that `build` would newly publish or remove. The site is not touched."""
        require_folder(self.folder)
        check_destination(site := self.site_folder(out), self.folder)
        lectures, problems = self.status()
        before = lectures_on(site)
        failed = tuple(course_url(problem.file) for problem in problems)  # these stay as they are
        after = {page for page in before if page.startswith(failed)}
        return self.changes(before, after | {self._page_of(one.id) for one in lectures}, lectures)

    def changes(
        self, before: Mapping[str, str], after: Collection[str], lectures: Iterable[LectureStatus]
    ) -> Changes:
        """What differs between two results of `lectures_on`."""
        return Changes.between(before, after, {self._page_of(one.id): one for one in lectures})

    def publish(self, site: Path, *, slow_work: bool) -> Published:
        """As `build`, with a fuller account."""
        require_folder(self.folder)
        check_destination(site, self.folder)
        with withdrawing(site, self.folder), self.workspace.building() as workspace:
            builder = self.of(workspace)
            return builder._publish_with_slow_work(site) if slow_work else builder._publish(site)

    def publish_what_is_ready(self, site: Path) -> Published | None:
        """Nothing, if there are only recordings that wait to be recognised."""
        try:
            return self.publish(site, slow_work=False)
        except (NoLecturesError, UnreadableError):
            if self.pending():
                return None
            raise

    @abstractmethod
    def draft(self, out: StrPath | None = None) -> None:
        """Make new lectures searchable on the site at once. A build must follow."""

    def slow_work(self, stop: Event) -> Iterator[Outcome]:
        """Gives each recording as it is recognised, and each thing that fails."""
        with self.workspace.building() as workspace:
            yield from do_slow_work(self.of(workspace)._snapshots(), workspace, stop)

    def init(self) -> Path:
        """Write a settings file that explains itself, unless there is one."""
        from lecturesearch.config.starter import starter

        require_folder(self.folder)
        if existing := settings_file(self.folder):
            raise UsageError(f"{existing} exists already; edit it, or move it away first")
        try:
            lectures = self.status().lectures
        except NoLecturesError:
            lectures = []
        settings = starter(self.workspace.settings().title, lectures)
        write_atomically(self.folder / SETTINGS_NAME, settings.encode())
        return self.folder / SETTINGS_NAME

    def site_folder(self, out: StrPath | None = None) -> Path:
        return real_path(out or self.folder / "site")

    def _publish_with_slow_work(self, site: Path) -> Published:
        editions = [self.publish_what_is_ready(site)]
        if editions[0] and not editions[0].has_slow_work:
            return editions[0]
        failures, pace = [], Pace(lambda: editions.append(self.publish_what_is_ready(site)))
        for outcome in self.slow_work(Event()):
            if isinstance(outcome, Problem):
                failures.append(outcome)
            else:
                pace.ask()
        pace.catch_up()
        if failures and not any(editions):
            raise UnreadableError("\n".join(map(str, failures + self.status().problems)))
        published = list(filter(None, editions)) or [self._publish(site)]
        summary = published[-1].summary.with_problems(failures)
        return published[-1]._replace(
            summary=summary, changed=sum(one.changed for one in published)
        )

    @abstractmethod
    def _publish(self, site: Path) -> Published: ...

    @abstractmethod
    def _page_of(self, lecture: str) -> str: ...

    @abstractmethod
    def _index(self) -> AbstractContextManager[Searchable]: ...

    @abstractmethod
    def _snapshots(self) -> Iterator[tuple[str, Snapshot]]:
        """Each course, with what goes before the names of its files."""
