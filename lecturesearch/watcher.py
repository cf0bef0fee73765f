"""After each change: a draft that makes it searchable, then the refit, then any slow work."""

import gc
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from lecturesearch.changes import FolderChanges
from lecturesearch.errors import LectureSearchError, NoLecturesError, UnreadableError, WorkerError
from lecturesearch.files import require_folder
from lecturesearch.folder import Build
from lecturesearch.ingest.names import printable
from lecturesearch.model import Problem
from lecturesearch.portal import opened
from lecturesearch.progress import Progress, silent
from lecturesearch.warming import warm_up_for_drafts
from lecturesearch.workspace import Workspace

# Seconds
RETRY = 5  # after a failed write, since freeing a full disk changes nothing in the folder
RECHECK = 60  # for whatever else the folder does not show, such as a page deleted from the site
_LONGEST_UNFITTED = 10  # until then, a refit gives way to each newer change
_LONGEST_GOODBYE = 3  # after that, recognition ends by itself with the stretch in hand
_FILES_NAMED = 3

logger = logging.getLogger(__name__)


class _SupersededError(Exception):
    """Any step may be left off, since each survives a crash."""


class Watcher:
    def __init__(self, workspace: Workspace, site: Path, stop: Event) -> None:
        self._workspace, self._site, self._stop = workspace, site, stop
        self._changes = FolderChanges(workspace.folder, ignore=[site, workspace.root])
        self._news: dict[str, str] = {}  # what has happened to each file since the last line
        self._recognised: deque[str] = deque()
        self._unready: set[Path] = set()
        self._problems: list[Problem] = []
        self._error, self._has_slow_work = "", False
        self._fitted_at = self._recheck_at = 0.0

    def run(self, announcement: str) -> None:
        require_folder(self._workspace.folder)
        # Looking starts before the first build, so that nothing is missed during it.
        with self._changes, self._in_background() as start_slow_work:
            try:
                self._report(self._build(self._workspace.progress), is_first=True)
            except (NoLecturesError, UnreadableError) as error:
                self._report_error(error)
            warm_up_for_drafts()
            logger.info("%s (Ctrl-C stops)", announcement)
            has_news = True
            while not self._stop.is_set():
                if has_news and self._has_slow_work:
                    start_slow_work()
                is_changed = self._changes.wait() and self._take_change()
                has_news = (is_changed or self._is_due()) and self._update(is_changed)

    def _is_due(self) -> bool:
        is_wanted = self._recognised or time.monotonic() > self._recheck_at
        return bool(is_wanted) and not self._changes.is_held_up()

    def _take_change(self) -> bool:
        folder = self._workspace.folder
        with suppress(Exception):  # the update reports it
            lectures, problems = opened(self._as_it_stands(silent)).status()
            read = {file for lecture in lectures for file in lecture.files}
            self._changes.doubt(folder / one.file for one in problems if one.file not in read)
        if not self._changes.is_ready():
            return False
        if not self._news:
            self._fitted_at, self._error = time.monotonic(), ""
        for verb, paths in self._changes.take()._asdict().items():
            for path in paths:
                name = printable(path.relative_to(folder).as_posix())
                is_still_new = verb == "changed" and self._news.get(name) == "added"
                self._news[name] = "added" if is_still_new else verb
        return True

    def _update(self, is_changed: bool) -> bool:
        """Whether there was news, and it is now all published."""
        while self._recognised:
            self._news[self._recognised.popleft()] = "recognised"
            is_changed = True
        had_news = bool(self._news)
        try:
            if is_changed:
                with suppress(LectureSearchError):  # the build reports it
                    opened(self._as_it_stands(self._mind_settings)).draft(self._site)
            self._report(self._build(self._give_way))
        except _SupersededError:
            self._recheck_at = 0
            return False
        except Exception as error:  # whatever it is, the next change may mend it
            self._report_error(error)
        finally:
            gc.collect()
        return had_news

    def _build(self, progress: Progress) -> Build | None:
        self._recheck_at = time.monotonic() + RECHECK
        folder = opened(self._as_it_stands(progress))
        try:
            published = folder.publish(self._site, slow_work=False)
        except (NoLecturesError, UnreadableError):
            self._has_slow_work = bool(folder.pending())
            if self._has_slow_work:
                return None
            raise
        self._has_slow_work = published.has_slow_work
        return Build.of(self._site, published)

    def _as_it_stands(self, progress: Progress) -> Workspace:
        self._unready = self._changes.unready()
        return self._workspace._replace(progress=progress, unready=self._unready, is_writer=True)

    def _mind_settings(self, *_: object) -> None:
        """Settings that were read while being saved might lack what they hide."""
        self._changes.is_ready()
        if self._stop.is_set() or self._changes.has_new_settings():
            raise _SupersededError

    def _give_way(self, *_: object) -> None:
        self._mind_settings()
        if self._changes.is_ready() and time.monotonic() - self._fitted_at < _LONGEST_UNFITTED:
            raise _SupersededError

    def _report(self, build: Build | None, *, is_first: bool = False) -> None:
        if build:
            for problem in build.status.problems:
                if problem not in self._problems:
                    logger.error("%s", problem)
            self._problems = build.status.problems
            if build.changed or self._news or self._error or is_first:
                logger.info("%s%s", build, _described(self._news))
        self._news, self._error = {}, ""

    def _report_error(self, error: Exception) -> None:
        is_known = isinstance(error, LectureSearchError | OSError)
        message = str(error) if is_known else f"{type(error).__name__}: {error}"
        if message != self._error:
            stays = "; the site stays as it was" if (self._site / "index.html").exists() else ""
            logger.error("%s%s%s", message, stays, _described(self._news))
        self._news, self._error = {}, message
        may_pass = isinstance(error, OSError | WorkerError)
        self._recheck_at = time.monotonic() + (RETRY if may_pass else RECHECK)

    @contextmanager
    def _in_background(self) -> Iterator[Callable[[], None]]:
        """Do the slow work on each call, so that new captions never wait for it."""
        wanted, stop = Event(), Event()

        def work() -> None:
            while wanted.wait() and not stop.is_set():
                wanted.clear()
                workspace = self._workspace._replace(unready=self._unready, is_writer=True)
                with suppress(LectureSearchError, OSError):  # the build reports these
                    for outcome in opened(workspace).slow_work(stop):
                        if isinstance(outcome, Problem):
                            logger.error("%s", outcome)
                        else:
                            self._recognised.append(outcome)

        (worker := Thread(target=work, daemon=True)).start()
        try:
            yield wanted.set
        finally:
            stop.set()
            wanted.set()
            worker.join(_LONGEST_GOODBYE)


def _described(news: dict[str, str]) -> str:
    """Such as " (added a.srt, removed b.srt)"."""
    named = [f"{verb} {file}" for file, verb in news.items()][:_FILES_NAMED]
    more = f", and {len(news) - len(named)} more" if len(news) > len(named) else ""
    return f" ({', '.join(named)}{more})" if news else ""
