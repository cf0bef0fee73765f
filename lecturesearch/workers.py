"""Where heavy work runs: in other processes of this machine, or on a Dask cluster.

A task is a function of its arguments, and writes nothing. So it gives the same result anywhere,
may be run twice, and leaves the state to the one process that holds its lock.
"""

import atexit
import os
import signal
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, TypeVar

from lecturesearch.errors import WorkerError
from lecturesearch.garbage import collect_seldom

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_MOST_PROCESSES = 4  # each may take 400 MB
_IDLE_SECONDS = 20
_starting = Lock()

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1


class Workers:
    """This machine's. They start when they are first needed, and stop when left idle."""

    is_cluster = False

    def __init__(self, count: int = 0) -> None:
        self.count = count or min(cores(), _MOST_PROCESSES)

    def run(self, task: Callable[..., _Result], *arguments: Any) -> _Result:
        """Call it from several threads to keep all the workers busy."""
        return self.start(task, *arguments)()

    def start(self, task: Callable[..., _Result], *arguments: Any) -> Callable[[], _Result]:
        """Gives a function that waits for the result."""
        if cores() == 1 or not _may_start_processes():
            return partial(task, *arguments)
        from concurrent.futures import BrokenExecutor

        future = self._submit(task, *arguments)

        def result() -> _Result:
            with suppress(BrokenExecutor):  # one worker's death fails every task in the pool
                return future.result()
            try:
                return self._submit(task, *arguments).result()
            except BrokenExecutor as error:
                raise WorkerError("a worker was killed, perhaps for lack of memory") from error

        return result

    def _submit(self, task: Callable[..., _Result], *arguments: Any) -> "Future[_Result]":
        from concurrent.futures import BrokenExecutor

        with _starting:
            with suppress(BrokenExecutor):
                return _pool(self.count, os.getpid()).submit(task, *arguments)
            _pool.cache_clear()
            return _pool(self.count, os.getpid()).submit(task, *arguments)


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


def stop_workers() -> None:
    """For a program that is about to end: whatever reads its output would wait for them."""
    import multiprocessing

    for worker in multiprocessing.active_children():
        worker.terminate()


@cache
def _pool(count: int, parent: int) -> "Executor":
    """Unlike the standard one, loky's neither forks our threads nor reruns the caller's script."""
    from loky import ProcessPoolExecutor

    # It replaces a worker that has idled or grown, which is as we wish.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted)", module="loky")
    atexit.register(_pool.cache_clear)  # any later, and its end would print an error
    return ProcessPoolExecutor(
        count,
        timeout=_IDLE_SECONDS,
        initializer=_follow,
        initargs=(parent,),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )


def _may_start_processes() -> bool:
    """Not within another pool's worker, nor in a sandbox that has no semaphores."""
    import multiprocessing

    try:
        multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn").Lock()
    except (ImportError, OSError):
        return False
    return multiprocessing.parent_process() is None


def _follow(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
