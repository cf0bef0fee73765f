"""What was last published in a folder, and whether that is still what it holds."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from lecturesearch.addresses import COURSES, course_url
from lecturesearch.config.workspace import Workspace
from lecturesearch.model import Problem
from lecturesearch.site import publish
from lecturesearch.site.portal_course import PortalCourse
from lecturesearch.site.publish import VERSION_FILE
from lecturesearch.site.search_data import script
from lecturesearch.storage.digests import digest
from lecturesearch.storage.files import OWN_FOLDER_MARK, refuse_link, require_present
from lecturesearch.storage.stamps import stamp
from lecturesearch.storage.state import State


class Facts(NamedTuple):
    """What a build reports of an edition, kept so that an idle build can report it again."""

    terms: int
    problems: list[Problem]


class _Record(NamedTuple):
    inputs: str
    stamps: dict[str, str]  # by file
    facts: Facts


_NO_RECORD = _Record("", {}, Facts(0, []))


class Edition:
    """The site in `out`. It is published, then concluded, and its stale files are swept last."""

    def __init__(self, out: Path, workspace: Workspace) -> None:
        self.out, self._folder, self._state = out, workspace.folder, workspace.state
        self._name = f"site-{digest(str(out))}"
        self._loaded: _Record | None = None
        self._files: list[str] = []

    @property
    def inputs(self) -> str:
        """The inputs given to `conclude`; empty if anything has touched the site since."""
        return self._record.inputs

    @property
    def facts(self) -> Facts:
        """The facts given to `conclude`."""
        return self._record.facts

    def publish(self, files: Mapping[str, bytes | Path]) -> int:
        """Write what differs, and remove nothing. Returns how many files were written."""
        require_present(self._folder)
        self._state.forget(self._name)
        self._loaded, self._files = _NO_RECORD, [*files, VERSION_FILE]
        version = digest(*(part for part in files.values() if isinstance(part, bytes)))
        return publish.publish(self.out, {**files, VERSION_FILE: script(f'"{version}"'.encode())})

    def conclude(self, inputs: str, facts: Facts = _NO_RECORD.facts) -> None:
        """Note that the files just published are the whole site, as made from these inputs."""
        self._loaded = _Record(inputs, self._stamps(self._files), facts)
        self._state.save(self._name, self._loaded)

    def sweep(self) -> int:
        """Remove what the last whole edition does not have, unless another has replaced it."""
        if not (stamps := self._record.stamps) or publish.is_tidy(self.out, stamps):
            return 0
        return publish.sweep(self.out, stamps, lambda: self._stamps(stamps) == stamps)

    def sweep_courses(self, keep: Collection[str] = ()) -> int:
        """Remove the site of each course but these. Returns how many files went."""
        refuse_link(folder := self.out / COURSES)
        kept, removed = {self.out / course_url(course) for course in keep}, 0
        for site in sorted(folder.glob("*")):
            if site not in kept and (site / OWN_FOLDER_MARK).is_file():
                removed += publish.withdraw(site)
        return removed

    @property
    def _record(self) -> _Record:
        if not self._loaded:
            saved = self._state.load(self._name, _Record)
            is_intact = saved and self._stamps(saved.stamps) == saved.stamps
            self._loaded = saved if saved and is_intact else _NO_RECORD
        return self._loaded

    def _stamps(self, names: Iterable[str]) -> dict[str, str]:
        try:
            return {name: stamp(f"{self.out}/{name}") for name in names}
        except OSError:
            return {}


class PortalRecord:
    """What a portal needs of a course's edition. It outlasts the course's unmounted folder."""

    def __init__(self, out: Path, course: Workspace) -> None:
        assert course.portal
        self._state = State(course.portal.root, course.folder)
        self._prefix = f"course-{digest(str(out))}"
        # An old site must not stand in for a new one once its recordings are unwanted.
        self._name = f"{self._prefix}-{course.portal.settings.publish_recordings}"

    def exists(self) -> bool:
        """Whether one has been saved."""
        return self._state.has(self._name)

    def load(self) -> PortalCourse:
        """The one that was last saved, which must exist."""
        course = self._state.load(self._name, PortalCourse)
        assert course
        return course

    def save(self, course: PortalCourse) -> None:
        """Keep this one in place of any other."""
        self._state.save(self._name, course)
        self._state.prune(self._prefix, keep=[self._name])
