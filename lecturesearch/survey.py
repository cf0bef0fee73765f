"""Sort a folder's files into lectures, and account for every file that is in none."""

from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec

from lecturesearch.curation.lectures import arranged, is_hidden, unknown_lectures
from lecturesearch.curation.replacements import unused_replacements
from lecturesearch.errors import UnreadableError
from lecturesearch.ingest import selection
from lecturesearch.ingest.companions import Owners, is_as_long, is_named_alike, takes
from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.kinds import INFO, RECORDINGS, SLIDES, TRANSCRIPTS, VIDEOS, suffix_of
from lecturesearch.ingest.names import lecture_id, youtube_address
from lecturesearch.ingest.reading import Reading
from lecturesearch.model import LectureStatus, Problem, Recording, Status, as_cues
from lecturesearch.readings import Readings
from lecturesearch.settings import Settings
from lecturesearch.speech.store import Store, Wish
from lecturesearch.summary import Summary
from lecturesearch.wording import to_install

HIDDEN = "is hidden"
_SELDOM_LECTURES = SLIDES | {".csv", ".xml"}  # a huge or locked one is no fault of the course's


def can_recognise() -> bool:
    return find_spec("faster_whisper") is not None


class Survey:
    def __init__(
        self,
        sources: Sequence[Source],
        unopened: Sequence[Problem],
        readings: Readings,
        store: Store,
        settings: Settings,
    ) -> None:
        self._sources, self._readings, self._store = sources, readings, store
        self._settings, self._wish = settings, Wish(settings.model, settings.language)
        self._problems: list[Problem] = []
        self._skipped: list[Problem] = []
        self._beside: dict[str, list[str]] = defaultdict(list)  # by lecture
        self.recordings: dict[str, Recording] = {}  # by lecture
        self.pending: list[Recording] = []
        self._addresses: dict[str, str] = {}  # by lecture

        self.texts = self._transcripts()  # by file; recognised speech and slides join them
        uncaptioned = takes(self._uncaptioned())
        for copies in uncaptioned:
            if not any(self._is_hidden(copy.file) for copy in copies):
                self._add_recognised(copies)
        language = self._language()
        files = selection.by_lecture(self.texts, language)
        owners = Owners(files)
        self._add_slides(owners)

        shown = {
            one: texts
            for one, texts in files.items()
            if not (is_hidden(one, settings) or any(map(self._is_hidden, texts)))
        }
        self._skipped += [Problem(f, HIDDEN) for one in files.keys() - shown for f in files[one]]
        self.recordings = {one: file for one, file in self.recordings.items() if one in shown}
        lectures = arranged([self._lecture(*lecture) for lecture in shown.items()], settings)
        for problem in unopened:
            suffix, has_lecture = suffix_of(problem.file), owners.of(problem.file) is not None
            is_harmless = suffix in (RECORDINGS if has_lecture else _SELDOM_LECTURES)
            (self._skipped if is_harmless else self._problems).append(problem)
        known = {*files, *map(lecture_id, [s.file for s in sources] + [p.file for p in unopened])}
        self._problems = [p for p in self._problems if not self._is_hidden(p.file)]
        self._problems += unknown_lectures(sorted(known), settings)
        if settings.replace and not self.pending:
            spoken = (as_cues(self.texts[texts[0]].rows) for texts in files.values())
            self._problems += unused_replacements(spoken, settings.replace)
        pending = [recording.file for recording in self.pending]
        status = Status(lectures, sorted(self._problems))
        self.summary = Summary(status, sorted(self._skipped), pending, language)
        readings.forget_the_rest()

    def _is_hidden(self, file: str) -> bool:
        return is_hidden(lecture_id(file), self._settings)

    def _add_slides(self, owners: Owners) -> None:
        decks = []
        for source in self._of_kind(SLIDES):
            if self._is_hidden(source.file):
                self._skipped.append(Problem(source.file, HIDDEN))
            elif owner := owners.of(source.file):
                self._beside[owner].append(source.file)
                decks.append(source)
            else:
                self._skipped.append(Problem(source.file, "has no lecture of the same name"))
        self.texts |= self._usable(self._readings.of(decks, "Reading slides"))

    def _of_kind(self, suffixes: frozenset[str]) -> list[Source]:
        """Video comes before sound alone, and PowerPoint, which names its headings, before PDF."""
        found = [source for source in self._sources if source.suffix in suffixes]
        return sorted(found, key=lambda source: source.suffix not in VIDEOS | {".pptx"})

    def _usable(self, readings: dict[str, Reading]) -> dict[str, Reading]:
        for file, reading in readings.items():
            if not reading.rows:
                noted = self._skipped if reading.is_stray else self._problems
                noted.append(Problem(file, reading.message))
        return {file: reading for file, reading in readings.items() if reading.rows}

    def _transcripts(self) -> dict[str, Reading]:
        readings = self._readings.of(self._of_kind(TRANSCRIPTS), "Reading lectures")
        for file in [file for file in readings if file.lower().endswith(INFO)]:
            self._addresses[file[: -len(INFO)]] = readings.pop(file).address
        found = self._usable(readings)
        doubtful = selection.doubtful_documents(found)
        if len(doubtful) < len(found) or self._of_kind(RECORDINGS):
            for file in doubtful:
                advice = 'may not be a lecture; if it is one, put "transcript" in its name'
                self._skipped.append(Problem(file, advice))
                del found[file]
        return found

    def _language(self) -> str:
        return self._wish.language or selection.course_language(self.texts)

    def _uncaptioned(self) -> list[Recording]:
        """Put recordings with their transcripts, exact names first, and return the others."""
        files = selection.by_lecture(self.texts, self._language())
        owners, alone = Owners(files), []
        for source in sorted(
            self._of_kind(RECORDINGS), key=lambda s: lecture_id(s.file) not in files
        ):
            owner = owners.of(source.file)
            try:
                recording = self._readings.recording(source)
            except UnreadableError as error:
                self._problems.append(Problem(source.file, str(error)))
                continue
            if owner and self._is_hidden(source.file):
                self._skipped.append(Problem(source.file, HIDDEN))
            elif owner and self._belongs(recording, owner, files[owner][0]):
                self._beside[owner].append(source.file)
            else:
                alone.append(recording)
        return alone

    def _belongs(self, recording: Recording, lecture: str, transcript: str) -> bool:
        """A name that only resembles the lecture's must be borne out by the sound."""
        text, is_named = self.texts[transcript], lecture_id(recording.file) == lecture
        if lecture in self.recordings:
            return is_named or is_as_long(recording, self.recordings[lecture])
        if not (is_named or text.is_timed or is_named_alike(recording.file, lecture)):
            return False
        if cause := self._readings.mismatch(recording, text, text.language or self._language()):
            if is_named:
                self._problems.append(Problem(transcript, f"{cause} ({recording.file})"))
            return is_named
        self.recordings[lecture] = recording
        return True

    def _add_recognised(self, copies: list[Recording]) -> None:
        """Any copy's transcript serves for all, until a better one is finished."""
        kept = {copy: self._store.finished(copy.content) for copy in copies}
        audible = [copy for copy, found in kept.items() if not found or found["segments"]]
        heard = next((copy for copy in audible if kept[copy]), None)
        chosen = heard or (audible or copies)[0]
        if not ((transcript := kept[chosen]) and self._wish.is_met_by(transcript)):
            self._await(chosen)
        elif not heard:
            self._problems.append(Problem(chosen.file, "has no speech in it"))
        if heard:
            played, path = audible[0], self._store.path(heard.content)
            source = Source(played.file, path, path.read_bytes())
            self.texts |= self._usable(self._readings.of([source], "Reading lectures"))
            self.recordings[lecture_id(played.file)] = played
            self._beside[lecture_id(played.file)] += [copy.file for copy in copies]

    def _await(self, recording: Recording) -> None:
        if can_recognise():
            self.pending.append(recording)
            return
        advice = f"has no captions; to recognise its speech, first run: {to_install('speech')}"
        self._problems.append(Problem(recording.file, advice))

    def _lecture(self, lecture: str, transcripts: list[str]) -> LectureStatus:
        beside, text = self._beside[lecture], self.texts[transcripts[0]]
        decks = (file for file in beside if suffix_of(file) in SLIDES and file in self.texts)
        return LectureStatus(
            id=lecture,
            title=text.title,
            files=list(dict.fromkeys(transcripts + beside)),
            words=text.words,
            slides=next(decks, None),
            recording=self.recordings[lecture].file if lecture in self.recordings else None,
            address=self._addresses.get(lecture) or youtube_address(lecture),
        )
