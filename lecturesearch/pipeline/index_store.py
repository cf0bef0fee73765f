"""A course's Whoosh indexes in the state. A new one takes over only once it is whole."""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.storage.digests import digest_of_files
from lecturesearch.storage.state import State, Step

if TYPE_CHECKING:
    from lecturesearch.index.read import Index

_STEP, _PREFIX = "index", "whoosh-"


class _Stored(NamedTuple):
    folder: str
    digest: str  # of its files, which hold pickles


class IndexStore:
    """The last finished index, which is opened only if its files are as they were written."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._last: Step[_Stored] | None = None

    @property
    def inputs(self) -> str:
        """The digest of what the last index was made from; empty if there is none."""
        last = self._state.last(_STEP, _Stored)
        if last != self._last:
            self._last = last if last and self._is_intact(last.result) else None
        return self._last.inputs if self._last else ""

    def open(self, inputs: str, make: Callable[[], Mapping[str, bytes]]) -> "Index":
        """The index for these inputs. If it is stale, `make` gives the files of a new one."""
        if self.inputs == inputs and self._last:
            return self._opened(self._last.result)
        return self._opened(
            self._state.step(_STEP, _Stored, inputs, lambda: self._write(make()), self._is_intact)
        )

    def save(self, inputs: str, files: Mapping[str, bytes]) -> None:
        """Make these files the last index."""
        self._last = Step(inputs, self._write(files))
        self._state.save(_STEP, self._last)

    def read_back(self) -> TaggedCourse | None:
        """The whole of the last index, whatever its inputs were; `None` if there is none."""
        if not (self.inputs and self._last):
            return None
        with self._opened(self._last.result) as index:
            return index.whole()

    def _write(self, files: Mapping[str, bytes]) -> _Stored:
        last = self._state.last(_STEP, _Stored)  # it stays, since a search may be about to open it
        self._state.prune(_PREFIX, keep=[last.result.folder] if last else [])
        folder = self._state.folder / f"{_PREFIX}{os.urandom(6).hex()}"
        folder.mkdir()
        for file, data in files.items():
            (folder / file).write_bytes(data)
        return _Stored(folder.name, digest_of_files(folder))

    def _is_intact(self, stored: _Stored) -> bool:
        return digest_of_files(self._state.folder / stored.folder) == stored.digest

    def _opened(self, stored: _Stored) -> "Index":
        from lecturesearch.index.read import Index  # loads Whoosh

        return Index(self._state.folder / stored.folder)
