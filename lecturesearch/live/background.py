"""A watcher's slow work, in a thread of its own so that new captions never wait for it."""

import logging
import time
from collections import deque
from collections.abc import Collection
from threading import Event, Thread
from typing import Self

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import LectureSearchError, described
from lecturesearch.model import Problem
from lecturesearch.portal import opened

# Seconds
RETRY = 600  # what failed, such as a model's download, if nothing changes first
_LONGEST_GOODBYE = 3  # after that, recognition ends by itself with the stretch in hand

logger = logging.getLogger(__name__)


class Background:
    def __init__(self, workspace: Workspace) -> None:
        self.recognised: deque[str] = deque()  # for the watcher to take, and publish
        self._workspace = workspace
        self._pending: set[str] = set()
        self._reported: set[str] = set()
        self._started_at = -float("inf")
        self._wanted, self._interrupt, self._is_closed = Event(), Event(), False
        self._thread = Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        self._interrupt.set()
        self._wanted.set()
        self._thread.join(_LONGEST_GOODBYE)

    def request(self, workspace: Workspace, pending: Collection[str], *, has_news: bool) -> None:
        """With other recordings than it knew of, it starts afresh; what was heard is kept."""
        has_others = self._pending != set(pending)
        if has_others or has_news or time.monotonic() - self._started_at > RETRY:
            self._workspace, self._pending = workspace, set(pending)
            self._started_at = time.monotonic()
            if has_others:
                self._interrupt.set()
            self._wanted.set()

    def cancel(self) -> None:
        """Nothing is left to do, as when captions have come for the recording in hand."""
        self._pending = set()
        self._interrupt.set()

    def _work(self) -> None:
        while self._wanted.wait() and not self._is_closed:
            self._wanted.clear()
            self._interrupt.clear()
            try:
                for outcome in opened(self._workspace).slow_work(self._interrupt):
                    if isinstance(outcome, Problem):
                        self._report(str(outcome))
                    else:
                        self._pending.discard(outcome)
                        self.recognised.append(outcome)
            except (LectureSearchError, OSError):  # the build reports these
                self._pending = set()
            except Exception as error:  # the thread must outlive it
                self._report(described(error))

    def _report(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            logger.error("%s", message)
