"""This machine's worker processes. They start when first needed, and stop when left idle."""

import atexit
import os
import signal
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, TypeVar

from lecturesearch.runner.garbage import collect_seldom

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_IDLE_SECONDS = 20
_starting = Lock()

_Result = TypeVar("_Result")


def submit(size: int, task: Callable[..., _Result], *arguments: Any) -> "Future[_Result]":
    """To the pool of that size, which is replaced if a worker's death has broken it."""
    from concurrent.futures import BrokenExecutor

    with _starting:
        with suppress(BrokenExecutor):
            return _pool(size, os.getpid()).submit(task, *arguments)
        _pool.cache_clear()
        return _pool(size, os.getpid()).submit(task, *arguments)


def stop_workers() -> None:
    """For a program that is about to end: whatever reads its output would wait for them."""
    import multiprocessing

    for worker in multiprocessing.active_children():
        worker.terminate()


@cache
def _pool(size: int, parent: int) -> "Executor":
    """Unlike the standard one, loky's neither forks our threads nor reruns the caller's script."""
    from loky import ProcessPoolExecutor

    # It replaces a worker that has idled or grown, which is as we wish.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted)", module="loky")
    atexit.register(_pool.cache_clear)  # any later, and its end would print an error
    return ProcessPoolExecutor(
        size,
        timeout=_IDLE_SECONDS,
        initializer=_follow,
        initargs=(parent,),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )


def may_start_processes() -> bool:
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
