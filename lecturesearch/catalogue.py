"""Which lectures a folder holds, read once for each version of each file."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from lecturesearch.errors import NoLecturesError, UnreadableError
from lecturesearch.ingest import names
from lecturesearch.ingest.discover import CAPTION_SUFFIXES, SUFFIXES, Source, discover
from lecturesearch.model import Cue, Lecture, Problem
from lecturesearch.progress import Progress, each
from lecturesearch.state import State, digest

_READING = "reading-"


class LectureStatus(NamedTuple):
    id: str
    title: str
    files: list[str]  # the one that was used comes first
    words: int


class Status(NamedTuple):
    lectures: list[LectureStatus]
    problems: list[Problem]


class Catalogue:
    """A snapshot of a course folder's transcripts."""

    def __init__(self, folder: Path, state: State, progress: Progress) -> None:
        self._folder, self._state, self._progress = folder, state, progress
        sources, self._unopened = discover(folder)
        if not sources and not self._unopened:
            raise NoLecturesError(f"{folder} holds no lectures: no {', '.join(SUFFIXES)} files")
        self._sources = {_READING + digest(*source): source for source in sources}
        self._readings: dict[str, dict[str, Any]] = {}
        self.digest = digest(*self._sources, *map(str, self._unopened))

    def status(self) -> Status:
        lectures, problems = self._state.step("status", self.digest, self._status)
        return Status(
            [
                LectureStatus(name, title, list(files), words)
                for name, title, files, words in lectures
            ],
            [Problem(*row) for row in problems],
        )

    def lectures(self) -> list[Lecture]:
        """The lectures in teaching order. It is an error if there are none."""
        lectures = []
        for lecture_id, (best, *_) in self._readable().items():
            reading = self._readings[best]
            cues = [Cue(*cue) for cue in reading["cues"]]
            lectures.append(Lecture(lecture_id, reading["title"], cues))
        if not lectures:
            problems = "".join(f"\n{problem}" for problem in self._problems())
            raise UnreadableError(f"no lecture in {self._folder} could be read{problems}")
        return lectures

    def _status(self) -> Status:
        lectures = []
        for lecture_id, readings in self._readable().items():
            best = self._readings[readings[0]]
            files = [self._sources[name].file for name in readings]
            lectures.append(LectureStatus(lecture_id, best["title"], files, best["words"]))
        return Status(lectures, self._problems())

    def _problems(self) -> list[Problem]:
        unread = [
            Problem(self._sources[name].file, reading["problem"])
            for name, reading in self._readings.items()
            if "problem" in reading
        ]
        return unread + self._unopened

    def _readable(self) -> dict[str, list[str]]:
        """Each lecture's readings, best first."""
        self._read_all()
        by_lecture = defaultdict(list)
        for name in sorted(self._sources, key=self._preference):
            if "cues" in self._readings[name]:
                by_lecture[names.lecture_id(self._sources[name].file)].append(name)
        return {key: by_lecture[key] for key in sorted(by_lecture, key=names.teaching_order)}

    def _preference(self, name: str) -> tuple[bool, bool, int]:
        """The course's language before a translation, timed before untimed, then the fuller."""
        is_translation = names.language_tag(self._sources[name].file) not in (None, "en")
        reading = self._readings[name]
        return is_translation, not reading.get("timed"), -reading.get("words", 0)

    def _read_all(self) -> None:
        if len(self._readings) == len(self._sources):
            return
        with self._state.writing():
            sources = self._sources.items()
            for name, source in each(self._progress, "Reading lectures", sources, len(sources)):
                if not (reading := self._state.load(name)):
                    self._state.save(name, reading := _read(source))
                self._readings[name] = reading
            self._state.prune(_READING, keep=self._sources)


def _read(source: Source) -> dict[str, Any]:
    from lecturesearch.ingest.read import read_cues  # slow to import, and seldom needed

    try:
        cues = read_cues(source.data, timed=source.file.lower().endswith(CAPTION_SUFFIXES))
    except UnreadableError as error:
        return {"problem": str(error)}
    speech = " ".join(cue.text for cue in cues)
    return {
        "title": names.lecture_title(names.lecture_id(source.file), speech),
        "words": speech.count(" ") + 1,
        "timed": cues[0].start is not None,
        "cues": cues,
    }
