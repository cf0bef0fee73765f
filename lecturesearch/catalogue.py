"""A snapshot of a course folder, surveyed only if its files are not those of the last survey."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from lecturesearch.addresses import lecture_url
from lecturesearch.curation.lectures import is_hidden
from lecturesearch.curation.replacements import replaced
from lecturesearch.errors import NoLecturesError, UsageError
from lecturesearch.ingest.discover import discover
from lecturesearch.ingest.kinds import TRANSCRIPTS, suffix_of
from lecturesearch.ingest.names import lecture_id, lecture_ids
from lecturesearch.model import Lecture, Recording, Slide, as_cues
from lecturesearch.readings import Readings
from lecturesearch.settings import Settings
from lecturesearch.state import digest
from lecturesearch.summary import Summary
from lecturesearch.survey import HIDDEN, Survey, can_recognise
from lecturesearch.workspace import Workspace


class Script(NamedTuple):
    """All that the terms and the index are made from."""

    lectures: list[Lecture]
    slides: dict[str, list[Slide]]  # by lecture
    language: str
    settings: Settings
    recordings: dict[str, Recording]  # likewise


class Catalogue:
    def __init__(self, workspace: Workspace, skip: Collection[Path] = ()) -> None:
        self.workspace, self.folder = workspace, (folder := workspace.folder)
        self.settings = settings = workspace.settings()
        self._state, self._store = workspace.state, workspace.store
        if settings.portal:
            raise UsageError(f"{folder} is a portal, and this needs one course; name a subfolder")
        documents = settings.documents_in(folder)
        if documents and not folder.is_relative_to(documents):
            skip = [*skip, documents]
        self._sources, self._unopened = discover(folder, {*skip, *workspace.unready})
        if not self._sources and not self._unopened:
            raise NoLecturesError(f"{folder} holds no lectures: no transcripts or recordings")
        files = (part for source in self._sources for part in (source.file, source.version))
        self.digest = digest(
            *files, *map(str, self._unopened), settings.bearing_on_content, self._store.version()
        )
        self._summary: Summary | None = None
        self._survey: Survey | None = None
        self._survey_inputs = digest(self.digest, settings.model, str(can_recognise()))

    @property
    def own_files(self) -> set[Path]:
        """All that was looked at, but for text that is no lecture, as our exports are."""
        strays = {
            f for f, why in self.summary.skipped if why != HIDDEN and suffix_of(f) in TRANSCRIPTS
        }
        unopened = {self.folder / problem.file for problem in self._unopened}
        return unopened | {source.path for source in self._sources if source.file not in strays}

    @property
    def summary(self) -> Summary:
        # Not a `cached_property`: in Python 3.11 its lock could deadlock with the state's.
        if self._summary is None:
            saved = self._state.step("survey", self._survey_inputs, lambda: self.survey.summary)
            self._summary = Summary.from_json(saved)
        return self._summary

    @property
    def kept_summary(self) -> Summary | None:
        """If it takes no work."""
        kept = self._state.kept("survey", self._survey_inputs)
        return kept and Summary.from_json(kept)

    def hides_any_of(self, pages: Collection[str]) -> bool:
        """Whether one of these addresses is that of a lecture that is now hidden."""
        files = [one.file for one in self._sources] + [one.file for one in self._unopened]
        ids = ({lecture_id(file), joined} for file, joined in lecture_ids(files).items())
        hidden = (names for names in ids if any(is_hidden(name, self.settings) for name in names))
        return any(lecture_url(name) in pages for names in hidden for name in names)

    def require_lectures(self) -> None:
        if not self.summary.status.lectures:
            raise self.summary.why_empty(self.folder)

    @property
    def survey(self) -> Survey:
        """It holds every lecture's text, so it is made only when that is needed."""
        return self._survey or self._surveyed(None)

    def _surveyed(self, meanwhile: Callable[[], None] | None) -> Survey:
        readings = Readings(self.workspace, meanwhile)
        with self._state.writing():
            self._survey = Survey(
                self._sources, self._unopened, readings, self._store, self.settings
            )
        return self._survey

    def lectures(self) -> list[Lecture]:
        """The lectures in teaching order. It is an error if there are none."""
        if not (lectures := self.survey.summary.status.lectures):
            raise self.survey.summary.why_empty(self.folder)
        texts = self.survey.texts
        return [
            Lecture(
                one.id,
                one.title,
                replaced(as_cues(texts[one.files[0]].rows), self.settings.replace),
            )
            for one in lectures
        ]

    def script(self, meanwhile: Callable[[], None] | None = None) -> Script:
        """`meanwhile` is done if there is a wait for the files to be read."""
        survey = self._survey or self._surveyed(meanwhile)
        slides = {
            lecture.id: list(map(Slide._make, survey.texts[lecture.slides].rows))
            for lecture in survey.summary.status.lectures
            if lecture.slides
        }
        return Script(
            self.lectures(), slides, survey.summary.language, self.settings, survey.recordings
        )
