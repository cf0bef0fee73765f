"""How each lecture is played: its recording in the site, or its address on the web."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.json import encode

from lecturesearch.addresses import lecture_slug
from lecturesearch.hosts import TIME, hosted
from lecturesearch.ingest.kinds import VIDEOS, suffix_of
from lecturesearch.model import Lecture, LectureStatus, Recording
from lecturesearch.site.export import script
from lecturesearch.webvtt import webvtt


class Player(NamedTuple):
    """As `Hosted`. With no `host`, the source is an address within the site."""

    kind: str
    source: str
    host: str = ""
    link: str = ""
    captions: str = ""

    def link_at(self, seconds: float | None) -> str:
        return self.link.replace(TIME, str(int(seconds or 0)))


def players(
    lectures: Sequence[LectureStatus], recordings: Mapping[str, Recording], timed: Sequence[Lecture]
) -> dict[str, Player]:
    """`timed` is the lectures that get captions."""
    found = {one.id: Player(*hosted(one.address)) for one in lectures if one.address}
    for lecture, recording in recordings.items():
        kind = "video" if suffix_of(recording.file) in VIDEOS else "audio"
        found[lecture] = Player(kind, _media_url(recording))
    for one in timed:
        found[one.id] = found[one.id]._replace(captions=f"{_captions_name(one)}.vtt")
    return found


def media_files(
    recordings: Mapping[str, Recording], timed: Sequence[Lecture]
) -> Iterator[tuple[str, bytes | Path]]:
    for recording in recordings.values():
        yield _media_url(recording), recording.path
    for lecture in timed:
        name, captions = _captions_name(lecture), webvtt(lecture.cues)
        yield f"{name}.vtt", captions.encode()
        # From file://, a browser loads scripts but no tracks.
        yield f"{name}.js", script(encode(captions))


def _media_url(recording: Recording) -> str:
    """By content, so that a renamed recording is not copied again."""
    return f"media/{recording.content}{suffix_of(recording.file)}"


def _captions_name(lecture: Lecture) -> str:
    return f"media/{lecture_slug(lecture.id)}"
