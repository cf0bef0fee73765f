"""Serve a site and nothing else, with HTTP Range so that media can seek."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

from werkzeug import Request, Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.utils import redirect, send_file

from lecturesearch.addresses import COURSES
from lecturesearch.errors import UsageError
from lecturesearch.site.publish import listed
from lecturesearch.storage.files import OWN_FOLDER_MARK

LOOPBACK = "127.0.0.1"
_WAITING_CONNECTIONS = 1024  # a class opens a page together


class _Handler(WSGIRequestHandler):
    timeout = 120  # seconds; a phone that has gone to sleep must not keep its thread

    def log(self, *_: object) -> None:
        """Keep requests out of the watcher's log."""


@contextmanager
def serving(site: Path, port: int, host: str = LOOPBACK) -> Iterator[str]:
    """Serve `site` until the block ends, and give its address. Port 0 picks a free one."""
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
        if ip_address(bound).is_loopback:
            # Any other name means that a web page has pointed its own domain at this machine.
            request.trusted_hosts = [name, LOOPBACK, "localhost"]
            _ = request.host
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
    stat = (site / OWN_FOLDER_MARK).stat()
    is_listed = name in _listed(site, (stat.st_ino, stat.st_mtime_ns, stat.st_size))
    return is_listed and (site / name).resolve() == site / name


@lru_cache(maxsize=64)
def _listed(site: Path, _version: object) -> set[str]:
    return listed(site)
