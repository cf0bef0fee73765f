"""The one build loop behind `build`, `watch` and `serve`, for a course and for a portal."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import LectureSearchError, NoLecturesError, UnreadableError
from lecturesearch.model import Problem
from lecturesearch.pipeline.base import Pipeline, Update
from lecturesearch.pipeline.course import CoursePipeline
from lecturesearch.pipeline.portal import PortalPipeline
from lecturesearch.pipeline.slow_work import slow_work
from lecturesearch.pipeline.withdrawal import withdraw_after_failure, withdrawing
from lecturesearch.runner.runner import Runner
from lecturesearch.site.changes import Changes
from lecturesearch.site.publish import check_destination
from lecturesearch.site.removal import lectures_on
from lecturesearch.storage.files import require_folder

_QUICK_UPDATE = 2  # seconds
_REST = 4  # times what an update took beyond that


def is_portal(workspace: Workspace) -> bool:
    """Whether the settings make the folder a portal. Their mistakes are left for a pipeline."""
    try:
        return workspace.settings().portal
    except (LectureSearchError, OSError):
        return False


class Builder:
    """Updates the site in `out`, with a new snapshot and pipeline for each update.

    Without a `kind` of pipeline, it takes whichever the settings call for at the time.
    """

    def __init__(self, workspace: Workspace, out: Path, kind: type[Pipeline] | None = None) -> None:
        self.workspace, self.out, self._kind = workspace, out, kind
        self.unfinished: dict[str, Workspace] = {}  # the slow work that the last update left
        self._on_site = lectures_on(out)
        self._pages: dict[str, str] = {}  # by lecture, as of the last update

    @contextmanager
    def pipeline(
        self, runner: Runner, skip: Collection[Path] = (), *, defers_prosody: bool = False
    ) -> Iterator[Pipeline]:
        """A pipeline whose snapshot is taken under the lock, so that none is published too late.

        If the block fails, what is hidden or deleted still leaves the site.
        """
        workspace, out = self.workspace, self.out
        require_folder(workspace.folder)
        check_destination(out, workspace.folder)
        with withdrawing(out, workspace.folder), workspace.state.writing():
            kind = self._kind or (PortalPipeline if is_portal(workspace) else CoursePipeline)
            yield kind(
                workspace, runner, out, skip=skip, is_writer=True, defers_prosody=defers_prosody
            )

    def update(self, pipeline: Pipeline) -> Update:
        """Publish what is ready. With only recordings that wait, there is nothing to publish."""
        try:
            update = pipeline.update()
        except (NoLecturesError, UnreadableError):
            update = Update(summary := pipeline.summary())
            if summary.status.lectures or not summary.pending:
                raise
            withdraw_after_failure(self.out, self.workspace.folder)
        self.unfinished = pipeline.unfinished()
        self._pages = {one.id: pipeline.page_of(one.id) for one in update.summary.status.lectures}
        return update

    def build(self, runner: Runner, *, with_slow_work: bool) -> Update:
        """Update, then do the slow work, and update again as each recording is recognised."""
        failures: list[Problem] = []
        with runner.connected() as runner:
            update, rest_until = self._timed_update(runner)
            is_behind = False
            for outcome in slow_work(self.unfinished, runner) if with_slow_work else ():
                if isinstance(outcome, Problem):
                    failures.append(outcome)
                elif not (is_behind := monotonic() < rest_until):
                    update, rest_until = self._timed_update(runner, update.changed)
            if is_behind:
                update, _ = self._timed_update(runner, update.changed)
        if not update.summary.status.lectures:
            if failures:
                raise UnreadableError(
                    "\n".join(map(str, failures + update.summary.status.problems))
                )
            raise update.summary.why_empty(self.workspace.folder)
        return update._replace(summary=update.summary.with_problems(failures))

    def changes(self, update: Update) -> Changes:
        """The lectures that have come to the site or left it since this was last called."""
        before, self._on_site = self._on_site, lectures_on(self.out)
        lectures = {self._pages[one.id]: one for one in update.summary.status.lectures}
        return Changes.between(before, self._on_site, lectures)

    def _timed_update(self, runner: Runner, changed: int = 0) -> tuple[Update, float]:
        """A slow update earns a rest, or a backlog of recordings would spend its time on them."""
        started = monotonic()
        with self.pipeline(runner) as pipeline:
            update = self.update(pipeline)
        rest = _REST * (monotonic() - started - _QUICK_UPDATE) if changed else 0
        return update._replace(changed=changed + update.changed), monotonic() + rest
