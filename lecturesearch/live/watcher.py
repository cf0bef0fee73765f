"""After each change: a draft that makes it searchable, then the refit, then any slow work."""

import gc
import logging
import time
from contextlib import suppress
from pathlib import Path
from threading import Event

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import NoLecturesError, UnreadableError, WorkerError, described
from lecturesearch.folder import Build, Folder
from lecturesearch.ingest.names import printable
from lecturesearch.live.background import Background
from lecturesearch.live.file_changes import FolderChanges
from lecturesearch.model import Problem
from lecturesearch.pipeline.course import Published
from lecturesearch.pipeline.warming import warm_up_for_drafts
from lecturesearch.pipeline.withdrawal import withdrawing
from lecturesearch.portal import opened
from lecturesearch.runner.progress import Progress, silent
from lecturesearch.site.changes import Changes
from lecturesearch.site.removal import is_whole, lectures_on
from lecturesearch.storage.files import is_settings, require_folder

# Seconds
RETRY = 5  # after a failed write, since freeing a full disk changes nothing in the folder
RECHECK = 60  # for whatever else the folder does not show, such as a page deleted from the site
_LONGEST_UNFITTED = 10  # until then, a refit gives way to each newer change
_FILES_NAMED, _LECTURES_NAMED = 3, 20

logger = logging.getLogger(__name__)


class _Superseded(BaseException):
    """Any step may be left off, since each survives a crash."""


class Watcher:
    def __init__(self, workspace: Workspace, site: Path, stop: Event) -> None:
        self._workspace, self._site, self._stop = workspace._replace(is_writer=True), site, stop
        self._changes = FolderChanges(workspace.folder, ignore=[site, workspace.root])
        self._background = Background(self._workspace)
        self._news: dict[str, str] = {}  # what has happened to each file since the last line
        self._news_since = self._recheck_at = 0.0
        self._told: set[Problem] = set()
        self._on_site = lectures_on(site)
        self._error: object = None  # the one last logged

    def run(self, announcement: str) -> None:
        require_folder(self._workspace.folder)
        # Looking starts before the first build, so that nothing is missed during it.
        with self._changes, self._background:
            try:
                self._build(self._workspace.progress, is_first=True)
            except (NoLecturesError, UnreadableError) as error:
                self._report_error(error)
            warm_up_for_drafts()
            logger.info("%s (Ctrl-C stops)", announcement)
            while not self._stop.is_set():
                if self._changes.wait():
                    self._take_changes()
                self._take_recognised()
                is_due = self._news or time.monotonic() > self._recheck_at
                if is_due and not self._changes.is_held_up():
                    self._update()

    def _take_changes(self) -> None:
        folder = self._workspace.folder
        with suppress(Exception):  # the update reports it
            lectures, problems = opened(self._as_it_stands(silent)).status()
            read = {file for lecture in lectures for file in lecture.files}
            self._changes.doubt(folder / one.file for one in problems if one.file not in read)
        if self._changes.is_ready():
            for verb, paths in self._changes.take()._asdict().items():
                for path in paths:
                    self._note(printable(path.relative_to(folder).as_posix()), verb)

    def _take_recognised(self) -> None:
        while self._background.recognised:
            self._note(self._background.recognised.popleft(), "recognised")

    def _note(self, file: str, verb: str) -> None:
        if not self._news:
            self._news_since, self._error = time.monotonic(), None
        if not (verb == "changed" and self._news.get(file) == "added"):
            self._news[file] = verb

    def _update(self) -> None:
        try:
            if self._news and not any(is_settings(Path(file)) for file in self._news):
                with suppress(Exception):  # the build reports it, or does better
                    opened(self._as_it_stands(self._mind_settings)).draft(self._site)
            self._build(self._give_way)
        except _Superseded:
            self._recheck_at = 0
        except Exception as error:  # whatever it is, the next change may mend it
            self._report_error(error)
        finally:
            gc.collect()

    def _build(self, progress: Progress, *, is_first: bool = False) -> None:
        self._recheck_at = time.monotonic() + RECHECK
        workspace = self._as_it_stands(progress)
        # An update must not queue behind a cluster's recognition, or wait for it to come back.
        with withdrawing(self._site, workspace.folder):
            folder = opened(workspace if is_first else workspace._replace(scheduler=""))
        published = folder.publish_what_is_ready(self._site)
        if not published or published.has_slow_work:
            pending = published.summary.pending if published else folder.pending()
            in_the_open = workspace._replace(progress=self._workspace.progress)
            self._background.request(in_the_open, pending, has_news=bool(self._news))
        else:
            self._background.cancel()
        if published:
            self._report(folder, published, is_first)
        self._news, self._error = {}, None

    def _as_it_stands(self, progress: Progress) -> Workspace:
        return self._workspace._replace(progress=progress, unready=self._changes.unready())

    def _mind_settings(self, *_: object) -> None:
        """Settings that were read while being saved might lack what they hide."""
        if self._stop.is_set() or self._changes.has_new_settings():
            raise _Superseded

    def _give_way(self, *_: object) -> None:
        self._mind_settings()
        if time.monotonic() - self._news_since < _LONGEST_UNFITTED and self._changes.is_ready():
            raise _Superseded

    def _report(self, folder: Folder, published: Published, is_first: bool) -> None:
        (lectures, problems), verdicts, *_ = published.summary
        left_out = [one.as_problem() for one in verdicts if one.role.needs_a_word]
        for level, found in ((logging.WARNING, left_out), (logging.ERROR, problems)):
            for problem in found:
                if problem not in self._told:
                    logger.log(level, "%s", problem)
        self._told = {*left_out, *problems}
        before, self._on_site = self._on_site, lectures_on(self._site)
        changes = _titles(folder.changes(before, self._on_site, lectures))
        if published.changed or self._news or self._error or is_first:
            logger.info("%s%s%s", Build.of(self._site, published), changes, _listed(self._news))

    def _report_error(self, error: Exception) -> None:
        kind = getattr(error, "errno", None) or described(error)
        if kind != self._error:
            stays = "; the site stays as it was" if is_whole(self._site) else ""
            logger.error("%s%s%s", described(error), stays, _listed(self._news))
        self._news, self._error = {}, kind
        may_pass = isinstance(error, OSError | WorkerError)
        self._recheck_at = time.monotonic() + (RETRY if may_pass else RECHECK)


def _listed(news: dict[str, str]) -> str:
    """Such as " (added a.srt, removed b.srt)"."""
    named = [f"{verb} {file}" for file, verb in news.items()]
    return f" ({_first(_FILES_NAMED, named)})" if news else ""


def _titles(changes: Changes) -> str:
    """Such as "; published “Fog”, “Dew”; took down “Hail”"."""
    titles = {
        "published": [f"“{one.title}”" for one in changes.published],
        "took down": [f"“{title}”" for title in changes.removed.values()],
    }
    return "".join(
        f"; {verb} {_first(_LECTURES_NAMED, some)}" for verb, some in titles.items() if some
    )


def _first(most: int, names: list[str]) -> str:
    return ", ".join(names[:most]) + (f", and {len(names) - most} more" if names[most:] else "")
