"""After each change: a draft that makes it searchable, then the refit, then any slow work."""

import gc
import logging
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from threading import Event

from lecturesearch.errors import NoLecturesError, UnreadableError, WorkerError
from lecturesearch.ingest.names import printable
from lecturesearch.live.background import Background
from lecturesearch.live.file_changes import FolderChanges
from lecturesearch.live.log import WatchLog
from lecturesearch.pipeline.base import Pipeline
from lecturesearch.pipeline.builder import Builder
from lecturesearch.runner.cancel import Cancelled, CancelToken
from lecturesearch.runner.progress import silent
from lecturesearch.runner.runner import Runner
from lecturesearch.storage.files import is_settings, require_folder

# Seconds
RETRY = 5  # after a failed write, since freeing a full disk changes nothing in the folder
RECHECK = 60  # for whatever else the folder does not show, such as a page deleted from the site
_LONGEST_UNFITTED = 10  # until then, a refit gives way to each newer change

logger = logging.getLogger(__name__)


class Watcher:
    """Keeps a builder's site current until `stop` is set."""

    def __init__(self, builder: Builder, runner: Runner, stop: Event) -> None:
        self._builder, self._runner, self._stop = builder, runner, stop
        self._folder = builder.workspace.folder
        self._changes = FolderChanges(self._folder, ignore=[builder.out, builder.workspace.root])
        self._background, self._log = Background(runner), WatchLog(builder)
        self._recheck_at = 0.0
        self._skipped: set[Path] = set()  # the unsettled files that the last snapshot left out

    def run(self, announcement: str, *, needs_lectures: bool = False) -> None:
        """Build, log the announcement, and update after each change."""
        require_folder(self._folder)
        # Looking starts before the first build, so that nothing is missed during it.
        with self._changes, self._background:
            try:
                with self._runner.connected() as runner, self._pipeline(runner) as pipeline:
                    self._publish(pipeline)
            except (NoLecturesError, UnreadableError) as error:
                if needs_lectures:
                    raise
                self._fail(error)
            _preload()
            logger.info("%s (Ctrl-C stops)", announcement)
            while not self._stop.is_set():
                has_changes = self._changes.wait()
                self._take_slow_work()
                is_due = has_changes or self._log.news or time.monotonic() > self._recheck_at
                if is_due and not self._changes.is_held_up():
                    self._update()

    def _update(self) -> None:
        """One snapshot serves to find half-written files, for the draft and for the refit."""
        # It must not queue behind a cluster's recognition, or wait for the cluster to come back.
        runner = replace(self._runner, progress=silent, cancel=CancelToken(), scheduler="")
        is_taken = False
        try:
            with self._pipeline(runner) as pipeline:
                self._changes.doubt(self._unread_files(pipeline))
                if self._changes.unready() != self._skipped or self._changes.is_held_up():
                    return
                self._take_changes()
                is_taken, runner.cancel.condition = True, self._must_stop
                if self._log.news and not any(is_settings(Path(file)) for file in self._log.news):
                    with suppress(Exception):  # the refit reports it, or does better
                        pipeline.draft()
                runner.cancel.condition = self._should_give_way
                self._publish(pipeline)
        except Cancelled:
            self._recheck_at = 0
        except Exception as error:  # whatever it is, the next change may mend it
            if not is_taken:
                self._take_changes()
            self._fail(error)
        finally:
            gc.collect()

    def _pipeline(self, runner: Runner) -> AbstractContextManager[Pipeline]:
        self._skipped = self._changes.unready()
        return self._builder.pipeline(runner, self._skipped, defers_prosody=True)

    def _publish(self, pipeline: Pipeline) -> None:
        self._recheck_at = time.monotonic() + RECHECK
        update, has_news = self._builder.update(pipeline), bool(self._log.news)
        self._background.request(
            self._builder.unfinished, update.summary.pending, self._skipped, has_news=has_news
        )
        self._log.updated(update)

    def _fail(self, error: Exception) -> None:
        self._log.failed(error)
        may_pass = isinstance(error, OSError | WorkerError)
        self._recheck_at = time.monotonic() + (RETRY if may_pass else RECHECK)

    def _unread_files(self, pipeline: Pipeline) -> list[Path]:
        lectures, problems = pipeline.summary().status
        read = {file for lecture in lectures for file in lecture.files}
        return [self._folder / one.file for one in problems if one.file not in read]

    def _take_changes(self) -> None:
        for verb, paths in self._changes.take()._asdict().items():
            for path in paths:
                self._log.note(printable(path.relative_to(self._folder).as_posix()), verb)

    def _take_slow_work(self) -> None:
        while self._background.finished:
            self._recheck_at = 0
            if recording := self._background.finished.popleft():
                self._log.note(recording, "recognised")

    def _must_stop(self) -> bool:
        """Settings that were read while being saved might lack what they hide."""
        return self._stop.is_set() or self._changes.has_new_settings()

    def _should_give_way(self) -> bool:
        is_recent = time.monotonic() - self._log.news_since < _LONGEST_UNFITTED
        return self._must_stop() or (is_recent and self._changes.is_ready())


def _preload() -> None:
    """Load what an update needs, or the first lecture that is dropped in would wait a second."""
    from lecturesearch.pipeline.compute import preload

    preload()
    for module in ("ingest.read", "index.read"):
        import_module(f"lecturesearch.{module}")
