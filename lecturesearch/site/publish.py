"""Put the site's files in place so that it works at every instant, and harm no one else's files.

Every changed file is first written aside, so a full disk or a crash then leaves the site as it was.
Only renames touch the site itself: new files, then the pages that link to them. Stale files are
swept last. The folder is never swapped as a whole, since it may be a mount point or a git checkout.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from lecturesearch.errors import UnreadableError, UsageError
from lecturesearch.site.theme import STATIC_FILE
from lecturesearch.storage.files import (
    OWN_FOLDER_MARK,
    PARTIAL_SUFFIX,
    make_own_folder,
    remove,
    rename,
    write_atomically,
)
from lecturesearch.storage.locks import lock_at

VERSION_FILE = "search/version.js"  # an open page asks for it, to notice an update
_USUAL_PLACES = (
    "index.html terms.html search.html 404.html lectures/* terms/* search/* static/* media/*"
)
_STAGING = f".staging{PARTIAL_SUFFIX}"
LOCK_FILE = ".lecturesearch-lock"
# The list may come with someone else's folder, so it must not be able to name a file elsewhere.
_SITE_FILE = re.compile(
    rf"(\w+/)?\w[\w.-]*\.(html|css|js)|{STATIC_FILE}|media/([\w-]+\.vtt|[0-9a-f]{{32}}\.\w+)"
)


def check_destination(out: Path, course: Path) -> None:
    """Refuse any folder but a new one, an empty one, or a site that we wrote."""
    if course.is_relative_to(out):
        raise UsageError(f"the site cannot go in {out}, which holds the lectures; use --out")
    if file := next((path for path in (out, *out.parents) if path.is_file()), None):
        raise UsageError(f"the site cannot go in {file}, which is a file; use --out")
    if out.is_dir() and not (out / OWN_FOLDER_MARK).is_file():
        _refuse(out, sorted(path.name for path in out.glob("[!.]*")))


def publish(out: Path, files: Mapping[str, bytes | Path]) -> int:
    """Add `files` to `out`, and return how many had to be written."""
    with holding(out) as staging:
        ours = listed(out)
        existing = {name for name in files if os.path.lexists(f"{out}/{name}")}
        folders = _folders(out, files)
        _refuse(out, sorted(name for name in existing if name not in ours or (out / name).is_dir()))
        changed = [
            name for name in files if name not in existing or not holds(out / name, files[name])
        ]
        changed.sort(key=lambda name: name in existing)
        for number, name in enumerate(changed):
            _write(staging / str(number), files[name])
        _list(out, ours | files.keys())
        for folder in folders:
            folder.mkdir(exist_ok=True)
        for number, name in enumerate(changed):
            rename(staging / str(number), out / name)
    return len(changed)


def sweep(out: Path, keep: Collection[str], is_latest: Callable[[], bool] = lambda: True) -> int:
    """Remove our other files, and return how many there were."""
    with holding(out):
        if not is_latest():  # another build has published meanwhile, and will sweep
            return 0
        ours = listed(out)
        stale = sorted(ours.difference(keep), key=lambda name: ("/" in name, name))
        folders = _folders(out, stale)
        for name in stale:
            (out / name).unlink(missing_ok=True)
        for folder in folders:
            with suppress(OSError):  # it is not empty
                folder.rmdir()
        _list(out, ours.intersection(keep))
    return len(stale)


def withdraw(out: Path) -> int:
    """Remove a site that is within another, and its folder too if nothing else is there."""
    removed = sweep(out, [])
    if {path.name for path in out.iterdir()} <= {OWN_FOLDER_MARK, LOCK_FILE}:
        remove(out)
    return removed


def listed(out: Path) -> set[str]:
    """The files that earlier builds wrote. Only these are ever replaced, removed or served."""
    mark = out / OWN_FOLDER_MARK
    names = mark.read_text(encoding="ascii", errors="replace").split() if mark.is_file() else []
    if VERSION_FILE not in names and mark.is_file() and (out / VERSION_FILE).is_file():
        # The list is damaged, so go by where our files lie.
        paths = chain.from_iterable(map(out.glob, _USUAL_PLACES.split()))
        names = [path.relative_to(out).as_posix() for path in paths if path.is_file()]
    return set(filter(_SITE_FILE.fullmatch, names))


def is_tidy(out: Path, keep: Collection[str]) -> bool:
    """Whether `sweep` would find nothing to remove."""
    return listed(out) == set(keep) and not (out / _STAGING).exists()


@contextmanager
def holding(out: Path) -> Iterator[Path]:
    """Keep other writers out, even those with another state, and give a folder to write aside."""
    make_own_folder(out)
    with lock_at(out / LOCK_FILE).held():
        remove(staging := out / _STAGING)
        try:
            staging.mkdir()
            yield staging
        finally:
            remove(staging)


def _folders(out: Path, names: Iterable[str]) -> set[Path]:
    folders = {out / folder for folder in {name.rpartition("/")[0] for name in names}} - {out}
    _refuse(out, sorted(folder.name for folder in folders if folder.is_symlink()))
    return folders


def _refuse(out: Path, foreign: list[str]) -> None:
    if foreign:
        raise UsageError(
            f"{out} holds files that lecturesearch did not write, such as {foreign[0]}. "
            "Nothing was changed. Name a new or empty folder with --out."
        )


def _write(path: Path, data: bytes | Path) -> None:
    """Write a new file. A path is that of a recording, which is copied without its tags."""
    if isinstance(data, bytes):
        path.write_bytes(data)
        return
    from lecturesearch.speech.remux import remux  # loads the audio libraries

    modified = data.stat().st_mtime_ns
    remux(data, path)
    if data.stat().st_mtime_ns != modified:
        raise UnreadableError("was changed while it was being copied")
    with path.open("rb+") as file:
        os.fsync(file.fileno())  # its bytes are never checked again
    os.utime(path, ns=(modified, modified))


def holds(path: Path, data: bytes | Path) -> bool:
    """Whether a file of the site already has these bytes, or is the copy of this recording."""
    if not path.is_file():
        return False
    if isinstance(data, bytes):
        return path.read_bytes() == data
    # It is named for its source's content, and has its source's time until something changes it.
    is_untouched = abs(path.stat().st_mtime - data.stat().st_mtime) <= 2  # FAT's precision
    return is_untouched and not path.samefile(data)


def _list(out: Path, names: Iterable[str]) -> None:
    aside = out / _STAGING / "list"
    write_atomically(aside, "".join(f"{name}\n" for name in sorted(names)).encode(), durably=True)
    rename(aside, out / OWN_FOLDER_MARK)
