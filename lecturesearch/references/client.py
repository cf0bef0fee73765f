"""Asking a service for JSON: one request at a time, at its pace, within limits of size and time."""

import json
import ssl
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit

import msgspec

from lecturesearch.errors import UsageError
from lecturesearch.references.service import ServiceError, Stop, TermError

if TYPE_CHECKING:
    import httpx

ATTEMPTS = 4
FIRST_WAIT = 5.0  # the least that Wikipedia allows after maxlag; it doubles with each attempt
LONGEST_WAIT = 120.0
REPLY_SECONDS = 30.0
REPLY_BYTES = 2_000_000
LATER = "try again later"
_POLL_SECONDS = 0.05  # between looks at the stop and the deadline

_Shape = TypeVar("_Shape")


class StoppedError(Exception):
    """The caller no longer wants the reply."""


class TransientError(Exception):
    """A failure that is worth another attempt."""

    def __init__(self, cause: str, advice: str = LATER, final: type[ServiceError] = ServiceError):
        self.cause, self.advice, self.final = cause, advice, final


class Reply(NamedTuple):
    """A service's answer to one request. `retry_after` is in seconds."""

    status: int
    data: Any  # None unless the body is JSON
    retry_after: float

    @property
    def error_code(self) -> str:
        """The code in a JSON error, as MediaWiki and Brave send it, or else ""."""
        match self.data:
            case {"error": {"code": str(code)}}:
                return code
        return ""


def heed(stop: Stop) -> None:
    """Raise `StoppedError` if `stop` is set."""
    if stop.is_set():
        raise StoppedError


def sleep(seconds: float, stop: Stop) -> None:
    """Wait so long, or until `stop` is set."""
    deadline = time.monotonic() + seconds
    while not stop.is_set() and (left := deadline - time.monotonic()) > 0:
        time.sleep(min(left, _POLL_SECONDS))


