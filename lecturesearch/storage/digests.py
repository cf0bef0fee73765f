"""Digests of values, of files, and of the program that makes the state."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def digest(*parts: str | bytes) -> str:
    """32 hex digits that change if any part does, or if the parts are divided differently."""
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def digest_of_files(folder: Path, pattern: str = "*") -> str:
    """A digest of the names and contents of the matching files, in subfolders too."""
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return digest(*(part for path in paths for part in (path.name, path.read_bytes())))


@cache
def code_digest() -> str:
    """A digest of this package's source and word lists."""
    return digest(digest_of_files(PACKAGE, "*.py"), digest_of_files(PACKAGE / "languages", "*.txt"))


@cache
def program_digest() -> str:
    """A digest of the source and of the installed libraries, since either may change a result."""
    return digest(code_digest(), *installed())


def installed() -> list[str]:
    """Each installed library with its version, such as "numpy-2.3.1"."""
    # The names of their folders say it, at a twentieth of what importlib.metadata would take.
    names = (name for path in filter(os.path.isdir, sys.path) for name in Path(path).iterdir())
    return sorted({name.stem for name in names if name.suffix == ".dist-info"})
