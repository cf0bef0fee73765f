"""Give each of a folder's files a role and a reason, and so find the lectures to publish."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lecturesearch.config.lectures import arranged, is_file, named_files, unknown_lectures
from lecturesearch.config.memory import Record, Traces
from lecturesearch.config.replacements import unused_replacements
from lecturesearch.config.settings import Settings
from lecturesearch.config.workspace import Workspace
from lecturesearch.ingest.companions import Owners
from lecturesearch.ingest.discover import Listing
from lecturesearch.ingest.kinds import INFO, RECORDINGS, SLIDES, UNREAD, suffix_of
from lecturesearch.ingest.names import lecture_id, lecture_ids, youtube_address
from lecturesearch.ingest.reading import Reading
from lecturesearch.languages.analysers import advice_to_install, lacks_analyser
from lecturesearch.model import Cue, LectureStatus, Problem, Recording, Slide, Status, Turn
from lecturesearch.snapshot.file_cache import FileCache
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.snapshot.roles.chapters import GivenChapters
from lecturesearch.snapshot.roles.cuts import without
from lecturesearch.snapshot.roles.decks import deck_doubts, is_transcript
from lecturesearch.snapshot.roles.evidence import LectureEvidence
from lecturesearch.snapshot.roles.gathering import Gathering
from lecturesearch.snapshot.roles.hiding import Hiding
from lecturesearch.snapshot.roles.marks import marks, private_labels
from lecturesearch.snapshot.roles.recognised import can_recognise
from lecturesearch.snapshot.roles.role import HIDDEN, Role, Verdict, held, to_publish
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.recognised import RecognitionOptions
from lecturesearch.text.wording import counted, to_install

_SELDOM_LECTURES = SLIDES | {".csv", ".xml"}  # a huge or locked one is no fault of the course's
_RELATIONS = {
    Role.COPY: "has the words of",
    Role.TRANSLATION: "is a translation of",
    Role.TRACK: "holds chapters or descriptions for",
}


class Sorter:
    """Sorts a folder's files into candidates, and then hides, holds back or publishes each."""

    def __init__(
        self, listing: Listing, settings: Settings, workspace: Workspace, cache: FileCache
    ) -> None:
        self._listing, self._settings, self._cache = listing, settings, cache
        self._verdicts: dict[str, Verdict] = {}
        self._problems: list[Problem] = []
        self.cues: dict[str, list[Cue]] = {}  # by lecture, as the next three
        self.audience: dict[str, list[Turn]] = {}
        self.slides: dict[str, list[Slide]] = {}
        self.recordings: dict[str, Recording] = {}
        self.pending: list[Recording] = []

        record = Record(workspace.root, "lectures", Traces)
        self._hiding = Hiding(settings.hide, listing.files, workspace.folder, record.entries)
        named = named_files(settings.include, listing.files)
        self._included = {file for files in named.values() for file in files}
        options = RecognitionOptions(settings.model, settings.language)
        self._found = Gathering(listing.sources, cache, workspace.store, options, settings.include)
        self._hiding.hide(self._found.candidates, self._found.texts)

        published = [one for one in self._passing() if self._has_words(one)]
        decks = self._decks(published)
        tracks = self._shown_tracks()
        infos = {file[: -len(INFO)]: file for file in self._found.infos if file in tracks}
        chapters = GivenChapters(published, settings.chapters, tracks, infos, self._found.language)
        self.chapters = chapters.marks
        self._problems += chapters.problems
        self._give(chapters.unused)
        addresses = {lecture: tracks[file].address for lecture, file in infos.items()}
        lectures = [self._lecture(one, decks[one], addresses.get(one.id)) for one in published]
        self._judge_the_rest(published)
        record.replace(self._hiding.traces)
        self.summary = self._summary(arranged(lectures, settings))
        cache.forget_the_rest()

    def _passing(self) -> Iterator[LectureCandidate]:
        """The candidates that are neither hidden nor in doubt. Only one can have each id."""
        evidence = LectureEvidence(self._found.candidates, self._found.language)
        holders: dict[str, LectureCandidate] = {}
        for one in sorted(self._found.candidates, key=self._claim, reverse=True):
            holders.setdefault(one.id, one)
        for one in self._found.candidates:
            if reason := self._hiding.reason(one):
                self._give(Verdict(file, Role.HIDDEN, reason) for file in one.files)
            elif holders[one.id] is not one:
                self._hold(one, f"has the name of {holders[one.id].file} but not its words")
            elif self._included.isdisjoint(one.files) and (
                doubts := self._hiding.doubt(one) or evidence.doubts(one)
            ):
                self._hold(one, doubts)
            else:
                yield one

    def _claim(self, one: LectureCandidate) -> tuple[bool, bool, bool, float]:
        is_speech = not (one.text and one.text.layout)
        return self._is_chosen(one.file), is_speech, one.is_recorded, one.words

    def _is_chosen(self, file: str) -> bool:
        return any(is_file(name, file) for name in self._settings.include)

    def _hold(self, one: LectureCandidate, doubts: str) -> None:
        self._give(Verdict(f, Role.HELD, f"is held back with {one.file}") for f in one.files)
        self._give([held(one.file, doubts)])

    def _has_words(self, one: LectureCandidate) -> bool:
        """If not, it is a recording: it waits to be recognised, or has a problem."""
        awaited = self._found.recognised.awaited.get(one.file)
        cause = self._found.recognised.causes.get(one.file, "")
        if awaited and can_recognise():
            self.pending.append(awaited)
        elif awaited:
            cause = f"has no captions; to recognise its speech, first run: {to_install('speech')}"
        if one.text:
            self._problems += [Problem(one.file, cause)] if cause else []
        else:
            self._give(Verdict(file, Role.COPY, f"is a copy of {one.file}") for file in one.files)
            waiting = Verdict(one.file, Role.PENDING, "waits for `build` to recognise it")
            self._give([Verdict(one.file, Role.UNREADABLE, cause) if cause else waiting])
        return one.text is not None

    def _shown_tracks(self) -> dict[str, Reading]:
        """The tracks and info files that are not hidden, by file."""
        tracks = self._found.infos | {
            file: self._found.texts[file]
            for one in self._found.candidates
            for file, role in one.others.items()
            if role == Role.TRACK
        }
        hidden = self._hiding.hidden_tracks(tracks)
        self._give(Verdict(file, Role.HIDDEN, HIDDEN) for file in hidden)
        return {file: track for file, track in tracks.items() if file not in hidden}

    def _lecture(
        self, one: LectureCandidate, decks: list[str], address: str | None
    ) -> LectureStatus:
        assert one.text
        for file in one.unplayed:
            self._give([Verdict(file, Role.COPY, f"does not keep time with {one.file}")])
        for file, role in one.others.items():
            if role != Role.TRACK or file not in self._verdicts:
                self._give([Verdict(file, role, f"{_RELATIONS[role]} {one.file}")])
        self._give([Verdict(one.file, Role.TRANSCRIPT, f"gives the words of {one.id}")])
        self._problems += self._found.mismatches.get(one.file, [])
        self.cues[one.id], words_cut = self._as_cut(one)
        self.audience[one.id] = one.text.audience
        if recording := self._recording(one):
            self.recordings[one.id] = recording
        files = [file for file in one.files + decks if not self._verdicts[file].role.is_skipped]
        return LectureStatus(
            id=one.id,
            title=one.text.title,
            files=files,
            words=one.text.words - words_cut,
            slides=next((file for file in decks if self._verdicts[file].role == Role.SLIDES), None),
            recording=recording and recording.file,
            address=address or youtube_address(one.id),
        )

    def _as_cut(self, one: LectureCandidate) -> tuple[list[Cue], int]:
        """Its cues less what another version lacks, and how many words that is."""
        assert one.text
        ranges = []
        for file in (file for file, role in one.others.items() if role == Role.COPY):
            other, cut = self._found.texts[file], []
            if (
                suffix_of(file) in RECORDINGS
                or marks(file).set_aside
                or other.cues == one.text.cues
            ):
                continue
            if not self._is_chosen(one.file):
                ranges += (cut := self._cache.cuts(one.text, other))
            if cut:
                lacking = counted(sum(end - start for start, end in cut), "word")
                reason = f"lacks {lacking} of {one.file}; what may have been cut is left out"
                advice = to_publish(one.file, "all")
            elif lecture_id(file) != one.id and other.fingerprint != one.text.fingerprint:
                reason, advice = f"is taken for a version of {one.file}", to_publish(file, "it too")
            else:
                continue
            self._give([Verdict(file, Role.VERSION, f"{reason}. {advice}")])
        cues = one.text.cues
        dropped = {at for start, end in ranges for at in range(start, end)}
        return without(cues, dropped) if dropped else cues, len(dropped)

    def _recording(self, one: LectureCandidate) -> Recording | None:
        """The first of its recordings that is neither hidden nor in a private place of its own."""
        hidden, played = self._hiding.hidden_recordings(one.recordings), None
        for recording in one.recordings:
            file = recording.file
            labels = [
                label for label in private_labels(file) if label not in private_labels(one.file)
            ]
            if recording in hidden:
                self._give([Verdict(file, Role.HIDDEN, HIDDEN)])
            elif played:
                self._give([Verdict(file, Role.COPY, f"has the sound of {played.file}")])
            elif labels and file not in self._included:
                self._give([held(file, f'is marked "{labels[0]}"')])
            else:
                played = recording
                self._give([Verdict(file, Role.RECORDING, f"is the recording of {one.id}")])
        return played

    def _decks(self, published: list[LectureCandidate]) -> dict[LectureCandidate, list[str]]:
        """Of a lecture's decks the shortest is used, since a page may have been cut from it."""
        lectures = {lecture_id(file): one for one in published for file in one.transcripts}
        lectures |= {one.id: one for one in published}
        hidden = [one.id for one in self._found.candidates if self._hiding.reason(one)]
        owners = Owners({*(one.id for one in published), *hidden})
        sources = [source for source in self._listing.sources if source.suffix in SLIDES]
        lecture_of = {
            source.file: lectures.get(lecture_id(source.file))
            or lectures.get(owners.of(source.file) or "")
            for source in sources
        }
        wanted = [s for s in sources if lecture_of[s.file] or self._hiding.is_named(s.file)]
        decks = self._cache.read(wanted, "Reading slides")
        self._give(Verdict(file, Role.HIDDEN, HIDDEN) for file in self._hiding.hidden_decks(decks))
        found: dict[LectureCandidate, list[str]] = defaultdict(list)
        for file in sorted(decks, key=lambda f: (len(decks[f].slides), suffix_of(f) != ".pptx")):
            if file in self._verdicts or not (one := lecture_of[file]):
                continue
            found[one].append(file)
            if not (deck := decks[file]).slides:
                self._give([Verdict(file, Role.UNREADABLE, deck.message)])
            elif is_transcript(deck, one):
                self._give([Verdict(file, Role.COPY, f"has the words of {one.file}")])
            elif file not in self._included and (
                doubts := deck_doubts(file, deck, one, self._found.language)
            ):
                self._give([held(file, doubts)])
            elif one.id in self.slides:
                self._give([Verdict(file, Role.COPY, f"is a second deck for {one.id}")])
            else:
                self.slides[one.id] = deck.slides
                self._give([Verdict(file, Role.SLIDES, f"holds the slides of {one.id}")])
        return found

    def _judge_the_rest(self, published: list[LectureCandidate]) -> None:
        """The files that are in no candidate."""
        owners, rest = Owners(one.id for one in published), list(self._found.rejected)
        for file, cause in self._listing.unopened:
            is_harmless = suffix_of(file) in (RECORDINGS if owners.of(file) else _SELDOM_LECTURES)
            rest.append(Verdict(file, Role.UNSUPPORTED if is_harmless else Role.UNREADABLE, cause))
        for file in self._listing.unread:
            if advice := UNREAD.get(suffix_of(file)):
                reason = f"is of a kind that is not read; if it belongs to a lecture, {advice}"
                rest.append(Verdict(file, Role.UNSUPPORTED, reason))
            else:
                rest.append(Verdict(file, Role.OTHER, "is a web page"))
        for source in self._listing.sources:
            if source.suffix in SLIDES and source.file not in self._verdicts:
                reason = "fits no published lecture; if it holds one's slides, name it alike"
                rest.append(Verdict(source.file, Role.UNSUPPORTED, reason))
        for one in rest:
            is_hidden = self._hiding.goes_with_hidden(one.file)
            self._give([Verdict(one.file, Role.HIDDEN, HIDDEN) if is_hidden else one])

    def _summary(self, lectures: list[LectureStatus]) -> Summary:
        verdicts, settings, files = (
            sorted(self._verdicts.values()),
            self._settings,
            self._listing.files,
        )
        self._problems += [one.as_problem() for one in verdicts if one.role == Role.UNREADABLE]
        known = {*lecture_ids(files).values(), *map(lecture_id, files)}
        self._problems += unknown_lectures(sorted(known), settings)
        if settings.replace and not self.pending:
            spoken = (one.text.cues for one in self._found.candidates if one.text)
            self._problems += unused_replacements(spoken, settings.replace)
        if lectures and lacks_analyser(language := self._found.language):
            self._problems.append(Problem(lectures[0].files[0], advice_to_install(language)))
        pending = [recording.file for recording in self.pending]
        status = Status(lectures, sorted(self._problems))
        return Summary(status, verdicts, pending, self._found.language)

    def _give(self, verdicts: Iterable[Verdict]) -> None:
        self._verdicts.update((one.file, one) for one in verdicts)
