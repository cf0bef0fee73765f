"""Read a folder's transcripts and recordings, and gather them into candidates."""

from collections.abc import Iterator, Sequence

from lecturesearch.config.lectures import is_file
from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.kinds import INFO, RECORDINGS, TRANSCRIPTS, VIDEOS
from lecturesearch.ingest.names import teaching_order
from lecturesearch.ingest.reading import Reading
from lecturesearch.model import Recording
from lecturesearch.snapshot.file_cache import FileCache
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.snapshot.roles.marks import marks
from lecturesearch.snapshot.roles.pairing import Pairing
from lecturesearch.snapshot.roles.recognised import Recognised
from lecturesearch.snapshot.roles.role import Role, Verdict
from lecturesearch.snapshot.roles.versions import Versions, course_language
from lecturesearch.storage.recognised import RecognitionOptions, TranscriptStore

_SAME_END = 8  # seconds between the last caption and the last word that was heard


class Gathering:
    """A folder's candidates in teaching order, and a verdict on each file that gave none."""

    def __init__(
        self,
        sources: Sequence[Source],
        cache: FileCache,
        store: TranscriptStore,
        options: RecognitionOptions,
        include: Sequence[str],
    ) -> None:
        self._cache = cache
        self.rejected: list[Verdict] = []
        self.infos: dict[str, Reading] = {}  # yt-dlp's files, by file
        self.texts = dict(self._transcripts(sources))  # by file; recognised speech joins them
        self._chosen = [s.file for s in sources if any(is_file(name, s.file) for name in include)]
        self.language = options.language or course_language(self.texts)
        self.candidates = Versions(self.texts, self.language, self._chosen).candidates()

        spoken = [one for one in self.candidates if not _is_lone_track(one)]
        pairing = Pairing(spoken, cache, self.language, self._chosen)
        alone = pairing.pair(list(self._recordings(sources)))
        self.mismatches = pairing.mismatches
        self.recognised = Recognised(alone, cache, store, options)
        if heard := {one.file: one.text for one in self.recognised.candidates if one.text}:
            self.texts |= heard
            self.language = options.language or course_language(self.texts)
            self._regroup()
        self.candidates += [one for one in self.recognised.candidates if not one.text]
        self.candidates.sort(key=lambda one: teaching_order(one.id))

    def _transcripts(self, sources: Sequence[Source]) -> Iterator[tuple[str, Reading]]:
        transcripts = [source for source in sources if source.suffix in TRANSCRIPTS]
        for file, reading in self._cache.read(transcripts).items():
            if file.lower().endswith(INFO):
                self.infos[file] = reading
                if reading.message:
                    self.rejected.append(Verdict(file, Role.UNSUPPORTED, reading.message))
            elif reading.cues:
                yield file, reading
            else:
                # A folder called "chapters" may as well hold lectures.
                is_other = reading.is_stray or marks(file.rpartition("/")[2]).is_track
                role = Role.OTHER if is_other else Role.UNREADABLE
                self.rejected.append(Verdict(file, role, reading.message))

    def _recordings(self, sources: Sequence[Source]) -> Iterator[Recording]:
        """Video comes before sound alone, and an original before its copies."""
        for source in sorted(
            (source for source in sources if source.suffix in RECORDINGS),
            key=lambda s: (marks(s.file).set_aside, s.suffix not in VIDEOS, marks(s.file).is_copy),
        ):
            try:
                yield self._cache.recording(source)
            except UnreadableError as error:
                self.rejected.append(Verdict(source.file, Role.UNREADABLE, str(error)))

    def _regroup(self) -> None:
        """Recognised words may show that a recording is another's copy, or has captions."""
        before = [one for one in (*self.candidates, *self.recognised.candidates) if one.text]
        self.candidates = Versions(self.texts, self.language, self._chosen).candidates()
        now = {file: one for one in self.candidates for file in one.files}
        for old in sorted(before, key=lambda one: now[one.file].file != one.file):
            new = now[old.file]
            new.unplayed += old.unplayed
            if old.is_captioned or _keeps_time(old, new):
                new.recordings += old.recordings
            else:
                new.unplayed += [recording.file for recording in old.recordings]


def _is_lone_track(one: LectureCandidate) -> bool:
    """Such a track is no recording's captions. It joins its lecture once that is recognised."""
    return bool(marks(one.file).is_track and one.text and one.text.layout)


def _keeps_time(heard: LectureCandidate, lecture: LectureCandidate) -> bool:
    assert heard.text and lecture.text
    return not lecture.text.is_timed or abs(heard.text.end - lecture.text.end) <= _SAME_END
