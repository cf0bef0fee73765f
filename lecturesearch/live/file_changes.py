"""Notice changes in a folder, and tell which files have settled.

Comparing two looks at the folder is what finds a change. Events only say when to look early, so
nothing depends on them: a network share sends none, and a full queue loses some.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple, Self

from watchdog import events
from watchdog.observers import Observer

from lecturesearch.ingest.discover import subfolders, walk
from lecturesearch.ingest.kinds import RECORDINGS, TRANSCRIPTS, suffix_of
from lecturesearch.site.theme import OVERRIDES, theme_paths
from lecturesearch.storage.files import is_settings
from lecturesearch.storage.stamps import stamp

# Seconds
QUIET = 0.3  # for which a file must hold still
QUIET_RECORDING = 2  # half of one may well play, and would be recognised in vain
QUIET_UNREADABLE = 3  # it may be a copy that has stalled
QUIET_UNSET = 3  # settings that are gone or empty may be on their way back, with what they hide
LONGEST_WAIT = 5  # for a transcript that never holds still
POLL = 1
_TICK = 0.1
_LOOKING_SHARE = 0.01  # of the time, at most, while nothing happens

_WAKING = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]

_Stamp = tuple[str, int]


class Settled(NamedTuple):
    """The files that have changed and then held still, by what happened to them."""

    added: list[Path]
    changed: list[Path]
    removed: list[Path]


class _Unsettled(NamedTuple):
    since: float
    last_moved: float
    quiet: float  # that it must keep
    is_doubted: bool = False


class FolderChanges(events.FileSystemEventHandler):
    """Follows a folder's files while the block runs, apart from the folders in `ignore`."""

    def __init__(self, folder: Path, *, ignore: Iterable[Path]) -> None:
        self._folder, self._ignored = folder, tuple(f"{path}{os.sep}" for path in ignore)
        self._woken, self._observer, self._inode = Event(), Observer(), 0
        self._unsettled: dict[Path, _Unsettled] = {}
        self._awaited: set[Path] = set()  # settings that vanished along with their lectures
        self._looked_at = self._look_takes = 0.0

    def __enter__(self) -> Self:
        self._observer.start()
        self._attach()
        self._seen = self._stamps()
        self._taken = dict(self._seen)
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        """Make the next look come early."""
        if not str(event.dest_path or event.src_path).startswith(self._ignored):
            self._woken.set()

    def wait(self) -> bool:
        """Whether there is a change to take. It returns soon, so that the caller can stop."""
        time.sleep(_TICK / 2)
        return self.is_ready()

    def is_ready(self) -> bool:
        """Whether a file has settled, and those that came with it have had time to."""
        self._look_if_due()
        settled = self.settled()
        if not settled or self.is_held_up():
            return False
        waited = time.monotonic() - min(self._unsettled[path].last_moved for path in settled)
        return len(settled) == len(self._unsettled) or waited > 2 * QUIET or self._is_overdue()

    def settled(self) -> list[Path]:
        """The changed files that have held still for long enough."""
        return [
            path
            for path, (since, last_moved, quiet, _) in self._unsettled.items()
            if self._looked_at - last_moved >= quiet
            or (self._looked_at - since >= LONGEST_WAIT and suffix_of(path.name) in TRANSCRIPTS)
        ]

    def is_held_up(self) -> bool:
        """Whether a build would now drop a lecture that is being saved, or miss some settings."""
        return any(
            is_settings(path) or (path in self._taken and one.is_doubted)
            for path, one in self._moving().items()
        )

    def has_new_settings(self) -> bool:
        """Whether any settings file has changed since the last `take`."""
        self._look_if_due()
        return any(map(is_settings, self._unsettled))

    def unready(self) -> set[Path]:
        """What a build must leave out for now. A transcript that grows is read as it stands."""
        return {
            path
            for path in self._moving()
            if path not in self._taken or suffix_of(path.name) not in TRANSCRIPTS
        }

    def doubt(self, unreadable: Iterable[Path]) -> None:
        """Give files that cannot be read longer to settle, in case they are half written."""
        for path in self._unsettled.keys() & set(unreadable):
            self._unsettled[path] = self._unsettled[path]._replace(
                quiet=QUIET_UNREADABLE, is_doubted=True
            )

    def take(self) -> Settled:
        """The files that have settled since the last call."""
        change = Settled([], [], [])
        for path in sorted(self.settled()):
            del self._unsettled[path]
            was_there = self._taken.pop(path, None) is not None
            if path in self._seen:
                self._taken[path] = self._seen[path]
                (change.changed if was_there else change.added).append(path)
            elif was_there:
                change.removed.append(path)
                if is_settings(path) and not _any_within(path.parent, self._seen):
                    self._awaited.add(path)
        return change

    def _moving(self) -> dict[Path, _Unsettled]:
        settled = set(self.settled())
        return {path: one for path, one in self._unsettled.items() if path not in settled}

    def _is_overdue(self) -> bool:
        return any(self._looked_at - one.since >= LONGEST_WAIT for one in self._unsettled.values())

    def _look_if_due(self) -> None:
        if self._woken.is_set() or self._unsettled:
            pause = max(_TICK, 2 * self._look_takes)
        else:
            pause = max(POLL, self._look_takes / _LOOKING_SHARE)
        if time.monotonic() - self._looked_at >= pause:
            self._look()

    def _look(self) -> None:
        self._woken.clear()
        self._attach()
        started = time.monotonic()
        before, self._seen = self._seen, self._stamps()
        self._looked_at = now = time.monotonic()
        self._look_takes = now - started
        for path, _ in before.items() ^ self._seen.items():
            since = self._unsettled[path].since if path in self._unsettled else now
            self._unsettled[path] = _Unsettled(since, now, self._quiet_for(path))
        # While a folder is copied back in, its settings may well come last.
        added = self._seen.keys() - before.keys()
        for path in {*self._awaited, *filter(is_settings, self._unsettled)}:
            if path in self._seen:
                self._awaited.discard(path)
            elif _any_within(path.parent, added):
                self._awaited.discard(path)
                self._unsettled[path] = _Unsettled(now, now, self._quiet_for(path))

    def _quiet_for(self, path: Path) -> float:
        if is_settings(path):
            is_empty = path not in self._seen or self._seen[path][0].startswith("0 ")
            return QUIET_UNSET if is_empty else QUIET
        if suffix_of(path.name) not in RECORDINGS or path not in self._seen:
            return QUIET
        was_only_renamed = any(self._seen[path][0] == one for one, _ in self._taken.values())
        return QUIET if was_only_renamed else QUIET_RECORDING

    def _stamps(self) -> dict[Path, _Stamp]:
        return {path: _stamp(path) for path in _files(self._folder)}

    def _attach(self) -> None:
        """A watch follows a folder that is moved away, and ends with one that is deleted."""
        with suppress(OSError):  # the folder is gone, or the system has no watches left
            if (inode := self._folder.stat().st_ino) != self._inode:
                self._inode = inode
                self._observer.unschedule_all()
                folder = str(self._folder)
                self._observer.schedule(self, folder, recursive=True, event_filter=_WAKING)


def _files(folder: Path) -> Iterator[Path]:
    """A subfolder's templates count too, since it may be a course of a portal."""
    yield from (path for path in walk(folder) if path != folder)
    with suppress(OSError):
        for course in (folder, *subfolders(folder)):
            with suppress(OSError):
                yield from theme_paths(course / OVERRIDES)


def _any_within(folder: Path, paths: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in paths)


def _stamp(path: Path) -> _Stamp:
    """With the time of last change, which shows new permissions too."""
    try:
        return stamp(path), path.stat().st_ctime_ns
    except OSError as error:
        return "0 unreadable", error.errno or 0
