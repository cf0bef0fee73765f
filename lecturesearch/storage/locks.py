"""One writer at a time. The system holds each lock, so a killed process leaves none behind."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import RLock

from lecturesearch.storage.files import remove

logger = logging.getLogger(__name__)


class Lock:
    """A lock among threads and processes, kept in a file. Get one from `lock_at`."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and most searches write nothing

        self._path, self._among_processes, self._among_threads = path, FileLock(path), RLock()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold the lock while the block runs, after any wait for it. It may be nested."""
        with self._among_threads:
            if self.is_busy():
                logger.info("Waiting for another lecturesearch to finish with this course")
            with self._among_processes:
                yield

    @property
    def is_held_here(self) -> bool:
        """Whether this thread holds it."""
        return self._among_processes.is_locked

    def is_busy(self) -> bool:
        """Whether another thread or process holds it."""
        if self._path.is_symlink() or (self._path.exists() and not self._path.is_file()):
            remove(self._path)
        try:
            with self._among_processes.acquire(blocking=False):
                return False
        except TimeoutError:
            return True


lock_at = cache(Lock)
