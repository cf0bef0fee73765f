"""The workers of a Dask cluster. Dask itself runs a task again if its worker dies."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from lecturesearch.errors import ClusterError, UsageError, WorkerError
from lecturesearch.storage.digests import code_digest
from lecturesearch.text.wording import to_install

_CONNECTING_SECONDS = 10
_INSTALL = "install this same lecturesearch, with the same extras, on the scheduler and each worker"

_Result = TypeVar("_Result")

logger = logging.getLogger(__name__)


class Cluster:
    """A connection to a Dask scheduler. `size` is how many tasks its workers can run at once."""

    def __init__(self, client: Any) -> None:
        self._client, self.size = client, int(sum(client.nthreads().values()))

    def start(self, task: Callable[..., _Result], *arguments: Any) -> Callable[[], _Result]:
        """Begin a task on some worker, and return a function that waits for its result."""
        files = [one for one in arguments if isinstance(one, Path) and one.exists()]
        checked = _CheckedTask(task, arguments, files, code_digest())
        with _explained():
            future = self._client.get_executor(pure=False).submit(checked)

        def result() -> _Result:
            with _explained():
                return future.result()

        return result


@contextmanager
def _explained() -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    try:
        yield
    except KilledWorker as error:
        raise WorkerError("several of the cluster's workers died on the same task") from error
    except (CancelledError, ClosedClientError) as error:
        raise ClusterError("lost the connection to the scheduler") from error
    except ImportError as error:
        raise ClusterError(f"the cluster has {error}; {_INSTALL}") from error


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Connect to a scheduler while the block runs, once it has a worker."""
    try:
        from distributed import Client
    except ImportError as error:
        raise UsageError(f"to use a cluster, first run: {to_install('dask')}") from error
    # We report a lost connection ourselves, in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except ValueError as error:
        raise UsageError(f"{address} is not a Dask scheduler's address: {error}") from error
    except OSError as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}") from error
    with client:
        if not client.nthreads():
            logger.warning("The cluster has no workers; work will wait for one to join")
            client.wait_for_workers(1)
        yield Cluster(client)


class _CheckedTask:
    """A task, with a check that its worker can do it. Dask does not look inside this."""

    def __init__(
        self, task: Callable[..., Any], arguments: tuple[Any, ...], files: list[Path], code: str
    ) -> None:
        self._task, self._arguments, self._files, self._code = task, arguments, files, code
        self.__name__ = task.__name__  # for the dashboard

    def __call__(self) -> Any:
        if code_digest() != self._code:
            raise ClusterError(f"a worker runs another version of lecturesearch; {_INSTALL}")
        for file in self._files:
            if not file.exists():
                raise WorkerError(f"a worker cannot see {file}; mount it there at the same path")
        return self._task(*self._arguments)
