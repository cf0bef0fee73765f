"""The files that hold one piece of speech, which may or may not be a lecture."""

from dataclasses import dataclass, field

from lecturesearch.ingest.kinds import CAPTIONS, DATA, RECORDINGS, suffix_of
from lecturesearch.ingest.reading import Reading
from lecturesearch.model import Recording
from lecturesearch.snapshot.roles.role import Role

_WORDS_A_SECOND = 2.5
_LATEST_FIRST_STAMP = 5 * 60


@dataclass(eq=False)
class LectureCandidate:
    """A possible lecture with all its files, which is published, held or hidden whole."""

    id: str
    file: str  # that gives the words
    text: Reading | None  # `None` until a recording is recognised
    others: dict[str, Role] = field(default_factory=dict)  # its other transcripts and tracks
    recordings: list[Recording] = field(default_factory=list)  # the one to play is first
    unplayed: list[str] = field(default_factory=list)  # recordings that are only named like it
    shares_words_with: list["LectureCandidate"] = field(default_factory=list)  # likelier ones

    @property
    def transcripts(self) -> list[str]:
        """The files that hold its speech, in any language."""
        return [self.file, *(file for file, role in self.others.items() if role != Role.TRACK)]

    @property
    def files(self) -> list[str]:
        """Its transcripts, tracks and recordings; the one that gives the words is first."""
        recordings = (recording.file for recording in self.recordings)
        return list(dict.fromkeys([self.file, *self.others, *recordings, *self.unplayed]))

    @property
    def is_captioned(self) -> bool:
        """Whether its words come from a transcript, and not from recognition."""
        return suffix_of(self.file) not in RECORDINGS

    @property
    def is_recorded(self) -> bool:
        """Whether its form shows that it was said: it has times, or sound."""
        return bool(self.recordings or (self.text and runs_by_the_clock(self.file, self.text)))

    @property
    def words(self) -> float:
        """How many words it has; for a recording with no captions, as many as would fill it."""
        if self.text and self.is_captioned:
            return self.text.words
        return _WORDS_A_SECOND * self.recordings[0].seconds


def runs_by_the_clock(file: str, text: Reading) -> bool:
    """Whether a text is timed as speech is. A syllabus has times, but not from the start."""
    if not text.is_timed or suffix_of(file) in CAPTIONS | DATA | RECORDINGS:
        return text.is_timed
    starts = [start for start, _, _ in text.cues[:3] if start]
    return bool(starts) and starts[0] <= _LATEST_FIRST_STAMP
