"""Serve a site and nothing else, with HTTP Range so that media can seek."""

import html
import mimetypes
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

from werkzeug import Request, Response
from werkzeug.exceptions import BadRequest, HTTPException, MethodNotAllowed, NotFound
from werkzeug.sansio.utils import host_is_trusted
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.utils import redirect, send_file

from lecturesearch.addresses import COURSES
from lecturesearch.errors import UsageError
from lecturesearch.runner.progress import Progress, silent
from lecturesearch.site.publish import listed
from lecturesearch.storage.files import OWN_FOLDER_MARK
from lecturesearch.storage.stamps import stamp

LOOPBACK = "127.0.0.1"
_WAITING_CONNECTIONS = 1024  # a class opens a page together
# Python's own table, and not the system's: the Windows registry may call a script plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    **{".js": "text/javascript", ".vtt": "text/vtt", ".webp": "image/webp", ".avif": "image/avif"},
    **{".m4a": "audio/mp4", ".ogg": "audio/ogg", ".flac": "audio/flac", ".woff2": "font/woff2"},
    **{".mkv": "video/x-matroska", ".mka": "audio/x-matroska"},
}
_WAITING = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Building the site</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<main style="font: 1.1rem system-ui; max-width: 30rem; margin: 20vh auto; padding: 1rem">
<h1>Building the site</h1><p>{step}…</p><progress aria-label="{step}" {share}></progress>
<p>This page opens the course as soon as it is ready.</p></main></html>"""
_OTHER_HOST = "This server does not go by that name. Behind a proxy, set `url` in the settings."


class WaitingPage:
    """The page that is shown until there is a site. It passes on the progress that it notes."""

    def __init__(self, progress: Progress = silent) -> None:
        self._progress, self._latest = progress, ("Looking at the folder", 0, 1)

    def note(self, step: str, done: int, total: int) -> None:
        """Take a report of progress."""
        self._latest = step, done, total
        self._progress(step, done, total)

    def response(self) -> Response:
        """The page as it now stands, which reloads itself."""
        step, done, total = self._latest
        share = f'value="{done}" max="{total}"' if total > 1 else ""
        page = _WAITING.format(step=html.escape(step), share=share)
        headers = {"Refresh": "1", "Retry-After": "1", "Cache-Control": "no-store"}
        return Response(page, 503, headers, mimetype="text/html")


class _Handler(WSGIRequestHandler):
    timeout = 120  # seconds; a phone that has gone to sleep must not keep its thread

    def log(self, *_: object) -> None:
        """Keep requests out of the watcher's log."""


@contextmanager
def serving(
    site: Path,
    port: int,
    host: str = LOOPBACK,
    waiting: WaitingPage | None = None,
    public_name: str | None = None,
) -> Iterator[str]:
    """Serve `site` until the block ends, and give its address. Port 0 picks a free one.

    `public_name` is the host name that a reverse proxy may pass on.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_WAITING_CONNECTIONS)
    except (OSError, OverflowError) as error:
        raise UsageError(
            f"cannot listen on {host}, port {port} ({error}); choose another --port or --host"
        ) from error
    bound, port, *_ = listener.getsockname()
    name = socket.gethostname() if ip_address(bound).is_unspecified else host
    name = f"[{name}]" if ":" in name else name

    @Request.application
    def application(request: Request) -> Response:
        # Any other name means that a web page has pointed its own domain at this machine.
        names = [name, LOOPBACK, "localhost", public_name or name]
        if ip_address(bound).is_loopback and not host_is_trusted(request.host, names):
            raise BadRequest(_OTHER_HOST)
        if waiting and not (site / "index.html").is_file():
            return waiting.response()
        return _response(site, request)

    with listener:
        server = make_server(
            host, port, application, threaded=True, request_handler=_Handler, fd=listener.fileno()
        )
        Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://{name}:{port}/"
        finally:
            server.shutdown()


def _response(site: Path, request: Request) -> Response:
    if request.method not in ("GET", "HEAD"):
        raise MethodNotAllowed(["GET", "HEAD"])
    name = request.path[1:] + ("index.html" if request.path.endswith("/") else "")
    with suppress(OSError):  # such as a file that an update has just removed
        if _is_published(site, name):
            return _sent(site / name, request)
        if _is_published(site, f"{name}/index.html"):
            return redirect(f"/{name}/")
        if _is_published(site, "404.html"):
            return Response((site / "404.html").read_bytes(), 404, mimetype="text/html")
    raise NotFound


def _sent(path: Path, request: Request) -> Response:
    """Opened before it is measured, since an update may replace it at any moment."""
    file = path.open("rb")
    stat = os.fstat(file.fileno())
    response = send_file(
        file,
        request.environ,
        mimetype=_TYPES.get(path.suffix.lower(), "application/octet-stream"),
        download_name=path.name,
        conditional=False,
        etag=f"{stat.st_mtime_ns}-{stat.st_size}",
    )
    response.content_length = stat.st_size
    response.headers["X-Content-Type-Options"] = "nosniff"
    try:
        return response.make_conditional(request, accept_ranges=True, complete_length=stat.st_size)
    except HTTPException:
        file.close()
        raise


def _is_published(site: Path, name: str) -> bool:
    """By a build, so not what else may lie in the folder, nor what a link leads to."""
    if name.startswith(f"{COURSES}/"):
        course, _, name = name.removeprefix(f"{COURSES}/").partition("/")
        if course not in {path.name for path in (site / COURSES).glob("*")}:
            return False
        site = site / COURSES / course
    is_listed = name in _listed(site, stamp(site / OWN_FOLDER_MARK))
    return is_listed and (site / name).resolve() == site / name


@lru_cache(maxsize=64)
def _listed(site: Path, _stamp: str) -> set[str]:
    return listed(site)
