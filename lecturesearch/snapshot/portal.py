"""Which of a portal's subfolders are courses, and what went wrong with each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from lecturesearch.config.lectures import covers, place_in_order, unknown_lectures
from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import ClusterError, LectureSearchError, NoLecturesError, UsageError
from lecturesearch.ingest.discover import loose_files, subfolders
from lecturesearch.ingest.names import printable
from lecturesearch.model import Problem, Status
from lecturesearch.snapshot.roles.hidden_courses import hidden_courses
from lecturesearch.snapshot.roles.marks import is_private_name
from lecturesearch.snapshot.roles.role import HIDDEN, Role, Verdict, held
from lecturesearch.snapshot.roles.versions import DEFAULT_LANGUAGE
from lecturesearch.snapshot.summary import Summary


class PortalSnapshot:
    """One look at a portal's own folder. `workspaces` has its courses by name, in order."""

    def __init__(self, portal: Workspace) -> None:
        self.settings = settings = portal.settings()
        if not settings.portal:
            raise UsageError(f"{portal.folder} is no portal; set portal = true in its settings")
        folders = {printable(path.name): path for path in subfolders(portal.folder)}
        self.withheld = portal.withholding()
        self.hidden = hidden_courses(self.withheld.hide, folders, portal.root)
        self.workspaces: dict[str, Workspace] = {}
        self.failed: set[str] = set()
        self.wrong_call: UsageError | None = None  # the last mistake in a course's settings
        self._problems = set(unknown_lectures(folders, settings, "course"))
        cause = "is in no course; move it into a course's folder"
        loose = (printable(path.name) for path in loose_files(portal.folder))
        self._verdicts = [Verdict(file, Role.UNSUPPORTED, cause) for file in loose]
        for name in sorted(folders, key=lambda name: place_in_order(name, settings)):
            if name in self.hidden:
                self._verdicts.append(Verdict(name, Role.HIDDEN, HIDDEN))
            elif is_private_name(name) and not any(covers(one, name) for one in settings.include):
                self._verdicts.append(held(name, "is not named like a course"))
            elif folders[name].is_symlink():  # it could publish someone's private files
                self._problems.add(Problem(name, "is a link; put the folder itself here"))
            else:
                self.workspaces[name] = portal.course(folders[name], settings)

    def report(self, name: str, message: str) -> None:
        """Note a problem that keeps a course from being built."""
        self._problems.add(Problem(name, message))
        self.failed.add(name)

    @contextmanager
    def reporting(self, name: str) -> Iterator[None]:
        """Turn an error in the block into a problem of this course, so that it stops no other."""
        try:
            yield
        except NoLecturesError:  # then the folder is no course
            pass
        except ClusterError:
            raise
        except (LectureSearchError, OSError) as error:
            self.report(name, str(error))
            if isinstance(error, UsageError):
                self.wrong_call = UsageError(f"{name}: {error}")

    def summary(self, courses: Mapping[str, Summary]) -> Summary:
        """The portal's summary, given those of its courses."""
        parts = [courses[name].under(f"{name}/") for name in self.workspaces if name in courses]
        lectures = [lecture for part in parts for lecture in part.status.lectures]
        problems = [*self._problems, *(one for part in parts for one in part.status.problems)]
        verdicts = self._verdicts + [one for part in parts for one in part.verdicts]
        pending = [file for part in parts for file in part.pending]
        languages = Counter(part.language for part in parts if part.status.lectures)
        language = max(languages, key=languages.__getitem__, default=DEFAULT_LANGUAGE)
        return Summary(Status(lectures, sorted(problems)), sorted(verdicts), pending, language)
