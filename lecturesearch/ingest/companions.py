"""Which lecture a recording or a deck of slides belongs to, going by their names.

Slides are published, so only a name that leaves no doubt counts: `exam-3.pdf` is not lecture 3's.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from lecturesearch.ingest.names import lecture_id
from lecturesearch.model import Recording

# What exporters and people add to a name to say what kind of file it is.
_KIND = re.compile(
    r"_captions_.*|_otter_ai$|_default$|-\d{8}_\d{6}(?:utc)?-meeting recording|\.f\d{3}$|-en-us$"
    r"|(?:_(?:gallery|avo|as|gvo|speaker))?_\d{3,4}x\d{3,4}$|\s*\[[\w-]{11}\]"
    r"|(?<![a-z])(?:slides?|deck|presentation|folien|diapositiv[ae]s|transcripts?|(?:closed.)?captions?"
    r"|subtitles?|recordings?|videos?|audio(?:.only)?|media|meeting.saved|zoom_\d)(?![a-z])|投影片|幻灯片|课件"
)
_NUMBERED = re.compile(
    r"(?:(?:lecture|lec|l|week|class|session|vorlesung|cours|clase) )?(\d+[a-z]?)\b"
)
_SAME_LENGTH = 0.5  # seconds
_SERIAL = re.compile(r"\d{6,}")  # as in Zoom's "video1234567890"


class Owners:
    """Finds the lecture that a recording or a deck belongs to, among these lecture ids."""

    def __init__(self, lectures: Iterable[str]) -> None:
        self._by_clue: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for lecture in lectures:
            folder, name = bare_name(lecture)
            clues = {("id", lecture), ("name", folder, name), ("name", name), ("folder", folder)}
            if numbered := _NUMBERED.match(name):
                clues.add(("number", folder, numbered[1]))
            for clue in clues:
                self._by_clue[clue].append(lecture)

    def of(self, file: str) -> str | None:
        """The one lecture that has the file's name, or else its number or its folder."""
        folder, name = bare_name(lecture_id(file))
        clues = [("id", lecture_id(file)), ("name", folder, name)]
        if not name or _SERIAL.fullmatch(name):
            clues.append(("folder", folder))
        elif not folder:
            clues.append(("name", name))
        if numbered := _NUMBERED.fullmatch(name):
            clues.append(("number", folder, numbered[1]))
        lectures = next(filter(None, map(self._by_clue.get, clues)), [])
        return lectures[0] if len(lectures) == 1 else None


def takes(recordings: Iterable[Recording]) -> list[list[Recording]]:
    """Group the files that hold one recording: copies, or Zoom's video and its sound alone."""
    alike: dict[tuple[str, str], list[list[Recording]]] = defaultdict(list)
    first_copy: dict[str, Recording] = {}
    for recording in recordings:
        first = first_copy.setdefault(recording.content, recording)
        groups = alike[bare_name(lecture := lecture_id(first.file))]
        for group in groups:
            if lecture_id(group[0].file) == lecture or is_as_long(group[0], recording):
                group.append(recording)
                break
        else:
            groups.append([recording])
    return [group for groups in alike.values() for group in groups]


def is_as_long(one: Recording, other: Recording) -> bool:
    """Whether two recordings last the same, to within half a second."""
    return abs(one.seconds - other.seconds) < _SAME_LENGTH


def is_named_alike(file: str, lecture: str) -> bool:
    """Whether a file and a lecture have the same bare name, whatever their folders."""
    return bare_name(lecture_id(file))[1] == bare_name(lecture)[1] != ""


def bare_name(lecture: str) -> tuple[str, str]:
    """The folder and the name, without case, punctuation, leading zeros and words of kind."""
    *folders, name = (
        " ".join(re.findall(r"[^\W\d_]+|(?:[1-9]\d*|0(?!\d))(?:[a-z]\b)?", _KIND.sub(" ", part)))
        for part in lecture.casefold().split("/")
    )
    return "/".join(filter(None, folders)), name
