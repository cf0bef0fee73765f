"""Tell that a file has changed without reading it."""

import os
from pathlib import Path

from lecturesearch.errors import UnreadableError


def stamp(path: Path | str) -> str:
    """A file's size, time and inode: what changes when it is written, but not when renamed."""
    stat = os.stat(path)  # noqa: PTH116 (thrice as quick, and a site has thousands of files)
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ino}"


def require_unchanged(path: Path, earlier_stamp: str) -> None:
    """Raise `UnreadableError` unless the file has this stamp, so that nothing stale is kept."""
    if not path.is_file() or stamp(path) != earlier_stamp:
        raise UnreadableError(f"{path.name} was moved or changed while it was being read")
