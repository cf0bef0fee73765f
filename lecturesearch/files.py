"""Writing files so that a reader, or a crash, never meets half of one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

# A folder that holds this file was written by us: it is never read as lectures.
OWN_FOLDER_MARK = ".lecturesearch-files"
PARTIAL_SUFFIX = ".partial"


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def remove(path: Path) -> None:
    """Delete a file or a folder of ours, if it can be; a link goes without its target."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
