"""Derived state: results kept between runs, each under a digest of what it was made from.

Course folders get passed around and Whoosh's files hold pickles, so everything here is signed
with a key that belongs to the user. What fails the check is made again, never opened.
"""

import hmac
import logging
import os
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.json import decode, encode
from platformdirs import user_state_path

from lecturesearch.errors import UsageError
from lecturesearch.storage.digests import digest, program_digest
from lecturesearch.storage.files import (
    OWN_FOLDER_MARK,
    PARTIAL_SUFFIX,
    make_own_folder,
    remove,
    require_present,
    write_atomically,
)
from lecturesearch.storage.locks import Lock, lock_at

FORMAT = 1
_KEY_BYTES = 32

_Value = TypeVar("_Value")

logger = logging.getLogger(__name__)


class Step(Struct, Generic[_Value]):
    """A step's result, with a digest of the inputs that it was made from."""

    inputs: str
    result: _Value


class State:
    """The saved values of one folder, by name. Each is loaded as the type that the caller gives.

    `version` names the code that makes them; values that other code saved count as missing.
    """

    def __init__(self, root: Path, course: Path, version: Callable[[], str] = program_digest):
        self.folder = root / f"format-{FORMAT}"
        self._course, self._version = course, version

    def has(self, name: str) -> bool:
        """Whether a value is saved under the name."""
        return self._body(name) is not None

    def load(self, name: str, kind: type[_Value]) -> _Value | None:
        """The value saved under the name, or `None`."""
        return None if (body := self._body(name)) is None else decode(body, type=kind)

    def save(self, name: str, value: object) -> None:
        """Save a value, once any other writer has finished."""
        body = encode(value)
        with self.writing():
            if (self.folder / name).is_dir():
                remove(self.folder / name)
            write_atomically(self.folder / name, self._signature(name, body) + b"\n" + body)

    def forget(self, name: str) -> None:
        """Delete the value saved under the name."""
        remove(self.folder / name)

    def prune(self, prefix: str, *, keep: Collection[str]) -> None:
        """Delete whatever else has a name with this prefix, and what a crash left half written."""
        with self.writing():
            for path in self.folder.iterdir():
                is_stale = path.name.startswith(prefix) and path.name not in keep
                if is_stale or path.suffix == PARTIAL_SUFFIX:
                    remove(path)

    def last(self, name: str, kind: type[_Value]) -> Step[_Value] | None:
        """The step as it last finished, whatever its inputs were; or `None`."""
        return self.load(name, Step[kind])  # type: ignore[valid-type]

    def kept(self, name: str, kind: type[_Value], inputs: str) -> _Value | None:
        """The step's result if it last finished with these inputs, and else `None`."""
        last = self.last(name, kind)
        return last.result if last and last.inputs == inputs else None

    def step(
        self,
        name: str,
        kind: type[_Value],
        inputs: str,
        make: Callable[[], _Value],
        is_intact: Callable[[_Value], bool] = lambda _: True,
    ) -> _Value:
        """The kept result for these inputs, or else that of `make`, which is then saved.

        A caller that is not `writing` gets the last finished result instead, if there is one and
        another writer is at work or the disk is full.
        """

        def intact() -> Step[_Value] | None:
            last = self.last(name, kind)
            return last if last and is_intact(last.result) else None

        if (saved := intact()) and saved.inputs == inputs:
            return saved.result
        stand_in = None if self._lock().is_held_here else saved
        if stand_in and self._lock().is_busy():
            logger.warning("An update is under way; answering from the last finished state")
            return stand_in.result
        try:
            with self.writing():
                newest = intact()  # whoever we waited for may have done it
                if not newest or newest.inputs != inputs:
                    self.save(name, newest := Step(inputs, make()))
                return newest.result
        except OSError as error:
            if not stand_in:
                raise
            logger.warning("%s; answering from the last finished state", error)
            return stand_in.result

    def fresh(
        self, name: str, kind: type[_Value], inputs: str, make: Callable[[], _Value]
    ) -> _Value:
        """Like `step`, but never stale and never waiting, so it saves only when it can."""
        if (result := self.kept(name, kind, inputs)) is None:
            result = make()
            with suppress(OSError):
                if not self._lock().is_busy():
                    self.save(name, Step(inputs, result))
        return result

    def writing(self) -> AbstractContextManager[None]:
        """Hold the lock that lets one writer in at a time. It may be nested."""
        return self._lock().held()

    def _body(self, name: str) -> bytes | None:
        try:
            data = (self.folder / name).read_bytes() if (self.folder / name).is_file() else b""
        except OSError:
            return None
        signature, _, body = data.partition(b"\n")
        is_ours = body and hmac.compare_digest(signature, self._signature(name, body))
        return body if is_ours else None

    def _signature(self, name: str, body: bytes) -> bytes:
        signed = digest(self._version(), name, body).encode()
        return hmac.digest(_user_key(), signed, "sha256").hex().encode()

    def _lock(self) -> Lock:
        if self.folder.is_symlink():
            raise UsageError(f"{self.folder} is a link; delete it, and it will be made again")
        if not (self.folder / OWN_FOLDER_MARK).exists():
            require_present(self._course)
            try:
                make_own_folder(self.folder)
            except OSError as error:
                raise UsageError(
                    f"cannot keep state in {self.folder.parent}: {error.strerror}. "
                    "Name a folder that can be written with --state."
                ) from error
        return lock_at(self.folder / "lock")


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
