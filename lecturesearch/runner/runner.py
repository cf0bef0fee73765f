"""Where heavy work runs: in other processes of this machine, or on a Dask cluster.

A task is a function of its arguments, and writes nothing. So it gives the same result anywhere,
may be run twice, and leaves the state to the one process that holds its lock.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from lecturesearch.errors import WorkerError
from lecturesearch.runner import pool

_MOST_PROCESSES = 4  # each may take 400 MB

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1


class Workers:
    """This machine's. Where it can start no process, the caller does the task as it waits."""

    is_cluster = False

    def __init__(self, count: int = 0) -> None:
        self.count = count or min(cores(), _MOST_PROCESSES)

    def run(self, task: Callable[..., _Result], *arguments: Any) -> _Result:
        """Call it from several threads to keep all the workers busy."""
        return self.start(task, *arguments)()

    def start(self, task: Callable[..., _Result], *arguments: Any) -> Callable[[], _Result]:
        """Gives a function that waits for the result."""
        if cores() == 1 or not pool.may_start_processes():
            return partial(task, *arguments)
        from concurrent.futures import BrokenExecutor

        future = pool.submit(self.count, task, *arguments)

        def result() -> _Result:
            with suppress(BrokenExecutor):  # one worker's death fails every task in the pool
                return future.result()
            try:
                return pool.submit(self.count, task, *arguments).result()
            except BrokenExecutor as error:
                raise WorkerError("a worker was killed, perhaps for lack of memory") from error

        return result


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
