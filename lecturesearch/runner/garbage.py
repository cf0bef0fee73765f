"""A build makes millions of small objects and hardly any cycles, so it collects seldom."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS = 1_000_000  # between collections


def collect_seldom() -> None:
    """For a process of our own."""
    gc.set_threshold(_ALLOCATIONS)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Within someone else's. The setting is the whole process's, so only one thread changes it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = gc.get_threshold()
    collect_seldom()
    try:
        yield
    finally:
        gc.set_threshold(*usual)
