"""Derived state: results kept between runs, each under a digest of what it was made from.

Course folders get passed around and Whoosh's files hold pickles, so everything here is signed
with a key that belongs to the user. What fails the check is made again, never opened.
"""

import hashlib
import hmac
import logging
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.json import decode, encode
from platformdirs import user_state_path

from lecturesearch.errors import UsageError
from lecturesearch.storage.files import (
    OWN_FOLDER_MARK,
    PARTIAL_SUFFIX,
    make_own_folder,
    remove,
    require_present,
    write_atomically,
)

if TYPE_CHECKING:
    from lecturesearch.storage.locks import Lock

FORMAT = 1
_KEY_BYTES = 32

logger = logging.getLogger(__name__)


def digest(*parts: str | bytes) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def digest_of_files(folder: Path, pattern: str = "*") -> str:
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return digest(*(part for path in paths for part in (path.name, path.read_bytes())))


class State:
    """While another process is writing, a reader takes the last finished results."""

    def __init__(self, root: Path, course: Path, *, is_writer: bool = False) -> None:
        self.folder = root / f"format-{FORMAT}"
        self._course, self._is_writer = course, is_writer

    def has(self, name: str) -> bool:
        return self._body(name) is not None

    def load(self, name: str) -> Any:
        """The value saved under `name` by this user and this program, or `None`."""
        return None if (body := self._body(name)) is None else decode(body)

    def save(self, name: str, value: object) -> None:
        body = encode(value)
        with self.writing():
            if (self.folder / name).is_dir():
                remove(self.folder / name)
            write_atomically(self.folder / name, _sign(name, body) + b"\n" + body)

    def forget(self, name: str) -> None:
        remove(self.folder / name)

    def last(self, name: str, is_intact: Callable[[Any], bool] = lambda _: True) -> Any:
        """The "inputs" and the "result" of a step when it last finished, or `None`."""
        saved = self.load(name)
        return saved if saved and is_intact(saved["result"]) else None

    def kept(self, name: str, inputs: str) -> Any:
        """The result of a step, if it is at hand."""
        saved = self.last(name)
        return saved["result"] if saved and saved["inputs"] == inputs else None

    def step(
        self,
        name: str,
        inputs: str,
        make: Callable[[], Any],
        *,
        is_intact: Callable[[Any], bool] = lambda _: True,
    ) -> Any:
        """The result of `make`, which runs only if the saved result came from other inputs."""
        saved = self.last(name, is_intact)
        if saved and saved["inputs"] == inputs:
            return saved["result"]
        if saved and not self._is_writer and self._is_busy():
            logger.warning("An update is under way; answering from the last finished state")
            return saved["result"]
        try:
            with self.writing():
                newest = self.last(name, is_intact)  # whoever we waited for may have done it
                if not newest or newest["inputs"] != inputs:
                    self.save(name, newest := {"inputs": inputs, "result": make()})
                return newest["result"]
        except OSError as error:  # such as a full disk
            if not saved or self._is_writer:
                raise
            logger.warning("%s; answering from the last finished state", error)
            return saved["result"]

    def prune(self, prefix: str, *, keep: Collection[str]) -> None:
        with self.writing():
            for path in self.folder.iterdir():
                is_stale = path.name.startswith(prefix) and path.name not in keep
                if is_stale or path.suffix == PARTIAL_SUFFIX:
                    remove(path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock that lets one writer in at a time. It may be nested."""
        with self._lock().held():
            yield

    def _body(self, name: str) -> bytes | None:
        try:
            data = (self.folder / name).read_bytes() if (self.folder / name).is_file() else b""
        except OSError:
            return None
        signature, _, body = data.partition(b"\n")
        return body if body and hmac.compare_digest(signature, _sign(name, body)) else None

    def _is_busy(self) -> bool:
        return self._lock().is_busy()

    def _lock(self) -> "Lock":
        from lecturesearch.storage.locks import (
            lock_at,  # slow to import, and most searches write nothing
        )

        if self.folder.is_symlink():
            raise UsageError(f"{self.folder} is a link; delete it, and it will be made again")
        if not (self.folder / OWN_FOLDER_MARK).exists():
            self._create()
        return lock_at(self.folder / "lock")

    def _create(self) -> None:
        require_present(self._course)
        try:
            make_own_folder(self.folder)
        except OSError as error:
            raise UsageError(
                f"cannot keep state in {self.folder.parent}: {error.strerror}. "
                "Name a folder that can be written with --state."
            ) from error


def _sign(name: str, body: bytes) -> bytes:
    return hmac.digest(_user_key(), digest(program(), name, body).encode(), "sha256").hex().encode()


@cache
def program() -> str:
    """A digest of the code, so that any change to it outdates its results."""
    return digest_of_files(Path(__file__).parents[1], "*.py")


@cache
def _user_key() -> bytes:
    path = user_state_path("lecturesearch") / "key"
    with suppress(OSError):
        if len(key := path.read_bytes()) == _KEY_BYTES:
            return key
    key = os.urandom(_KEY_BYTES)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, key)
    except OSError as error:
        logger.warning("Cannot save %s (%s), so each run starts afresh", path, error.strerror)
    return key
