"""Keep a site current while its folder changes, and serve it."""

from dataclasses import replace
from threading import Event
from urllib.parse import urlsplit

from lecturesearch.config.workspace import StrPath
from lecturesearch.course import Course
from lecturesearch.live.server import LOOPBACK, WaitingPage, serving
from lecturesearch.live.watcher import Watcher
from lecturesearch.pipeline.builder import Builder
from lecturesearch.pipeline.withdrawal import withdrawing
from lecturesearch.portal import Portal


def watch(
    course: Course | Portal, out: StrPath | None = None, *, stop: Event | None = None
) -> None:
    """Build, then update after each change until `stop` is set. Each outcome is logged.

    A folder with no lectures yet is waited on. Any other error in the first build is raised.
    """
    builder = Builder(course._workspace, course._workspace.site(out))
    Watcher(builder, course._runner, stop or Event()).run(f"Watching {course.folder}")


def serve(
    course: Course | Portal,
    out: StrPath | None = None,
    *,
    port: int = 8000,
    host: str = LOOPBACK,
    stop: Event | None = None,
) -> None:
    """Watch the folder and serve its site: to this machine alone, unless `host` says otherwise.

    Until the first build is done, a page shows its progress. A folder with no lectures is an error.
    """
    builder = Builder(course._workspace, course._workspace.site(out))
    with withdrawing(builder.out, course.folder):
        public_name = urlsplit(course._workspace.settings().url).hostname
    page = WaitingPage(course._runner.progress)
    with serving(builder.out, port, host, page, public_name) as address:
        watcher = Watcher(builder, replace(course._runner, progress=page.note), stop or Event())
        watcher.run(f"Serving {address}", needs_lectures=True)
