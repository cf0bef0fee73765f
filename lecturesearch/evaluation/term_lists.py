"""Read the lists of terms that people give: a concept a line, other spellings after " | "."""

import re
from pathlib import Path

from lecturesearch.errors import UnreadableError, UsageError
from lecturesearch.ingest.cleaning import TERMINAL_COLOUR
from lecturesearch.ingest.decode import decode
from lecturesearch.text.tokens import WORD

MAX_BYTES = 1_000_000

_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def read_term_list(path: Path) -> list[list[str]]:
    """The spellings of each concept in a file. Bullets, blank lines and "# " lines are ignored."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UnreadableError(f"is over the limit of {MAX_BYTES // 10**6} MB")
        lines = TERMINAL_COLOUR.sub("", decode(data)).split("\n")
    except OSError as error:
        raise UsageError(f"{path}: cannot be opened: {error.strerror}") from error
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}") from error
    listed = (_BULLET.sub("", line) for line in lines if not line.lstrip().startswith("# "))
    concepts = [list(filter(WORD.search, line.split("|"))) for line in listed]
    if not any(concepts):
        raise UsageError(f"{path}: has no terms in it; put one on each line")
    return list(filter(None, concepts))
