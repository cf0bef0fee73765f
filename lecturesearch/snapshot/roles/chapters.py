"""Choose the chapters that come with a lecture: from the settings, a track or an info file."""

from collections.abc import Mapping, Sequence

from lecturesearch.config.chapters import chapter_marks
from lecturesearch.config.lectures import given
from lecturesearch.config.mistakes import mistake
from lecturesearch.ingest.chapter_marks import ChapterMark
from lecturesearch.ingest.reading import Reading
from lecturesearch.model import Problem
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.snapshot.roles.marks import holds_chapters_of, marks
from lecturesearch.snapshot.roles.role import Role, Verdict
from lecturesearch.text.wording import clock


class GivenChapters:
    """The chapters that come with the published lectures, by id, and the mistakes in the settings.

    `table` is the settings' `[chapters]`. Only the files in `readings` give any, and `infos` says
    which of them is a lecture's info file. `unused` are those whose chapters fit nowhere.
    """

    def __init__(
        self,
        published: Sequence[LectureCandidate],
        table: Mapping[str, Sequence[str]],
        readings: Mapping[str, Reading],
        infos: Mapping[str, str],
        language: str,
    ) -> None:
        self._readings, self._infos, self._language = readings, infos, language
        self.marks: dict[str, list[ChapterMark]] = {}
        self.problems: list[Problem] = []
        self.unused: list[Verdict] = []
        for one in published:
            if (lines := given(table, one.id)) is not None:
                self.marks[one.id] = self._checked(chapter_marks(lines), one)
            elif own := self._in_files(one):
                self.marks[one.id] = own

    def _checked(self, written: list[ChapterMark], one: LectureCandidate) -> list[ChapterMark]:
        for mark in written:
            if misfit := _misfit(mark, one):
                self.problems.append(mistake("chapters", f"{mark.title!r} {misfit}"))
        return [mark for mark in written if not _misfit(mark, one)]

    def _in_files(self, one: LectureCandidate) -> list[ChapterMark]:
        """Those of the first file that has any with a place in the lecture."""
        assert one.text
        for file in self._files(one):
            listed = self._readings[file].chapters
            if fitting := [mark for mark in listed if not _misfit(mark, one)]:
                return fitting
            if listed:
                cause = "ends before the first" if one.text.is_timed else "has no times"
                reason = f"gives no chapters, as {one.id} {cause}; write them under [chapters]"
                self.unused.append(Verdict(file, Role.UNSUPPORTED, reason))
        return []

    def _files(self, one: LectureCandidate) -> list[str]:
        """Its tracks, the course's language first, and then its info file."""
        tracks = [file for file, role in one.others.items() if role == Role.TRACK]
        tracks.sort(key=lambda file: marks(file).language not in (None, self._language))
        # A track of another version may name what was cut from this one, and has other times.
        own = [file for file in tracks if holds_chapters_of(file, one.file)]
        return [file for file in (*own, self._infos.get(one.id, "")) if file in self._readings]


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
