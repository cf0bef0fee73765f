"""Walk a course folder for the files that may hold lectures."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lecturesearch.errors import UnreadableError
from lecturesearch.files import OWN_FOLDER_MARK
from lecturesearch.ingest.names import printable, teaching_order
from lecturesearch.model import Problem

CAPTION_SUFFIXES = (".srt", ".vtt")
SUFFIXES = (*CAPTION_SUFFIXES, ".txt")
MAX_FILE_BYTES = 20_000_000  # an hour of captions is about 100 kB

_SYSTEM_NAME = re.compile(r"\.|~\$|__MACOSX$")
_NOT_A_LECTURE = re.compile(r"(readme|licen[cs]e|copying|requirements|robots)\.txt", re.IGNORECASE)


class Source(NamedTuple):
    """A transcript file: its path within the course folder, and its bytes."""

    file: str
    data: bytes


def discover(folder: Path) -> tuple[list[Source], list[Problem]]:
    """Every transcript under `folder` in teaching order, and those that could not be opened."""
    sources, problems = [], []
    for path in _walk(folder):
        file = printable(path.relative_to(folder).as_posix())
        try:
            sources.append(Source(file, _contents(path, folder)))
        except UnreadableError as error:
            problems.append(Problem(file, str(error)))
        except OSError as error:
            problems.append(Problem(file, f"cannot be opened: {error.strerror}"))
    return sorted(sources, key=lambda source: teaching_order(source.file)), sorted(problems)


def _walk(folder: Path) -> Iterator[Path]:
    """Transcripts, and the folders that cannot be entered, so that these get reported too."""
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        if OWN_FOLDER_MARK in files:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not _SYSTEM_NAME.match(name)]
        for path in (Path(parent, name) for name in folders):
            if _leads_outside(path, folder):
                yield path
        yield from (Path(parent, name) for name in files if _is_transcript(name))
    yield from (Path(error.filename) for error in closed)


def _is_transcript(name: str) -> bool:
    return (
        name.lower().endswith(SUFFIXES)
        and not _SYSTEM_NAME.match(name)
        and not _NOT_A_LECTURE.fullmatch(name)
    )


def _leads_outside(path: Path, folder: Path) -> bool:
    return path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(folder)


def _contents(path: Path, folder: Path) -> bytes:
    size = path.stat().st_size
    # Course folders get passed around, and a link in one must not publish a private file.
    if _leads_outside(path, folder) and path.resolve().suffix.lower() not in CAPTION_SUFFIXES:
        raise UnreadableError("is a link that leads out of the course folder; copy it in instead")
    if not (path.is_file() or path.is_dir()):
        raise UnreadableError("is a pipe or a device, not a file")
    if size > MAX_FILE_BYTES:
        raise UnreadableError(f"is over the limit of {MAX_FILE_BYTES // 10**6} MB for a transcript")
    return path.read_bytes()
