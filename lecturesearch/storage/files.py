"""Writing files so that a reader, or a crash, never meets half of one."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from lecturesearch.errors import NoLecturesError, UsageError

# A folder that holds this file was written by us: it is never read as lectures.
OWN_FOLDER_MARK = ".lecturesearch-files"
PARTIAL_SUFFIX = ".partial"
SETTINGS_NAME = "lecturesearch.toml"
# Seconds. Windows refuses to replace a file while a browser or a virus scanner has it open.
RENAME_PAUSES = (0.01, 0.03, 0.1, 0.3, 1, 2) if os.name == "nt" else ()


def write_atomically(path: Path, data: bytes, *, durably: bool = False) -> None:
    """Write a file whole or not at all. `durably` waits for the disk, against a power cut."""
    partial = path.with_name(f".{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    try:
        with partial.open("wb") as file:
            file.write(data)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        rename(partial, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def rename(source: Path, target: Path) -> None:
    """Put a file in another's place in one step, with patience where the system needs it."""
    for pause in RENAME_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def real_path(path: str | os.PathLike[str]) -> Path:
    """The absolute path, with links followed."""
    return Path(os.path.realpath(path))


def is_settings(path: Path) -> bool:
    """Whether it is named as settings are: in any case, or with the ".txt" that Notepad adds."""
    return path.name.lower() in (SETTINGS_NAME, f"{SETTINGS_NAME}.txt")


def is_bare(folder: Path) -> bool:
    """Whether a folder is empty, as the mount point of an unmounted share is."""
    return next(folder.glob("*"), None) is None


def require_folder(folder: Path) -> None:
    """Raise `UsageError` unless the folder exists."""
    if folder.is_file():
        raise UsageError(f"{folder} is a file; name the folder that holds it")
    if not folder.is_dir():
        raise UsageError(f"the folder {folder} does not exist")


def require_present(course: Path) -> None:
    """Raise an error if a folder has vanished or is a bare mount point, before writing in it."""
    require_folder(course)
    if is_bare(course):
        raise NoLecturesError(f"{course} holds no lectures")


def refuse_link(folder: Path) -> None:
    """Raise `UsageError` if a folder that we write in is a link, which could lead anywhere."""
    if folder.is_symlink():
        raise UsageError(f"{folder} is a link; put the folder itself in its place")


def make_own_folder(folder: Path) -> None:
    """Make a folder, and mark it so that it is never read as lectures."""
    refuse_link(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if not os.path.lexists(folder / OWN_FOLDER_MARK):
        (folder / OWN_FOLDER_MARK).touch()


def remove(path: Path) -> None:
    """Delete a file or a folder of ours, if it can be; a link goes without its target."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
