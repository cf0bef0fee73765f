"""A folder of courses. Each keeps its own settings, state, terms and site, which this joins."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from lecturesearch.addresses import course_url, lecture_url
from lecturesearch.config.workspace import StrPath, Workspace
from lecturesearch.course import Course
from lecturesearch.errors import LectureSearchError, require_positive
from lecturesearch.folder import Folder
from lecturesearch.index.searchable import Searchable
from lecturesearch.model import Method, Term
from lecturesearch.pipeline.course import Published
from lecturesearch.pipeline.members import Members
from lecturesearch.pipeline.portal import PortalSite
from lecturesearch.pipeline.steps import Steps
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.snapshot.summary import Summary

_Result = TypeVar("_Result")


class Portal(Folder):
    """A lecture's id, and a file's name, begin with its course's folder."""

    def courses(self) -> dict[str, Course]:
        """By folder, in order."""
        snapshots = Members(self.workspace).snapshots()
        return {name: Course.of(snapshot.workspace) for name, snapshot in snapshots}

    def summary(self) -> Summary:
        members = Members(self.workspace)
        summaries = members.each(
            lambda _, snapshot: snapshot.summary, lambda _, snapshot: snapshot.kept_summary
        )
        return members.joined(summaries)

    def terms(
        self, *, top: int | None = None, method: str = Method.TWO_STAGE
    ) -> dict[str, list[Term]]:
        """Each course's own key terms, by its folder."""
        require_positive("top", top)
        chosen = Method.named(method)
        return self._from_each(
            lambda _, steps: Course.of(steps.snapshot.workspace).terms(top=top, method=chosen)
        )

    def draft(self, out: StrPath | None = None) -> None:
        """On the course's own site. The portal's search has them after the build."""
        site, members = self.site_folder(out), Members(self.workspace._replace(is_writer=True))
        for name, snapshot in members.snapshots():
            if not Steps(snapshot).is_indexed and (site / course_url(name)).is_dir():
                with suppress(LectureSearchError):  # the build reports it
                    Course.of(snapshot.workspace).draft(site / course_url(name))

    def _publish(self, site: Path) -> Published:
        with self.workspace.state.writing():
            return PortalSite(site, Members(self.workspace)).update()

    def _page_of(self, lecture: str) -> str:
        course, _, within = lecture.partition("/")
        return course_url(course) + lecture_url(within)

    @contextmanager
    def _index(self) -> Iterator[Searchable]:
        from lecturesearch.index.joined import JoinedIndex, Member  # loads Whoosh

        with ExitStack() as stack:

            def member(name: str, steps: Steps) -> Member:
                index = stack.enter_context(steps.index())
                return Member(name, steps.snapshot.settings.title, index)

            yield JoinedIndex(list(self._from_each(member).values()))

    def _snapshots(self) -> Iterator[tuple[str, Snapshot]]:
        return ((f"{name}/", snapshot) for name, snapshot in Members(self.workspace).snapshots())

    def _from_each(self, work: Callable[[str, Steps], _Result]) -> dict[str, _Result]:
        def if_indexed(name: str, snapshot: Snapshot) -> _Result | None:
            return work(name, steps) if (steps := Steps(snapshot)).is_indexed else None

        members = Members(self.workspace)
        return members.require(
            members.each(lambda name, snapshot: work(name, Steps(snapshot)), if_indexed)
        )


def opened(workspace: Workspace) -> Course | Portal:
    """Whichever the folder's settings now say that it is."""
    return (Portal if workspace.settings().portal else Course).of(workspace)
