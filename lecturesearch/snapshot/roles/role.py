"""The roles that a file can have, and the verdict that gives it one."""

import json
from enum import StrEnum
from typing import NamedTuple, Self

from lecturesearch.model import Problem
from lecturesearch.storage.files import SETTINGS_NAME


class Role(StrEnum):
    """What a file is to the course. The first three go on the site, as do a track's chapters."""

    TRANSCRIPT = "transcript"
    RECORDING = "recording"
    SLIDES = "slides"
    COPY = "copy"  # of one of those, perhaps in another form
    VERSION = "version"  # a copy whose words differ
    TRANSLATION = "translation"
    TRACK = "track"  # of chapters or descriptions
    PENDING = "pending"  # a recording that waits to be recognised
    HELD = "held"  # in doubt
    HIDDEN = "hidden"
    UNSUPPORTED = "unsupported"
    UNREADABLE = "unreadable"
    OTHER = "other"

    @property
    def is_skipped(self) -> bool:
        """Whether the file is sound, but is no part of a published lecture."""
        return self in (Role.HELD, Role.HIDDEN, Role.UNSUPPORTED, Role.OTHER)

    @property
    def needs_a_word(self) -> bool:
        """Whether each build names the file, since the instructor may expect it on the site."""
        return self in (Role.HELD, Role.UNSUPPORTED, Role.VERSION)


class Verdict(NamedTuple):
    """A file's role, and the reason as the rest of a sentence about the file."""

    file: str
    role: Role
    reason: str

    def as_problem(self) -> Problem:
        """The file and the reason, as a message to show."""
        return Problem(self.file, self.reason)

    def under(self, folder: str) -> Self:
        """The same verdict with `folder` before the file's name."""
        return self._replace(file=folder + self.file)


HIDDEN = "is hidden"


def held(file: str, doubts: str) -> Verdict:
    """The verdict on a file in doubt, with the line of settings that publishes it."""
    return Verdict(file, Role.HELD, f"is held back: it {doubts}. {to_publish(file)}")


def to_publish(file: str, how: str = "it") -> str:
    """Advice that ends with the line to write, so that it is easy to copy."""
    line = f"include = [{json.dumps(file, ensure_ascii=False)}]"
    return f"To publish {how}, write in {SETTINGS_NAME}: {line}"
