"""A portal's steps: each course's pipeline, several at once, and then the portal's own pages."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from lecturesearch.addresses import COURSES, course_url, lecture_url
from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import LectureSearchError, NoLecturesError, UnreadableError
from lecturesearch.index.joined import JoinedIndex, Member
from lecturesearch.index.searchable import Searchable
from lecturesearch.pipeline.base import Pipeline, Update
from lecturesearch.pipeline.course import CoursePipeline
from lecturesearch.pipeline.edition import Edition, PortalRecord
from lecturesearch.pipeline.withdrawal import withdraw, withdraw_after_failure
from lecturesearch.runner.progress import each
from lecturesearch.runner.runner import in_threads
from lecturesearch.site import removal
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.publish import check_destination
from lecturesearch.site.theme import theme_of
from lecturesearch.snapshot.portal import PortalSnapshot
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.digests import digest
from lecturesearch.storage.files import is_bare, make_own_folder, refuse_link

_STEP = "Working through the courses"
_MOST_AT_ONCE = 16  # this process holds the text of each

_Result = TypeVar("_Result")


class PortalPipeline(Pipeline):
    """The pipeline of a folder of courses. A course that fails is reported, and stops no other."""

    def _take_snapshot(self, skip: Collection[Path]) -> None:
        self.snapshot = PortalSnapshot(self.workspace)
        if self._is_writer:
            self.snapshot.withheld.remember()
        self.courses: dict[str, CoursePipeline] = {}
        self._without_lectures: dict[str, Summary] = {}
        self._edition = Edition(self.out, self.workspace)
        for name, workspace in self.snapshot.workspaces.items():
            with self.snapshot.reporting(name):
                self.courses[name] = CoursePipeline(
                    workspace,
                    self.runner,
                    self.out / course_url(name),
                    skip=skip,
                    is_writer=self._is_writer,
                    defers_prosody=self._defers_prosody,
                )

    def summary(self) -> Summary:
        """The lectures and the files' roles of all the courses."""
        summaries = self._each(CoursePipeline.summary, lambda one: one.snapshot.has_summary())
        return self.snapshot.summary(summaries)

    def from_each(self, work: Callable[[CoursePipeline], _Result]) -> dict[str, _Result]:
        """The results of work on each course's terms or index. It is an error if there are none."""
        return self._required(self._each(work, CoursePipeline.is_indexed))

    @contextmanager
    def index(self) -> Iterator[Searchable]:
        """The courses' indexes, searched as one."""
        with ExitStack() as stack:
            indexes = self.from_each(lambda course: stack.enter_context(course.index()))
            titles = {name: self.courses[name].snapshot.settings.title for name in indexes}
            yield JoinedIndex([Member(name, titles[name], indexes[name]) for name in indexes])

    def draft(self) -> None:
        """Draft on each course's own site. The portal's search has the lectures after `update`."""
        for course in self.courses.values():
            if course.out.is_dir():
                with suppress(LectureSearchError):  # the update reports it
                    course.draft()

    def update(self) -> Update:
        """Update the courses and then the portal, whose old pages keep working until then."""
        refuse_link(self.out / COURSES)
        self._withdraw_other_courses()
        updates = self._each(self._publish, CoursePipeline.is_current)
        shown = self._required(self._shown(updates))
        changed = self._update_own_pages(shown)
        changed += self._edition.sweep() + self._edition.sweep_courses(keep=shown)
        for name, update in updates.items():
            changed += update.changed + self.courses[name].edition.sweep()
        summaries = self._without_lectures | {name: one.summary for name, one in updates.items()}
        terms = sum(one.terms for one in updates.values())
        return Update(self.snapshot.summary(summaries), terms, changed)

    def unfinished(self) -> dict[str, Workspace]:
        """The courses that have slow work to do."""
        found = self._each(CoursePipeline.unfinished, lambda _: True)
        return {f"{name}/": self.courses[name].workspace for name in found if found[name]}

    def page_of(self, lecture: str) -> str:
        """The address of a lecture's page, within its course's site."""
        course, _, within = lecture.partition("/")
        return course_url(course) + lecture_url(within)

    def _each(
        self, work: Callable[[CoursePipeline], _Result], is_quick: Callable[[CoursePipeline], bool]
    ) -> dict[str, _Result]:
        """The results by course, in order. Courses with real work to do are worked on at once."""
        results: dict[str, _Result] = {}
        slow = []

        def attempt(name: str) -> None:
            course = self.courses[name]
            with self.snapshot.reporting(name):
                try:
                    results[name] = work(course)
                except (NoLecturesError, UnreadableError):
                    if (summary := course.summary()).status.lectures:
                        raise
                    self._without_lectures[name] = summary
                    if summary.status.problems:
                        self.snapshot.failed.add(name)
            course.snapshot.release()

        for name, course in self.courses.items():
            with self.snapshot.reporting(name):
                if is_quick(course):
                    attempt(name)
                else:
                    slow.append(name)
        if len(slow) > 1:
            for name in slow:
                self.courses[name].run_with(self.runner.in_parallel())
        # One more than the workers, so that none waits while a result is being saved.
        done = in_threads(attempt, slow, min(self.runner.workers + 1, _MOST_AT_ONCE))
        list(each(self.runner.progress, _STEP, done, len(slow)) if len(slow) > 1 else done)
        return {name: results[name] for name in self.courses if name in results}

    def _required(self, results: dict[str, _Result]) -> dict[str, _Result]:
        if not results:
            summary = self.snapshot.summary(self._without_lectures)
            raise self.snapshot.wrong_call or summary.why_empty(self.workspace.folder)
        return results

    def _publish(self, course: CoursePipeline) -> Update:
        with course.workspace.state.writing():
            if not course.is_current():
                withdraw(course.out, course.snapshot)
                if course.summary().status.lectures:
                    check_destination(course.out, course.workspace.folder)
                    make_own_folder(self.out)
            return course.publish()

    def _withdraw_other_courses(self) -> None:
        """Unless every course has vanished, as an unmounted share's would."""
        wanted = {self.out / course_url(name) for name in self.snapshot.workspaces}
        for site in removal.course_sites(self.out) if wanted or self.snapshot.hidden else ():
            if site not in wanted:
                removal.remove_lectures(site, removal.lecture_pages(site))

    def _shown(self, updated: Collection[str]) -> dict[str, str]:
        """The courses that the portal lists, each with a digest of its site."""
        shown = {}
        for name, workspace in self.snapshot.workspaces.items():
            if name in updated:
                shown[name] = self.courses[name].site_inputs()
                continue
            withdraw_after_failure(out := self.out / course_url(name), workspace.folder)
            if removal.is_whole(out) and PortalRecord(out, workspace).exists():
                if is_bare(workspace.folder):
                    advice = "is empty, like an unmounted share; delete it to withdraw the course"
                    self.snapshot.report(name, advice)
                if name in self.snapshot.failed:
                    shown[name] = "as it was"
                    self.snapshot.report(name, "stays on the site as it was")
        return shown

    def _update_own_pages(self, shown: dict[str, str]) -> int:
        settings, theme = self.snapshot.settings, theme_of([self.workspace.folder])
        inputs = digest(repr(settings), theme.digest, repr(shown))
        if self._edition.inputs == inputs:
            return 0
        from lecturesearch.site.portal_pages import portal_files  # loads Jinja2

        workspaces = self.snapshot.workspaces
        courses = {n: PortalRecord(self.out / course_url(n), workspaces[n]).load() for n in shown}
        ((language, _),) = Counter(one.about.language for one in courses.values()).most_common(1)
        info = SiteInfo(settings.title, settings.description, settings.url, language)
        files = theme.static | portal_files(info, theme, courses)
        self.runner.cancel.check()
        changed = self._edition.publish(files)
        self._edition.conclude(inputs)
        return changed
