"""One look at a course folder. Its files are sorted only if they differ from the last look's."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lecturesearch.config.lectures import given
from lecturesearch.config.replacements import replaced
from lecturesearch.config.settings import Settings
from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import NoLecturesError, UsageError
from lecturesearch.ingest.chapter_marks import ChapterMark
from lecturesearch.ingest.discover import discover
from lecturesearch.model import Lecture, Recording, Slide, Turn
from lecturesearch.runner.runner import Runner
from lecturesearch.snapshot.file_cache import FileCache
from lecturesearch.snapshot.roles.recognised import can_recognise
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.digests import digest

if TYPE_CHECKING:
    from lecturesearch.snapshot.sorter import Sorter

_STEP = "summary"


class CourseText(NamedTuple):
    """All that a course's terms and index are made from, in a form that a worker can be sent."""

    lectures: list[Lecture]  # in teaching order
    slides: dict[str, list[Slide]]  # by lecture
    audience: dict[str, list[Turn]]  # by lecture
    recordings: dict[str, Recording]  # by lecture
    language: str
    settings: Settings


class Snapshot:
    """A course folder's files, less those in `skip`, and its settings, as they were at one time.

    `digest` changes whenever the lectures, the terms or the index might.
    """

    def __init__(self, workspace: Workspace, runner: Runner, skip: Collection[Path] = ()) -> None:
        self.workspace, folder, settings = workspace, workspace.folder, workspace.settings()
        if settings.portal:
            raise UsageError(f"{folder} is a portal, and this needs one course; name a subfolder")
        documents = settings.documents_in(folder)
        if documents and not folder.is_relative_to(documents):
            skip = {*skip, documents}
        self._listing = listing = discover(folder, skip)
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
        self._inputs = digest(
            self.digest, settings.model, repr((can_recognise(), settings.chapters))
        )
        self.files = FileCache(workspace.state, runner)
        # Not `cached_property`: in Python 3.11 its lock could deadlock with the state's.
        self._summary: Summary | None = None
        self._sorter: Sorter | None = None

    def summary(self) -> Summary:
        """The lectures and each file's role. It is kept, so it seldom needs a file to be read."""
        if not self._summary:
            state = self.workspace.state
            kept = state.step(_STEP, Summary, self._inputs, lambda: self._sorted().summary)
            self._summary = kept.with_problems(self.withheld.problems)
        return self._summary

    def has_summary(self) -> bool:
        """Whether `summary` is at hand, with no work."""
        return bool(self._summary or self.workspace.state.kept(_STEP, Summary, self._inputs))

    def text(self) -> CourseText:
        """The lectures' words, slides and recordings. It is an error if there are no lectures."""
        found, settings = self._sorted(), self.settings
        if not (lectures := found.summary.status.lectures):
            raise found.summary.with_problems(self.withheld.problems).why_empty(
                self.workspace.folder
            )
        mended = [
            Lecture(one.id, one.title, replaced(found.cues[one.id], settings.replace))
            for one in lectures
        ]
        language = found.summary.language
        return CourseText(
            mended, found.slides, found.audience, found.recordings, language, settings
        )

    def played(self) -> dict[str, Recording]:
        """The recordings that go on the site, by lecture. An address in `[media]` replaces one."""
        return {
            lecture: recording
            for lecture, recording in self._sorted().recordings.items()
            if not recording.file.startswith(tuple(self.withheld.unplayed))
            and not given(self.settings.media, lecture)
        }

    def chapters(self) -> dict[str, list[ChapterMark]]:
        """The chapters that come with the lectures, by lecture. An empty list asks for none."""
        return self._sorted().chapters

    def pending(self) -> list[Recording]:
        """The recordings that wait to be recognised."""
        with self.workspace.state.writing():  # or the summary might be an older one
            return self._sorted().pending if self.summary().pending else []

    def read_ahead(self) -> bool:
        """Have a worker read the new transcripts, if there are enough; say whether there were."""
        return not self._sorter and self.files.read_ahead(self._listing.sources)

    def release(self) -> None:
        """Free the lectures' text, as a portal must once it has built the course."""
        self._sorter = None

    def _sorted(self) -> "Sorter":
        from lecturesearch.snapshot.sorter import Sorter  # slow to import, and seldom needed

        if not self._sorter:
            try:
                with self.workspace.state.writing():
                    self._sorter = Sorter(self._listing, self.settings, self.workspace, self.files)
            except UsageError as error:  # the mistake may be in settings that are only remembered
                raise UsageError("\n".join(map(str, [error, *self.withheld.problems]))) from error
        return self._sorter