class Client:
    """Asks one service for JSON, `pause` seconds apart, and tries again after transient faults.

    Its messages never quote a server or an HTTP library, since either could repeat a key.
    """

    def __init__(self, name: str, address: str, pause: float, *, path: str = "") -> None:
        try:
            parts = urlsplit(address)
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if not is_sound or not address.isprintable():
            raise UsageError(f"the address of {name} must be like https://host or http://host:8080")
        host = parts.netloc.rpartition("@")[2]
        whole_path = parts.path.rstrip("/").removesuffix(path) + path
        self.address = f"{parts.scheme}://{host}{whole_path}"
        self.pause = pause
        self._name = f"{name} ({host})"
        self._login = (unquote(parts.username or ""), unquote(parts.password or ""))
        self._is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self._last_reply = float("-inf")

    def error(
        self, cause: str, advice: str, kind: type[ServiceError] = ServiceError
    ) -> ServiceError:
        """An error whose message names the service, the cause and what to do."""
        return kind(f"{self._name} {cause}; {advice}")

    def get(
        self,
        shape: type[_Shape],
        parameters: Mapping[str, str | int],
        headers: Mapping[str, str],
        check: Callable[[Reply], None],
        stop: Stop,
    ) -> _Shape:
        """The service's reply, decoded as `shape`. Raises `ServiceError` or `StoppedError`.

        `check` sees each reply first, and raises for the failures that are peculiar to the service.
        """
        delay = self._last_reply + self.pause - time.monotonic()
        for attempt in range(ATTEMPTS):
            if delay > 0:
                sleep(delay, stop)
            asked_wait = 0.0
            try:
                reply = self._ask(parameters, headers, stop)
                asked_wait = reply.retry_after
                check(reply)
                return self._read(reply, shape)
            except TransientError as error:
                failure = error
            finally:
                self._last_reply = time.monotonic()
            if asked_wait > LONGEST_WAIT:
                raise self.error(f"{failure.cause}, and asks for {asked_wait:.0f} s of rest", LATER)
            delay = max(asked_wait, self.pause, FIRST_WAIT * 2**attempt)
        raise self.error(failure.cause, failure.advice, failure.final)

    def _read(self, reply: Reply, shape: type[_Shape]) -> _Shape:
        status = f"(HTTP {reply.status})"
        if reply.status == 429:
            raise TransientError(f"is limiting requests {status}")
        if reply.status >= 500 or reply.status == 408:
            raise TransientError(f"has a fault {status}", final=TermError)
        if reply.status >= 400:
            raise self.error(f"refused the search {status}", "check its address", TermError)
        if reply.status >= 300:
            raise self.error(f"redirects {status}", "give the address that it leads to", TermError)
        with suppress(msgspec.ValidationError, UnicodeError):
            return msgspec.convert(reply.data, shape)
        raise self.error("sent something other than search results", "check its address", TermError)

    def _ask(
        self, parameters: Mapping[str, str | int], headers: Mapping[str, str], stop: Stop
    ) -> Reply:
        """Send one request. Another thread reads the reply while this one watches the clock.

        httpx times each read, not the whole reply, and hands over nothing until the headers end.
        With its timeout at 0.2 s, a server that dripped its headers held it for over 20 s. And a
        stop would go unheeded for as long as a server stayed silent.
        """
        import httpx  # takes 50 ms, which reading the cache is spared

        reply: Future[Reply] = Future()

        def download(session: httpx.Client) -> None:
            try:
                with session.stream("GET", self.address, params=parameters) as response:
                    data = _parsed(self._body(response))
                    asked_wait = _seconds(response.headers.get("Retry-After", ""))
                    reply.set_result(Reply(response.status_code, data, asked_wait))
            except Exception as error:
                reply.set_exception(error)

        heed(stop)
        deadline = time.monotonic() + REPLY_SECONDS
        try:
            with httpx.Client(
                headers={"User-Agent": user_agent(), "Accept-Encoding": "gzip", **headers},
                auth=self._login if any(self._login) else None,
                verify=_certificates(),
                trust_env=not self._is_local,  # a proxy cannot reach this machine's own services
                follow_redirects=False,  # the key would go along
                timeout=2 * REPLY_SECONDS,
            ) as session:
                threading.Thread(target=download, args=[session], daemon=True).start()
                while not wait([reply], timeout=_POLL_SECONDS).done:
                    heed(stop)
                    if time.monotonic() > deadline:
                        raise TransientError(f"took over {REPLY_SECONDS:g} s", final=TermError)
                return reply.result()
        except (httpx.HTTPError, zlib.error) as error:
            kind = "damaged compression" if isinstance(error, zlib.error) else type(error).__name__
        except (httpx.InvalidURL, ValueError, ImportError, OSError):
            advice = "check its address, and the environment's proxy and certificate settings"
            raise self.error("cannot be asked", advice) from None
        raise TransientError(f"gave no reply ({kind})", "check its address and the network")

    def _body(self, response: "httpx.Response") -> bytes:
        # httpx would inflate a chunk whole, however large it came out.
        is_packed = response.headers.get("Content-Encoding", "").lower() == "gzip"
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        body = bytearray()
        for chunk in response.iter_raw():
            body += inflater.decompress(chunk, REPLY_BYTES + 1) if is_packed else chunk
            if max(len(body), response.num_bytes_downloaded) > REPLY_BYTES:
                raise self.error(f"sent over {REPLY_BYTES:,} bytes", "check its address", TermError)
        return bytes(body)


@cache
def user_agent() -> str:
    """The name and version that this program gives a service."""
    with suppress(PackageNotFoundError):
        return f"lecturesearch/{version('lecturesearch')}"
    return "lecturesearch/0"


@cache
def _certificates() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


def _parsed(body: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    return None


def _seconds(retry_after: str) -> float:
    """The wait that a Retry-After header asks for, which it gives as seconds or as a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0.0
