"""Keep a course's site current while its folder changes."""

import logging
import time
from pathlib import Path
from threading import Event

from watchdog import events
from watchdog.observers import Observer

from lecturesearch.course import Build, Course, StrPath
from lecturesearch.errors import LectureSearchError, NoLecturesError, UnreadableError
from lecturesearch.site.server import preview

QUIET_SECONDS = 0.3  # a copy in progress keeps raising events
LONGEST_WAIT_SECONDS = 10  # but a file that never stops growing must not hold up the rest

_CHANGES = {
    events.EVENT_TYPE_CREATED,
    events.EVENT_TYPE_DELETED,
    events.EVENT_TYPE_MODIFIED,
    events.EVENT_TYPE_MOVED,
}

logger = logging.getLogger(__name__)


def watch(course: Course, out: StrPath | None = None, *, stop: Event | None = None) -> None:
    """Build, then rebuild after each change until `stop` is set. Each outcome is logged.

    A folder with no lectures yet is waited on. Any other error in the first build is raised.
    """
    _watch(course, out, stop or Event(), announcement=f"Watching {course.folder}")


def serve(
    course: Course, out: StrPath | None = None, *, port: int = 8000, stop: Event | None = None
) -> None:
    """Like `watch`, and serve the site on this machine's loopback address."""
    course.lectures()  # with none there is nothing to serve
    with preview(course.site_folder(out), port) as address:
        _watch(course, out, stop or Event(), announcement=f"Serving {address}")


def _watch(course: Course, out: StrPath | None, stop: Event, *, announcement: str) -> None:
    course.require_folder()
    changes = _Changes(ours=[course.site_folder(out), course.state_folder])
    observer = Observer()
    observer.schedule(changes, str(course.folder), recursive=True)
    observer.start()  # before the first build, so that nothing is missed during it
    try:
        last = _rebuild(course, out, None, survive=(NoLecturesError, UnreadableError))
        logger.info("%s (Ctrl-C stops)", announcement)
        while not stop.is_set():
            if changes.wait_until_settled():
                last = _rebuild(course, out, last, survive=(LectureSearchError, OSError))
    finally:
        observer.stop()
        observer.join()


def _rebuild(
    course: Course, out: StrPath | None, last: Build | None, *, survive: tuple[type[Exception], ...]
) -> Build | None:
    try:
        build = course.build(out)
    except survive as error:
        logger.error("%s", error)
        return None
    for problem in build.status.problems:
        if not last or problem not in last.status.problems:
            logger.error("%s", problem)
    if build.changed or not last:
        logger.info("%s", build)
    return build


class _Changes(events.FileSystemEventHandler):
    def __init__(self, ours: list[Path]) -> None:
        self._ours = ours
        self._changed = Event()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [Path(str(path)) for path in (event.src_path, event.dest_path) if path]
        if event.event_type in _CHANGES and not all(map(self._is_ours, paths)):
            self._changed.set()

    def on_events_lost(self, *_: object) -> None:
        self._changed.set()

    def wait_until_settled(self) -> bool:
        """Whether something changed. It returns soon either way, so that the caller can stop."""
        if not self._changed.wait(QUIET_SECONDS):
            return False
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while True:
            self._changed.clear()
            if not self._changed.wait(QUIET_SECONDS) or time.monotonic() > deadline:
                return True

    def _is_ours(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._ours))
