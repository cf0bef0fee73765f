"""The work of a course's stale steps. Importing this loads numpy, scipy and Jinja2."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from lecturesearch.addresses import lecture_url
from lecturesearch.index.contents import TaggedCourse
from lecturesearch.languages import english, meaning
from lecturesearch.model import Method, Recording, Term
from lecturesearch.pipeline import tasks
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.pipeline.draft import draft
from lecturesearch.pipeline.edition import Edition, Facts, PortalRecord
from lecturesearch.pipeline.prosody import ProsodyStore
from lecturesearch.runner.runner import Runner
from lecturesearch.site.dictionary import dictionary_files
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.media import Added, add_recordings, media_files, players
from lecturesearch.site.pages import PageContext, course_files
from lecturesearch.site.portal_course import PortalCourse
from lecturesearch.site.publish import listed
from lecturesearch.site.render import renderer
from lecturesearch.site.theme import Theme, theme_of
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.storage.files import require_present
from lecturesearch.terms import outside

if TYPE_CHECKING:  # slow to import, and no default build needs them
    from lecturesearch.evaluation.ranker import Ranker
    from lecturesearch.references.sources import OutsideSources

_WORDS_WORTH_A_WORKER = 30_000

_Result = TypeVar("_Result", tasks.Ranked, tasks.Fit)


class Written(NamedTuple):
    """What came of writing a course's site."""

    facts: Facts
    changed: int
    is_final: bool  # false if another try may do better, as after a full disk


def preload() -> None:
    """Load the English word lists and the templates, which most builds would wait for."""
    english.load_word_lists()
    meaning.embedding_model()
    renderer(theme_of([])).compile_all()


class Compute:
    """Runs each step's task for one snapshot, and writes the site."""

    def __init__(self, snapshot: Snapshot, runner: Runner) -> None:
        self._snapshot, self._runner, self._text = snapshot, runner, snapshot.text()
        self._workspace = snapshot.workspace
        self._prosody = ProsodyStore(self._workspace, self._text.recordings.values(), runner)

    @property
    def is_long(self) -> bool:
        """Whether the course is long enough for a worker to be worth starting."""
        lectures = self._snapshot.summary().status.lectures
        return sum(one.words for one in lectures) >= _WORDS_WORTH_A_WORKER

    def begin_dictionary(self) -> None:
        """Have a worker make and keep the English dictionary's files, if they will be wanted."""
        if self._text.language == "en":
            self._runner.start(dictionary_files, ("en",))

    def analysis(self) -> Analysis:
        """The course cut into segments, in this process. It measures prosody as that is needed."""
        return tasks.analyse(self._text, self._prosody, self._runner.progress)

    def rank(self, method: Method) -> list[Term]:
        """Every candidate, best first, by a method that needs only the lectures."""
        return self._with_prosody(tasks.rank, method).terms

    def fit(self, terms: list[Term] | None, *, defers_prosody: bool = False) -> tasks.Fit:
        """The terms by the default method, unless they are given, and the tagged course."""
        if defers_prosody:
            return self._runner.run(tasks.fit, self._text, self._prosody.known(), terms)
        return self._with_prosody(tasks.fit, terms)

    def queries(self) -> tuple[str, list[str]]:
        """The language to ask outside services in, and the terms to ask about."""
        analysis = self.analysis()
        return analysis.language_tag, outside.queries(analysis.dataset)

    def sources(self, language: str) -> "OutsideSources":
        """The outside sources that the course's settings turn on."""
        from lecturesearch.references.sources import OutsideSources

        folder, replies = self._workspace.folder, self._workspace.root / "replies"
        return OutsideSources(self._text.settings, language, folder, replies, self._runner.progress)

    def ranker(self) -> "Ranker":
        """What ranks the candidates with outside documents, or with a list of terms."""
        from lecturesearch.evaluation.ranker import Ranker

        analysis = self.analysis()
        return Ranker(analysis.dataset, self.sources(analysis.language_tag), self._runner.progress)

    def publish(self, course: TaggedCourse, edition: Edition, theme: Theme) -> Written:
        """Write the course's whole site."""
        added = self._add_recordings(edition.out)
        files, for_portal = self._files(course, theme, added.recordings)
        changed = added.written + edition.publish(files)
        if for_portal:
            PortalRecord(edition.out, self._workspace).save(for_portal)
        facts = Facts(len(course.terms), [*course.problems, *added.problems])
        return Written(facts, changed, added.is_final)

    def draft(self, last: TaggedCourse, edition: Edition, theme: Theme) -> None:
        """Write only the search, the home page and the new lectures, tagged with the last terms."""
        if drafted := draft(self._text, last):
            course, new = drafted
            recordings = self._add_recordings(edition.out).recordings
            spared = listed(edition.out) - {*map(lecture_url, new), "index.html", "search.html"}
            edition.publish(self._files(course, theme, recordings, spared)[0])

    def _with_prosody(self, task: Callable[..., _Result], argument: object) -> _Result:
        """A task never listens: it names the mentions that it lacked, and is then run again."""
        result = self._runner.run(task, self._text, self._prosody.known(), argument)
        while result.unmeasured:
            self._prosody(result.unmeasured)
            result = self._runner.run(task, self._text, self._prosody.known(), argument)
        return result

    def _add_recordings(self, out: Path) -> Added:
        self._runner.cancel.check()
        require_present(self._workspace.folder)
        return add_recordings(out, self._snapshot.played(), self._runner.progress)

    def _files(
        self,
        course: TaggedCourse,
        theme: Theme,
        recordings: Mapping[str, Recording],
        spared: Container[str] = (),
    ) -> tuple[dict[str, bytes | Path], PortalCourse | None]:
        settings, portal = self._text.settings, self._workspace.portal
        played = (one for one in self._text.lectures if one.id in recordings)
        timed = [one for one in played if one.cues[0].start is not None]
        playing = players(self._snapshot.summary().status.lectures, recordings, timed)
        info = SiteInfo(settings.title, settings.description, settings.url, course.language)
        title = portal.settings.title if portal else None
        context = PageContext(info, theme, playing, self._snapshot.chapters(), title, spared)
        begin = self._runner.start if self.is_long else partial
        dictionary = dict if spared else begin(dictionary_files, course.lexicon.languages)
        files, for_portal = self._runner.run(course_files, course, context)
        files |= dictionary()
        self._runner.cancel.check()  # settings that have changed meanwhile may hide more
        return {**theme.static, **dict(media_files(recordings, timed)), **files}, for_portal
