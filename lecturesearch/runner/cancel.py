"""How a caller asks work to stop."""

from collections.abc import Callable


class Cancelled(BaseException):
    """The work was left off, which is safe at any step, since each survives a crash."""


class CancelToken:
    """A request to stop, which the work looks at between its tasks.

    It is set by `cancel`, from any thread, or whenever `condition` holds.
    """

    def __init__(self) -> None:
        self.condition: Callable[[], bool] = lambda: False

    def cancel(self) -> None:
        """Set it for good."""
        self.condition = lambda: True

    def is_set(self) -> bool:
        """Whether the work should stop."""
        return self.condition()

    def check(self) -> None:
        """Raise `Cancelled` if the work should stop."""
        if self.is_set():
            raise Cancelled
