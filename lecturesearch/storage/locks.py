"""One writer at a time. The system holds each lock, so a killed process leaves none behind."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import RLock

from filelock import FileLock

from lecturesearch.storage.files import remove

logger = logging.getLogger(__name__)


class Lock:
    def __init__(self, path: Path) -> None:
        self._path, self._among_processes, self._among_threads = path, FileLock(path), RLock()

    @contextmanager
    def held(self) -> Iterator[None]:
        """It may be nested."""
        with self._among_threads:
            if self.is_busy():
                logger.info("Waiting for another lecturesearch to finish with this course")
            with self._among_processes:
                yield

    def is_busy(self) -> bool:
        if self._path.is_symlink() or (self._path.exists() and not self._path.is_file()):
            remove(self._path)
        try:
            with self._among_processes.acquire(blocking=False):
                return False
        except TimeoutError:
            return True


lock_at = cache(Lock)
