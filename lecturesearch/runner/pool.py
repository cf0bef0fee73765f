"""This machine's worker processes. They start when first needed, and stop when left idle."""

import atexit
import gc
import multiprocessing
import os
import signal
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import cache, partial
from threading import Lock, Thread
from typing import Any, TypeVar

from lecturesearch.errors import WorkerError

_MOST_PROCESSES = 4  # each may take 400 MB
_IDLE_SECONDS = 20
_ALLOCATIONS = 1_000_000  # between garbage collections
_starting = Lock()

_Result = TypeVar("_Result")


def cores() -> int:
    """How many cores this process may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1


def size() -> int:
    """How many workers this machine is given at most."""
    return min(cores(), _MOST_PROCESSES)


def start(workers: int, task: Callable[..., _Result], *arguments: Any) -> Callable[[], _Result]:
    """Begin a task in the pool of that size, and return a function that waits for its result.

    Where no process can be started, that function does the task itself.
    """
    if cores() == 1 or not _may_start_processes():
        return partial(task, *arguments)
    future = _submit(workers, task, *arguments)

    def result() -> _Result:
        with suppress(BrokenExecutor):  # one worker's death fails every task in the pool
            return future.result()
        try:
            return _submit(workers, task, *arguments).result()
        except BrokenExecutor as error:
            raise WorkerError("a worker was killed, perhaps for lack of memory") from error

    return result


def stop_workers() -> None:
    """End the workers at once. Whatever reads the program's output would wait for them."""
    for worker in multiprocessing.active_children():
        worker.terminate()


def collect_seldom() -> None:
    """Tune the garbage collector for a build's many objects. Only for a process of our own."""
    gc.set_threshold(_ALLOCATIONS)


def _submit(workers: int, task: Callable[..., _Result], *arguments: Any) -> Future[_Result]:
    """A pool that a worker's death has broken is replaced."""
    with _starting:
        with suppress(BrokenExecutor):
            return _pool(workers, os.getpid()).submit(task, *arguments)
        _pool.cache_clear()
        return _pool(workers, os.getpid()).submit(task, *arguments)


@cache
def _pool(workers: int, parent: int) -> Executor:
    """Unlike the standard one, loky's neither forks our threads nor reruns the caller's script."""
    from loky import ProcessPoolExecutor  # slow to import, and most searches need no worker

    # It replaces a worker that has idled or grown, which is as we wish.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted)", module="loky")
    atexit.register(_pool.cache_clear)  # any later, and its end would print an error
    return ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=_follow,
        initargs=(_lifeline(parent)[0].recv_bytes,),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )


@cache
def _lifeline(parent: int) -> tuple[Any, Any]:
    """A pipe that nobody writes to. On every system, reading it ends when this process does."""
    return multiprocessing.Pipe(duplex=False)


def _may_start_processes() -> bool:
    """Not within another pool's worker, nor in a sandbox that has no semaphores."""
    try:
        multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn").Lock()
    except (ImportError, OSError):
        return False
    return multiprocessing.parent_process() is None


def _follow(wait_for_parent: Callable[[], object]) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            wait_for_parent()
        os._exit(1)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
