"""A folder of courses."""

from typing import Any

from lecturesearch.config.workspace import StrPath
from lecturesearch.course import Course, best_of
from lecturesearch.errors import require_positive
from lecturesearch.folder import Folder
from lecturesearch.model import Method, Term
from lecturesearch.pipeline.builder import is_portal
from lecturesearch.pipeline.portal import PortalPipeline


class Portal(Folder[PortalPipeline]):
    """A folder of courses, each with its own settings, terms and site, joined in one portal.

    A lecture's id, and a file's name, begin with its course's folder.
    """

    _kind = PortalPipeline

    def courses(self) -> dict[str, Course]:
        """The courses by folder, in order."""
        found = {}
        for name, pipeline in self._pipeline().courses.items():
            found[name] = course = Course(pipeline.workspace.folder)
            course._workspace, course._runner = pipeline.workspace, self._runner
        return found

    def terms(
        self, *, top: int | None = None, method: str = Method.TWO_STAGE
    ) -> dict[str, list[Term]]:
        """Each course's own key terms, by its folder."""
        require_positive("top", top)
        chosen = Method.named(method)
        return self._pipeline().from_each(lambda course: best_of(course.terms(chosen), top))


def open_folder(folder: StrPath, **options: Any) -> Course | Portal:
    """The folder as a `Portal` if its settings say so, and else as a `Course`."""
    course = Course(folder, **options)
    return Portal(folder, **options) if is_portal(course._workspace) else course
