"""How a caller asks work to stop."""

from collections.abc import Callable
from threading import Lock


class Cancelled(BaseException):
    """The work was left off, which is safe at any step, since each survives a crash."""


class CancelToken:
    """A request to stop, which the work looks at between its tasks.

    It is set by `cancel`, from any thread, or once `condition` is seen to hold; it then stays set.
    """

    def __init__(self) -> None:
        self.condition: Callable[[], bool] = lambda: False
        self._is_set, self._looking = False, Lock()

    def cancel(self) -> None:
        """Ask the work to stop."""
        self._is_set = True

    def is_set(self) -> bool:
        """Whether the work should stop."""
        with self._looking:  # the condition need not be safe for threads
            if not self._is_set and self.condition():
                self.cancel()
        return self._is_set

    def check(self) -> None:
        """Raise `Cancelled` if the work should stop."""
        if self.is_set():
            raise Cancelled
