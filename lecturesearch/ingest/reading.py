"""What one file yields."""

from typing import NamedTuple

from lecturesearch.ingest.chapter_marks import ChapterMark
from lecturesearch.ingest.fingerprints import Fingerprint
from lecturesearch.model import Cue, Slide, Turn
from lecturesearch.text.script import joined


class Reading(NamedTuple):
    """A transcript's cues or a deck's slides, with what they show of the kind of file it is."""

    cues: list[Cue] = []  # noqa: RUF012 (never changed)
    slides: list[Slide] = []  # noqa: RUF012
    message: str = ""  # why it has neither
    is_stray: bool = False  # the file is sound, but plainly no lecture
    title: str = ""
    words: int = 0
    language: str | None = None
    address: str = ""
    fingerprint: Fingerprint = []  # noqa: RUF012
    layout: str = ""  # what it is laid out as, if not as speech
    is_conversation: bool = False
    audience: list[Turn] = []  # noqa: RUF012
    chapters: list[ChapterMark] = []  # noqa: RUF012 (if it is an info file, or may be a track)

    @property
    def text(self) -> str:
        """All that the cues or the slides say."""
        return joined(part.text for part in self.cues or self.slides)

    @property
    def end(self) -> float:
        """When the last cue ends; 0 if there are no times."""
        return self.cues[-1].end or self.cues[-1].start or 0

    @property
    def is_timed(self) -> bool:
        """Whether the cues have times."""
        return self.cues[0].start is not None
