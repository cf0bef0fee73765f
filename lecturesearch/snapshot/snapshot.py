"""A snapshot of a course folder, surveyed only if its files are not those of the last survey."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from lecturesearch.config.lectures import given
from lecturesearch.config.replacements import replaced
from lecturesearch.config.settings import Settings
from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import NoLecturesError, UsageError
from lecturesearch.ingest.discover import discover
from lecturesearch.ingest.kinds import TRANSCRIPTS, suffix_of
from lecturesearch.model import Lecture, Recording, Slide
from lecturesearch.snapshot.file_cache import FileCache
from lecturesearch.snapshot.roles.recognised import can_recognise
from lecturesearch.snapshot.roles.role import Role
from lecturesearch.snapshot.sorter import Sorter
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.state import digest


class CourseText(NamedTuple):
    """All that the terms and the index are made from."""

    lectures: list[Lecture]
    slides: dict[str, list[Slide]]  # by lecture
    language: str
    settings: Settings
    recordings: dict[str, Recording]  # likewise


class Snapshot:
    """Its settings hide and include what those of the folders above and below it do, too."""

    def __init__(self, workspace: Workspace, skip: Collection[Path] = ()) -> None:
        self.workspace, self.folder = workspace, (folder := workspace.folder)
        settings, self._state = workspace.settings(), workspace.state
        if settings.portal:
            raise UsageError(f"{folder} is a portal, and this needs one course; name a subfolder")
        documents = settings.documents_in(folder)
        if documents and not folder.is_relative_to(documents):
            skip = [*skip, documents]
        self.listing = listing = discover(folder, {*skip, *workspace.unready})
        if not listing.files:
            raise NoLecturesError(f"{folder} holds no lectures: no transcripts or recordings")
        self.withheld = withheld = workspace.withholding(listing.subfolders_with_settings)
        self.settings = settings._replace(hide=withheld.hide, include=withheld.include)
        self.digest = digest(
            *(part for source in listing.sources for part in (source.file, source.version)),
            repr((listing.unopened, listing.unread)),
            self.settings.bearing_on_content,
            workspace.store.version(),
        )
        self._summary: Summary | None = None
        self._survey: Sorter | None = None
        self._survey_inputs = digest(self.digest, settings.model, str(can_recognise()))

    @property
    def own_files(self) -> set[Path]:
        """All that was looked at, but for text that is plainly no lecture, as our exports are."""
        strays = {
            one.file
            for one in self.summary.verdicts
            if one.role == Role.OTHER and suffix_of(one.file) in TRANSCRIPTS
        }
        unopened = {self.folder / problem.file for problem in self.listing.unopened}
        return unopened | {one.path for one in self.listing.sources if one.file not in strays}

    @property
    def summary(self) -> Summary:
        # Not a `cached_property`: in Python 3.11 its lock could deadlock with the state's.
        if self._summary is None:
            saved = self._state.step("survey", self._survey_inputs, lambda: self.survey.summary)
            self._summary = Summary.from_json(saved).with_problems(self.withheld.problems)
        return self._summary

    @property
    def kept_summary(self) -> Summary | None:
        """The summary, or `None` if the folder would first have to be surveyed."""
        return self.summary if self._state.kept("survey", self._survey_inputs) else None

    def require_lectures(self) -> None:
        if not self.summary.status.lectures:
            raise self.summary.why_empty(self.folder)

    @property
    def survey(self) -> Sorter:
        """It holds every lecture's text, so it is made only when that is needed."""
        return self._survey or self._surveyed(None)

    def _surveyed(self, meanwhile: Callable[[], None] | None) -> Sorter:
        readings = FileCache(self.workspace, meanwhile)
        with self._state.writing():
            try:
                self._survey = Sorter(self.listing, self.settings, self.workspace, readings)
            except UsageError as error:  # the mistake may be in settings that are only remembered
                raise UsageError("\n".join(map(str, [error, *self.withheld.problems]))) from error
        return self._survey

    def lectures(self) -> list[Lecture]:
        """The lectures in teaching order. It is an error if there are none."""
        if not (lectures := self.survey.summary.status.lectures):
            raise self.survey.summary.why_empty(self.folder)
        cues, mended = self.survey.cues, self.settings.replace
        return [Lecture(one.id, one.title, replaced(cues[one.id], mended)) for one in lectures]

    def played(self) -> dict[str, Recording]:
        """The recordings that go on the site, by lecture. An address in `[media]` replaces one."""
        return {
            lecture: recording
            for lecture, recording in self.survey.recordings.items()
            if not recording.file.startswith(tuple(self.withheld.unplayed))
            and not given(self.settings.media, lecture)
        }

    def script(self, meanwhile: Callable[[], None] | None = None) -> CourseText:
        """`meanwhile` is done if there is a wait for the files to be read."""
        survey = self._survey or self._surveyed(meanwhile)
        return CourseText(
            self.lectures(),
            survey.slides,
            survey.summary.language,
            self.settings,
            survey.recordings,
        )
