"""Walk a course folder for the files that may belong to lectures."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.kinds import (
    CAPTIONS,
    KNOWN,
    READ,
    RECORDINGS,
    SLIDES,
    TRANSCRIPTS,
    suffix_of,
)
from lecturesearch.ingest.names import printable, teaching_order
from lecturesearch.model import Problem
from lecturesearch.storage.files import OWN_FOLDER_MARK, is_settings, real_path
from lecturesearch.storage.stamps import stamp

MAX_DEPTH = 32  # folders
_MEGABYTE = 10**6
_MAX_MEGABYTES = {
    **dict.fromkeys(TRANSCRIPTS, 20),  # an hour of captions is about 100 kB
    **dict.fromkeys([".json", ".json3", ".textgrid", ".docx"], 100),  # or 4 MB with word times
    **dict.fromkeys(SLIDES, 2000),  # with video in them
}

_SYSTEM_NAME = re.compile(
    r"\.|~\$|__MACOSX$|lecturesearch-templates$|node_modules$|@eaDir$|\$RECYCLE\.BIN$"
)
_NOT_A_LECTURE = re.compile(
    r"(?:(?i:read ?me|licen[cs]e)(?:\.[\w-]{2,5})?|(?:README|LICEN[CS]E)[_-][^ ]*|NOTICE|AUTHORS"
    r"|(?i:copying|change ?log|contributing|requirements|robots))\.(?i:txt|md|markdown|docx)"
    r"|(?i:.*\.live_chat\.json"
    r"|(?:meeting_saved_|.*_Recording|.* - )?(?:new_?)?chat ?\(?\d*\)?\.(?:txt|sbv))"
)


class Source(NamedTuple):
    """A file, by its path within the course folder.

    A small one is held whole. A large one is known by its size and time, and read only if new.
    """

    file: str
    path: Path
    version: bytes | str

    @property
    def suffix(self) -> str:
        """The file's extension, in lower case."""
        return suffix_of(self.file)

    def open(self) -> IO[bytes]:
        """The file's bytes, as a stream."""
        return BytesIO(self.version) if isinstance(self.version, bytes) else self.path.open("rb")


class Listing(NamedTuple):
    """What a folder holds, before anything is read."""

    sources: list[Source]  # transcripts, slides and recordings, in teaching order
    unopened: list[Problem]
    unread: list[str]  # files of a kind that has no reader
    subfolders_with_settings: list[Path]

    @property
    def files(self) -> list[str]:
        """The name of every file that was found."""
        return [s.file for s in self.sources] + [p.file for p in self.unopened] + self.unread


def discover(folder: Path, skip: Collection[Path] = ()) -> Listing:
    """List the files under `folder` that may be of a lecture, but for those in `skip`."""
    sources, problems, unread, with_settings = [], [], [], set()
    for path in walk(folder):
        if is_settings(path):
            with_settings.add(path.parent)
            continue
        if skip and any(one in skip for one in (path, *path.parents)):
            continue
        file = name_within(folder, path)
        if suffix_of(file) not in READ and path.is_file():
            unread.append(file)
            continue
        try:
            sources.append(Source(file, path, _version(path, folder)))
        except UnreadableError as error:
            problems.append(Problem(file, str(error)))
        except OSError as error:
            problems.append(Problem(file, f"cannot be opened: {error.strerror}"))
    sources.sort(key=lambda source: teaching_order(source.file))
    return Listing(sources, sorted(problems), sorted(unread), sorted(with_settings - {folder}))


def name_within(folder: Path, path: Path) -> str:
    """A file's name as the settings and the messages give it."""
    return printable(path.relative_to(folder).as_posix())


def walk(folder: Path) -> Iterator[Path]:
    """The files and settings, and the folders that are not entered, so that these get reported."""
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        if OWN_FOLDER_MARK in files:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not _SYSTEM_NAME.match(name)]
        for path in [Path(parent, name) for name in folders]:
            if _leads_outside(path, folder) or _is_too_deep(path, folder):
                folders.remove(path.name)
                yield path
        paths = (Path(parent, name) for name in files)
        yield from (path for path in paths if _may_be_of_a_lecture(path) or is_settings(path))
    yield from (Path(error.filename) for error in closed)


def _may_be_of_a_lecture(path: Path) -> bool:
    name, suffix = path.name, path.suffix.lower()
    if suffix not in KNOWN or _SYSTEM_NAME.match(name) or _NOT_A_LECTURE.fullmatch(name):
        return False
    return suffix not in (".ts", ".mts") or not _is_typescript(path)


def _is_typescript(path: Path) -> bool:
    """MPEG transport streams have the same extensions, and a byte that text never has."""
    with suppress(OSError), path.open("rb") if path.is_file() else BytesIO() as file:
        return b"\0" not in file.read(4096)
    return False


def _leads_outside(path: Path, folder: Path) -> bool:
    return path.is_symlink() and not real_path(path).is_relative_to(folder)


def _is_too_deep(path: Path, folder: Path) -> bool:
    return len(path.parts) - len(folder.parts) > MAX_DEPTH and path.is_dir()


def _version(path: Path, folder: Path) -> bytes | str:
    stat, suffix = path.stat(), suffix_of(path.name)
    # Course folders get passed around, and a link in one must not publish a private file.
    if _leads_outside(path, folder) and suffix_of(path.resolve().name) not in CAPTIONS:
        raise UnreadableError("is a link that leads out of the course folder; copy it in instead")
    if _is_too_deep(path, folder):
        raise UnreadableError(f"is past the limit of {MAX_DEPTH} folders within folders")
    if not (path.is_file() or path.is_dir()):
        raise UnreadableError("is a pipe or a device, not a file")
    if suffix in _MAX_MEGABYTES and stat.st_size > _MAX_MEGABYTES[suffix] * _MEGABYTE:
        raise UnreadableError(
            f"is over the limit of {_MAX_MEGABYTES[suffix]} MB for {suffix} files"
        )
    if suffix not in SLIDES | RECORDINGS and stat.st_size <= _MEGABYTE:
        return path.read_bytes()
    path.open("rb").close()
    return stamp(path)


def subfolders(folder: Path) -> list[Path]:
    """The subfolders that may hold lectures, in teaching order."""
    paths = (path for path in folder.iterdir() if not _SYSTEM_NAME.match(path.name))
    found = (
        path for path in paths if path.is_dir() and not os.path.lexists(path / OWN_FOLDER_MARK)
    )
    return sorted(found, key=lambda path: teaching_order(printable(path.name)))


def loose_files(folder: Path) -> list[Path]:
    """The files directly in a folder that could be of a lecture."""
    paths = (path for path in folder.iterdir() if not is_settings(path))
    return [path for path in paths if _may_be_of_a_lecture(path) and path.is_file()]
