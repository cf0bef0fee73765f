"""Keep a site current while its folder changes, and serve it."""

from threading import Event

from lecturesearch.config.workspace import StrPath
from lecturesearch.folder import Folder
from lecturesearch.live.server import LOOPBACK, serving
from lecturesearch.live.watcher import Watcher


def watch(course: Folder, out: StrPath | None = None, *, stop: Event | None = None) -> None:
    """Build, then update after each change until `stop` is set. Each outcome is logged.

    A folder with no lectures yet is waited on. Any other error in the first build is raised.
    """
    Watcher(course.workspace, course.site_folder(out), stop or Event()).run(
        f"Watching {course.folder}"
    )


def serve(
    course: Folder,
    out: StrPath | None = None,
    *,
    port: int = 8000,
    host: str = LOOPBACK,
    stop: Event | None = None,
) -> None:
    """Like `watch`, and serve the site: to this machine alone, unless `host` says otherwise."""
    summary, site = course.summary(), course.site_folder(out)
    if not (summary.status.lectures or summary.pending):
        raise summary.why_empty(course.folder)
    with serving(site, port, host) as address:
        Watcher(course.workspace, site, stop or Event()).run(f"Serving {address}")
