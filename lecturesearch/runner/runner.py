"""Decide where each task runs: here, in another process of this machine, or on a Dask cluster.

A task is a function of its arguments, and writes nothing. So it gives the same result anywhere,
may be run twice, and leaves the state to the one process that holds its lock.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from lecturesearch.runner import pool
from lecturesearch.runner.cancel import CancelToken
from lecturesearch.runner.cluster import Cluster, connect
from lecturesearch.runner.progress import Progress, silent

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Runner:
    """Runs tasks, reports their progress, and heeds a cancel token between them."""

    progress: Progress = silent
    cancel: CancelToken = field(default_factory=CancelToken)
    scheduler: str = ""  # the address of a cluster, which is used once `connected`
    cluster: Cluster | None = None
    offloads: bool = False  # every task goes to a worker; a lone course is quicker done here

    @property
    def workers(self) -> int:
        """How many tasks can run at once."""
        return max(pool.size(), self.cluster.size if self.cluster else 0)

    def run(self, task: Callable[..., _Result], *arguments: Any) -> _Result:
        """The result of a task. If it runs here, it is also given `progress`."""
        self.cancel.check()
        if self.offloads:
            return self.start(task, *arguments)()
        return task(*arguments, progress=self.progress)

    def start(self, task: Callable[..., _Result], *arguments: Any) -> Callable[[], _Result]:
        """Begin a task on a worker, and return a function that waits for its result."""
        if self.cluster:
            return self.cluster.start(task, *arguments)
        return pool.start(pool.size() if self.offloads else 1, task, *arguments)

    def in_parallel(self) -> Self:
        """A runner for one of several threads: it is silent, and leaves each task to a worker."""
        return replace(self, progress=silent, offloads=True)

    @contextmanager
    def connected(self) -> Iterator[Self]:
        """A runner that sends every task to the scheduler's cluster; this one, if there is none."""
        if not self.scheduler:
            yield self
            return
        with connect(self.scheduler) as cluster:
            yield replace(self, scheduler="", cluster=cluster, offloads=True)


def in_threads(
    work: Callable[[_Item], _Result], items: Sequence[_Item], at_once: int
) -> Iterator[tuple[_Item, _Result]]:
    """Each item with its result, as they finish. A lone item is worked on in this thread."""
    if min(at_once, len(items)) <= 1:
        yield from ((item, work(item)) for item in items)
        return
    threads, waits = ThreadPoolExecutor(at_once), True
    try:
        begun: dict[Future[_Result], _Item] = {threads.submit(work, item): item for item in items}
        for future in as_completed(begun):
            yield begun.pop(future), future.result()
    except (KeyboardInterrupt, GeneratorExit):
        waits = False
        raise
    finally:  # a thread left at work might publish after a newer update has
        threads.shutdown(wait=waits, cancel_futures=True)
