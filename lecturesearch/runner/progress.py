"""How long work tells its caller where it has got to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Progress = Callable[[str, int, int], None]
"""Called with a step's name, the units done and the units in all. It ends with the two equal."""

_Item = TypeVar("_Item")


def silent(step: str, done: int, total: int) -> None:
    """Report nothing."""


def each(progress: Progress, step: str, items: Iterable[_Item], total: int) -> Iterator[_Item]:
    """The items, with progress reported as each is taken."""
    for done, item in enumerate(items):
        progress(step, min(done, total - 1), total)
        yield item
    progress(step, total, total)


@contextmanager
def during(progress: Progress, step: str) -> Iterator[None]:
    """Report the block as a step of one unit."""
    progress(step, 0, 1)
    yield
    progress(step, 1, 1)
