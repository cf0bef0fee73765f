"""Where heavy work runs: in other processes of this machine, or on a Dask cluster.

A task is a function of its arguments, and writes nothing. So it gives the same result anywhere,
may be run twice, and leaves the state to the one process that holds its lock.
"""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from lecturesearch.errors import WorkerError

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_PROCESSES = 4  # each may take 400 MB
_IDLE_SECONDS = 20

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1


class Workers:
    """This machine's. They start when they are first needed, and stop when left idle."""

    is_cluster = False

    @property
    def count(self) -> int:
        return min(cores(), _MOST_PROCESSES)

    def run(self, task: Callable[..., _Result], *arguments: Any) -> _Result:
        """Wait for a worker to do it. Call it from several threads to keep them all busy."""
        from concurrent.futures import BrokenExecutor

        try:
            return self._executor().submit(task, *arguments).result()
        except BrokenExecutor as error:
            raise WorkerError("a worker process was killed, perhaps for lack of memory") from error

    def _executor(self) -> "Executor":
        # Unlike the standard pool, loky's neither forks our threads nor reruns the caller's script.
        from loky import get_reusable_executor

        return get_reusable_executor(
            self.count,
            timeout=_IDLE_SECONDS,
            initializer=_follow,
            initargs=(os.getpid(),),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )


@contextmanager
def workers_at(scheduler: str) -> Iterator[Workers]:
    """Those of a Dask scheduler, or with no address, this machine's."""
    if not scheduler:
        yield Workers()
        return
    from lecturesearch.cluster import connected

    with connected(scheduler) as cluster:
        yield cluster


def together(
    work: Callable[[_Item], _Result], items: Sequence[_Item], at_once: int
) -> Iterator[tuple[_Item, _Result]]:
    """Each item with its result, as they finish. The work runs in threads, if there is enough."""
    if min(at_once, len(items)) <= 1:
        yield from ((item, work(item)) for item in items)
        return
    from concurrent.futures import ThreadPoolExecutor, as_completed

    threads = ThreadPoolExecutor(at_once)
    try:
        begun = {threads.submit(work, item): item for item in items}
        for future in as_completed(begun):
            yield begun.pop(future), future.result()
    finally:
        threads.shutdown(wait=not begun, cancel_futures=True)


def _follow(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
