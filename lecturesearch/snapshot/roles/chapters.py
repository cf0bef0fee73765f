"""Choose the chapters that come with a lecture: from the settings, a track or an info file."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from lecturesearch.config.chapters import chapter_marks
from lecturesearch.config.lectures import given
from lecturesearch.config.mistakes import mistake
from lecturesearch.ingest.chapter_marks import ChapterMark
from lecturesearch.ingest.kinds import INFO
from lecturesearch.model import Problem
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.snapshot.roles.gathering import Gathering
from lecturesearch.snapshot.roles.marks import holds_chapters_of, marks
from lecturesearch.snapshot.roles.role import Role
from lecturesearch.text.wording import clock


class GivenChapters:
    """The chapters that come with the published lectures, by id, and the mistakes in the settings.

    `table` is the settings' `[chapters]`. A file that `is_hidden` gives nothing.
    """

    def __init__(
        self,
        published: Sequence[LectureCandidate],
        found: Gathering,
        table: Mapping[str, Sequence[str]],
        is_hidden: Callable[[str], bool],
    ) -> None:
        self._found, self._is_hidden = found, is_hidden
        self.marks: dict[str, list[ChapterMark]] = {}
        self.problems: list[Problem] = []
        for one in published:
            assert one.text
            if (lines := given(table, one.id)) is not None:
                self.marks[one.id] = self._checked(chapter_marks(lines), one)
            elif own := next(filter(None, self._in_files(one)), None):
                self.marks[one.id] = own

    def _checked(self, written: list[ChapterMark], one: LectureCandidate) -> list[ChapterMark]:
        for mark in written:
            if misfit := _misfit(mark, one):
                self.problems.append(mistake("chapters", f"{mark.title!r} {misfit}"))
        return [mark for mark in written if not _misfit(mark, one)]

    def _in_files(self, one: LectureCandidate) -> Iterator[list[ChapterMark]]:
        """Those of each track, the course's language first, and then those of the info file."""
        tracks = [file for file, role in one.others.items() if role == Role.TRACK]
        tracks.sort(key=lambda file: marks(file).language not in (None, self._found.language))
        # A track of another version may name what was cut from this one, and has other times.
        readings = {f: self._found.texts[f] for f in tracks if holds_chapters_of(f, one.file)}
        if info := self._found.infos.get(one.id):
            readings[one.id + INFO] = info
        for file, reading in readings.items():
            if not self._is_hidden(file):
                yield [mark for mark in reading.chapters if not _misfit(mark, one)]


def _misfit(mark: ChapterMark, one: LectureCandidate) -> str:
    """Why a chapter has no place in a lecture, as the rest of a sentence; nothing if it has."""
    text = one.text
    assert text
    if mark.is_timed != text.is_timed:
        example = '"12:30"' if text.is_timed else 'a count of words, such as "w120"'
        return f"has no place in {one.id}; begin it with {example}"
    end = max([text.end, *(recording.seconds for recording in one.recordings)])
    if mark.at > (end if text.is_timed else text.words):
        return f"begins after {one.id} ends, at {clock(end) if text.is_timed else f'w{text.words}'}"
    return ""
