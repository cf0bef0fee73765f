"""Writing files so that a reader, or a crash, never meets half of one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from lecturesearch.errors import NoLecturesError, UsageError

# A folder that holds this file was written by us: it is never read as lectures.
OWN_FOLDER_MARK = ".lecturesearch-files"
PARTIAL_SUFFIX = ".partial"
SETTINGS_NAME = "lecturesearch.toml"


def write_atomically(path: Path, data: bytes, *, durably: bool = False) -> None:
    """`durably` waits for the disk, so that even a power cut leaves the old file or the new."""
    partial = path.with_name(f".{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    try:
        with partial.open("wb") as file:
            file.write(data)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def real_path(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(path))


def is_settings(path: Path) -> bool:
    """Whether it is named as settings are: in any case, or with the ".txt" that Notepad adds."""
    return path.name.lower() in (SETTINGS_NAME, f"{SETTINGS_NAME}.txt")


def is_bare(folder: Path) -> bool:
    """As the mount point of an unmounted share is."""
    return next(folder.glob("*"), None) is None


def require_folder(folder: Path) -> None:
    if folder.is_file():
        raise UsageError(f"{folder} is a file; name the folder that holds it")
    if not folder.is_dir():
        raise UsageError(f"the folder {folder} does not exist")


def require_present(course: Path) -> None:
    """Before writing: a folder that has vanished, or its bare mount point, must stay so."""
    require_folder(course)
    if is_bare(course):
        raise NoLecturesError(f"{course} holds no lectures")


def refuse_link(folder: Path) -> None:
    if folder.is_symlink():
        raise UsageError(f"{folder} is a link; put the folder itself in its place")


def make_own_folder(folder: Path) -> None:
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
