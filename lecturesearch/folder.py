"""What a course and a portal of courses both offer. Each method first redoes what is stale."""

import logging
from collections.abc import Collection
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from lecturesearch.addresses import course_url
from lecturesearch.config.settings import settings_file
from lecturesearch.config.starter import starter
from lecturesearch.config.workspace import StrPath, Workspace
from lecturesearch.errors import NoLecturesError, UsageError, require_positive
from lecturesearch.index.search import Results, search
from lecturesearch.model import Problem, Status
from lecturesearch.pipeline.base import Pipeline
from lecturesearch.pipeline.builder import Builder
from lecturesearch.runner.progress import Progress, silent
from lecturesearch.runner.runner import Runner
from lecturesearch.site.changes import Changes
from lecturesearch.site.publish import check_destination
from lecturesearch.site.removal import lectures_on
from lecturesearch.site.theme import TEMPLATES
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.files import SETTINGS_NAME, require_folder, write_atomically
from lecturesearch.text.wording import counted

_Pipeline = TypeVar("_Pipeline", bound=Pipeline)

logger = logging.getLogger(__name__)


class Build(NamedTuple):
    """A finished build: where the site is, what is in it, and how much of it changed."""

    site: Path
    status: Status
    terms: int
    changed: int  # files of the site written or removed

    def __str__(self) -> str:
        outcome = "Built" if self.changed else "Up to date:"
        lectures = counted(len(self.status.lectures), "lecture")
        return f"{outcome} {self.site} with {lectures} and {counted(self.terms, 'key term')}"


class Folder(Generic[_Pipeline]):
    """A folder of lectures or of courses. Derived state goes to `state`, or a hidden subfolder.

    `model` is the speech model's name or folder, in place of the one in the settings. `scheduler`
    is the address of a Dask scheduler, whose workers then do the heavy parts of each build.
    """

    _kind: type[_Pipeline]

    def __init__(
        self,
        folder: StrPath,
        *,
        state: StrPath | None = None,
        model: StrPath = "",
        progress: Progress = silent,
        scheduler: str = "",
    ) -> None:
        self._workspace = Workspace.at(folder, state, model)
        self._runner = Runner(progress, scheduler=scheduler)

    @property
    def folder(self) -> Path:
        """The folder's absolute path."""
        return self._workspace.folder

    def summary(self) -> Summary:
        """The status, each file's role, what is pending and the language, from one look."""
        return self._pipeline().summary()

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

    def search(
        self, query: str, *, limit: int = 10, lecture: str | None = None, as_typed: bool = False
    ) -> Results:
        """The moments that answer `query`, best first; with `lecture`, in that lecture only.

        With `as_typed`, no word is corrected.
        """
        require_positive("limit", limit)
        with self._pipeline().index() as index:
            return search(index, query, limit=limit, lecture=lecture, as_typed=as_typed)

    def build(self, out: StrPath | None = None, *, slow_work: bool = True) -> Build:
        """Bring the terms, the index and the site up to date. The site goes to `out`.

        What has captions is published first. The slow work follows: each recording is recognised
        and published, and the outside services that are turned on are asked. The lectures that
        come and go, and the files that are held back, are logged.
        """
        builder = Builder(self._workspace, self._workspace.site(out), self._kind)
        update = builder.build(self._runner, with_slow_work=slow_work)
        for line in builder.changes(update).lines():
            logger.info("%s", line)
        _log_left_out(update.summary)
        return Build(builder.out, update.summary.status, update.terms, update.changed)

    def dry_run(self, out: StrPath | None = None) -> Changes:
        """The lectures that `build` would newly publish or remove. The site is not touched."""
        pipeline, site = self._pipeline(), self._workspace.site(out)
        check_destination(site, self.folder)
        before, summary = lectures_on(site), pipeline.summary()
        lectures = {pipeline.page_of(one.id): one for one in summary.status.lectures}
        failed = tuple(course_url(problem.file) for problem in summary.status.problems)
        staying = {page for page in before if page.startswith(failed)}
        _log_left_out(summary)
        return Changes.between(before, staying | lectures.keys(), lectures)

    def init(self) -> Path:
        """Write a settings file that explains itself, unless there is one, and return its path."""
        require_folder(self.folder)
        if existing := settings_file(self.folder):
            raise UsageError(f"{existing} exists already; edit it, or move it away first")
        try:
            lectures = self.status().lectures
        except NoLecturesError:
            lectures = []
        text = starter(TEMPLATES / "settings.toml", self._workspace.settings().title, lectures)
        write_atomically(self.folder / SETTINGS_NAME, text.encode())
        return self.folder / SETTINGS_NAME

    def _pipeline(self, skip: Collection[Path] = ()) -> _Pipeline:
        return self._kind(self._workspace, self._runner, self._workspace.site(), skip=skip)


def _log_left_out(summary: Summary) -> None:
    for problem in summary.left_out:
        logger.warning("%s", problem)
    if skipped := summary.skipped:
        logger.info("Skipped %s; `status` says why", counted(len(skipped), "file"))
