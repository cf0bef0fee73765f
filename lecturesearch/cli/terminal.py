"""Messages and progress on stderr, sharing it without garbling each other."""

import logging
import os
import sys
from threading import Lock
from typing import Any, Self, TextIO


def silence(stream: TextIO) -> None:
    """Send what is still written to a stream nowhere, once its reader has gone."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _say(line: str) -> None:
    """The work goes on when nobody listens, as in `build 2>&1 | head`."""
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


class Terminal(logging.Handler):
    """Shows `logger`'s messages while the block runs."""

    def __init__(self, logger: logging.Logger) -> None:
        super().__init__()
        self._logger = logger
        self._step: str | None = None
        self._bar: Any = None
        self._drawing = Lock()  # a watcher recognises in a thread of its own

    def __enter__(self) -> Self:
        self._logger.setLevel(logging.INFO)
        self._logger.addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()
        self._logger.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        """Print a message, with its level unless it is plain information."""
        with self._drawing:
            self._clear()
        label = "" if record.levelno == logging.INFO else f"{record.levelname.lower()}: "
        _say(label + record.getMessage())

    def progress(self, step: str, done: int, total: int) -> None:
        """Show progress: as a bar on a terminal, and as a line for each step in a log."""
        with self._drawing:
            self._draw(step, done, total)

    def _draw(self, step: str, done: int, total: int) -> None:
        if step != self._step:
            self._clear()
            self._step = step
            if sys.stderr.isatty():
                from tqdm import tqdm  # slow to import

                shape = "{desc}…" if total == 1 else "{desc} {percentage:3.0f}% |{bar:30}|"
                self._bar = tqdm(desc=step, total=total, leave=False, bar_format=shape)
            else:
                _say(f"{step}…")
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        if done == total:
            self._clear()

    def _clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = self._step = None
