"""The templates and styles in use: ours, and over them any from the course folder."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lecturesearch.errors import UsageError
from lecturesearch.storage.digests import digest

OVERRIDES = "lecturesearch-templates"
_KINDS = "(?i:css|js|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[to]tf)"
STATIC_FILE = rf"static/\w[\w.-]*\.{_KINDS}"
MAX_BYTES = 5_000_000

_PACKAGE = Path(__file__).parents[1]
# Inside the package in a wheel, and beside it in a checkout.
TEMPLATES = (
    _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
)
_THEME_FILE = re.compile(rf"\w[\w.-]*\.html|search/\w+\.js|{STATIC_FILE}", re.ASCII)


class Theme(NamedTuple):
    """A site's templates and static files by name: the built-in ones, and the user's overrides."""

    ours: dict[str, bytes]
    theirs: dict[str, bytes]

    def __hash__(self) -> int:
        return hash(self.digest)

    @property
    def static(self) -> dict[str, bytes]:
        """The files that are published as they are, by address."""
        files = self.ours | self.theirs
        return {name: data for name, data in files.items() if name.startswith("static/")}

    @property
    def digest(self) -> str:
        """A digest of every file, which changes when any of them does."""
        return digest(*(digest(*file) for files in self for file in files.items()))


def theme_of(folders: Sequence[Path]) -> Theme:
    """The theme with the overrides in these folders. A later folder's replace an earlier one's."""
    theirs = {name: data for folder in folders for name, data in _overrides_in(folder).items()}
    return Theme(_our_files(), theirs)


@cache
def _our_files() -> dict[str, bytes]:
    return _files_in(TEMPLATES)


def _overrides_in(course: Path) -> dict[str, bytes]:
    folder = course / OVERRIDES
    for path in (folder, *theme_paths(folder)):
        if path.is_symlink():  # it could publish a private file
            raise UsageError(f"{path} is a link; copy the file or folder in instead")
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise UsageError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB")
    theme = _files_in(folder)
    for path in folder.glob("static/**/[!.]*"):
        name = path.relative_to(folder).as_posix()
        if re.fullmatch(_KINDS, path.suffix[1:]) and name not in theme:
            raise UsageError(f"{path} must be directly in static/, and named like my-logo_2.png")
    return theme


def theme_paths(folder: Path) -> list[Path]:
    """The paths in a folder of templates and in its direct subfolders, sorted."""
    return sorted([*folder.glob("*"), *folder.glob("*/*")])


def _files_in(folder: Path) -> dict[str, bytes]:
    named = ((path.relative_to(folder).as_posix(), path) for path in theme_paths(folder))
    return {
        name: p.read_bytes() for name, p in named if _THEME_FILE.fullmatch(name) and p.is_file()
    }
