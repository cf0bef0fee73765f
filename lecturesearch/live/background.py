"""A watcher's slow work, in a thread of its own so that new captions never wait for it."""

import logging
import time
from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from threading import Event, Thread
from typing import Self

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import LectureSearchError, WorkerError, described
from lecturesearch.model import Problem
from lecturesearch.pipeline.slow_work import slow_work
from lecturesearch.runner.cancel import Cancelled, CancelToken
from lecturesearch.runner.runner import Runner

# Seconds
RETRY = 600  # what failed, such as a model's download, if nothing changes first
_LONGEST_GOODBYE = 3  # after that, recognition ends by itself with the stretch in hand

logger = logging.getLogger(__name__)


class Background:
    """Does the slow work that it is asked for while the block runs.

    `finished` gets the name of each recognised recording, and `None` for each course's prosody.
    """

    def __init__(self, runner: Runner) -> None:
        self.finished: deque[str | None] = deque()
        self._runner, self._cancel = runner, CancelToken()
        self._courses: Mapping[str, Workspace] = {}
        self._pending: set[str] = set()
        self._skip: Collection[Path] = ()  # files that are still being copied in
        self._reported: set[str] = set()
        self._started_at = -float("inf")
        self._wanted, self._is_closed = Event(), False
        self._thread = Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        self._cancel.cancel()
        self._wanted.set()
        self._thread.join(_LONGEST_GOODBYE)

    def request(
        self,
        courses: Mapping[str, Workspace],
        pending: Collection[str],
        skip: Collection[Path],
        *,
        has_news: bool,
    ) -> None:
        """Ask for these courses' slow work. Other `pending` recordings than before restart it."""
        has_others = self._pending != set(pending)
        if has_others or not courses:
            self._cancel.cancel()
        is_due = has_others or has_news or time.monotonic() - self._started_at > RETRY
        self._courses, self._pending, self._skip = courses, set(pending), skip
        if courses and is_due:
            self._started_at = time.monotonic()
            self._wanted.set()

    def _work(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            self._cancel = CancelToken()
            if self._is_closed:
                return
            try:
                with replace(self._runner, cancel=self._cancel).connected() as runner:
                    for outcome in slow_work(self._courses, runner, self._skip):
                        if isinstance(outcome, Problem):
                            self._report(str(outcome))
                        else:
                            self._pending -= {outcome}
                            self.finished.append(outcome)
            except Cancelled:
                continue
            except WorkerError as error:
                self._report(str(error))
            except (LectureSearchError, OSError):  # the next update reports these
                self._pending = set()
            except Exception as error:  # the thread must outlive it
                self._report(described(error))

    def _report(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            logger.error("%s", message)
