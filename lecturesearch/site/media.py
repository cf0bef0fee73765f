"""How each lecture is played: its recording in the site, or its address on the web."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.json import encode

from lecturesearch.addresses import lecture_slug, media_slug
from lecturesearch.errors import UnreadableError
from lecturesearch.model import Lecture, LectureStatus, Problem, Recording
from lecturesearch.runner.progress import Progress, during, silent
from lecturesearch.site.hosts import TIME, hosted
from lecturesearch.site.publish import holds, publish
from lecturesearch.site.search_data import script
from lecturesearch.site.webvtt import webvtt
from lecturesearch.storage.stamps import require_unchanged

if TYPE_CHECKING:
    from lecturesearch.speech.playable import Form


class Player(NamedTuple):
    """How a lecture's page plays it.

    The first four fields are those of `Hosted`. With no `host`, `source` is an address within the
    site, as `captions` always is.
    """

    kind: str
    source: str
    host: str = ""
    link: str = ""
    captions: str = ""

    def link_at(self, seconds: float | None) -> str:
        """The address at which the host plays the lecture from this time."""
        return self.link.replace(TIME, str(int(seconds or 0)))


class Added(NamedTuple):
    """What came of putting a course's recordings in its site."""

    recordings: dict[str, Recording]  # those that are now there, by lecture
    problems: list[Problem]  # why each other one is not, or has no picture, and what to do
    written: int
    is_final: bool  # false if another try may do better, as after a full disk


def add_recordings(
    out: Path, recordings: Mapping[str, Recording], progress: Progress = silent
) -> Added:
    """Put the recordings in the site ahead of the pages, so that one that fails gets no player."""
    added, problems, written, is_final = {}, [], 0, True
    names: set[str] = set()
    for lecture, recording in recordings.items():
        try:
            require_unchanged(recording.path, recording.stamp)
            name = _media_url(recording)
            if name not in names and not holds(out / name, recording.path):
                with during(progress, f"Copying {recording.file}"):
                    written += publish(out, {name: recording.path})
        except UnreadableError as error:
            cause = str(error).removeprefix(f"{recording.path.name} ")
            problems.append(Problem(recording.file, f"gets no player, as it {cause}"))
        except OSError as error:
            problems.append(Problem(recording.file, f"cannot be put in the site: {error.strerror}"))
            is_final = False
        else:
            added[lecture] = recording
            names.add(name)
            if loss := _form(recording).loss:
                problems.append(Problem(recording.file, loss))
    return Added(added, problems, written, is_final)


def players(
    lectures: Sequence[LectureStatus], recordings: Mapping[str, Recording], timed: Sequence[Lecture]
) -> dict[str, Player]:
    """Each lecture's player. `recordings` are those in the site, and `timed` get captions."""
    found = {one.id: Player(*hosted(one.address)) for one in lectures if one.address}
    for lecture, recording in recordings.items():
        kind = "video" if _form(recording).has_picture else "audio"
        found[lecture] = Player(kind, _media_url(recording))
    for one in timed:
        found[one.id] = found[one.id]._replace(captions=f"{_captions_name(one)}.vtt")
    return found


def media_files(
    recordings: Mapping[str, Recording], timed: Sequence[Lecture]
) -> Iterator[tuple[str, bytes | Path]]:
    """The names in the site of the recordings and their captions, and what each is made from."""
    # Of equal files the first is named, as it is the one that `add_recordings` copied.
    yield from {_media_url(one): one.path for one in reversed([*recordings.values()])}.items()
    for lecture in timed:
        name, captions = _captions_name(lecture), webvtt(lecture.cues)
        yield f"{name}.vtt", captions.encode()
        # From file://, a browser loads scripts but no tracks.
        yield f"{name}.js", script(encode(captions))


def _media_url(recording: Recording) -> str:
    """A recording's address, which goes by content, so that a rename copies nothing again."""
    return f"media/{media_slug(recording.content)}{_form(recording).suffix}"


@lru_cache(maxsize=4096)
def _form(recording: Recording) -> "Form":
    from lecturesearch.speech.playable import form_of  # loads the audio libraries

    return form_of(recording.path)


def _captions_name(lecture: Lecture) -> str:
    return f"media/{lecture_slug(lecture.id)}"
