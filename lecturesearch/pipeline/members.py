"""One look at a portal's courses. A course that fails is reported, and stops no other."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from lecturesearch.addresses import course_url
from lecturesearch.config.lectures import covers, place_in_order, unknown_lectures
from lecturesearch.config.workspace import STATE_NAME, Membership, Workspace
from lecturesearch.errors import (
    ClusterError,
    LectureSearchError,
    NoLecturesError,
    UnreadableError,
    UsageError,
)
from lecturesearch.ingest.discover import loose_files, subfolders
from lecturesearch.ingest.names import printable
from lecturesearch.model import Problem, Status
from lecturesearch.runner.progress import each, silent
from lecturesearch.runner.runner import together
from lecturesearch.snapshot.roles.hidden_courses import hidden_courses
from lecturesearch.snapshot.roles.marks import is_private_name
from lecturesearch.snapshot.roles.role import HIDDEN, Role, Verdict, held
from lecturesearch.snapshot.roles.versions import DEFAULT_LANGUAGE
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.files import real_path

_STEP = "Working through the courses"
_MOST_AT_ONCE = 16  # this process holds the text of each

_Result = TypeVar("_Result")
Work = Callable[[str, Snapshot], _Result]


class Members:
    def __init__(self, portal: Workspace) -> None:
        self.portal, self.settings = portal, portal.settings()
        if not self.settings.portal:
            raise UsageError(f"{portal.folder} is no portal; set portal = true in its settings")
        folders = {printable(path.name): path for path in subfolders(portal.folder)}
        self._problems = list(unknown_lectures(folders, self.settings, "course"))
        cause = "is in no course; move it into a course's folder"
        self._verdicts = [
            Verdict(printable(path.name), Role.UNSUPPORTED, cause)
            for path in loose_files(portal.folder)
        ]
        self._without_lectures: dict[str, Summary] = {}
        self._wrong_call: UsageError | None = None
        self.failed: set[str] = set()
        self.hidden = hidden_courses(portal.withholding().hide, folders, portal.root)
        self.workspaces: dict[str, Workspace] = {}
        for name in sorted(folders, key=lambda name: place_in_order(name, self.settings)):
            if name in self.hidden:
                self._verdicts.append(Verdict(name, Role.HIDDEN, HIDDEN))
            elif is_private_name(name) and not any(covers(n, name) for n in self.settings.include):
                self._verdicts.append(held(name, "is not named like a course"))
            elif folders[name].is_symlink():  # it could publish someone's private files
                self._problems.append(Problem(name, "is a link; put the folder itself here"))
            else:
                is_usual = portal.root == real_path(portal.folder / STATE_NAME)
                root = folders[name] / STATE_NAME if is_usual else portal.root / course_url(name)
                self.workspaces[name] = portal._replace(
                    folder=folders[name],
                    root=real_path(root),
                    portal=Membership(self.settings, portal.root / course_url(name)),
                )

    def snapshots(self) -> Iterator[tuple[str, Snapshot]]:
        for name, workspace in self.workspaces.items():
            if snapshot := self._attempt(lambda _, snapshot: snapshot, name, workspace):
                yield name, snapshot

    def each(self, work: Work[_Result], if_current: Work[_Result | None]) -> dict[str, _Result]:
        """By course, in order. Those that `if_current` has no result for are worked on at once."""
        results: dict[str, _Result | None] = {}
        stale = []
        for name, snapshot in self.snapshots():
            with self._reporting(name):
                if (result := if_current(name, snapshot)) is None:
                    stale.append(name)
                results[name] = result
        are_many, progress = len(stale) > 1, self.portal.progress

        def attempt(name: str) -> _Result | None:
            workspace = self.workspaces[name]
            if are_many:
                workspace = workspace._replace(is_one_of_many=True, progress=silent)
            return self._attempt(work, name, workspace)

        # One more than the workers, so that none waits while a result is being saved.
        done = together(attempt, stale, min(self.portal.workers.count + 1, _MOST_AT_ONCE))
        results.update(each(progress, _STEP, done, len(stale)) if are_many else done)
        return {name: result for name, result in results.items() if result is not None}

    def report(self, name: str, message: str) -> None:
        self._problems.append(Problem(name, message))
        self.failed.add(name)

    def joined(self, summaries: Mapping[str, Summary]) -> Summary:
        summaries = {**self._without_lectures, **summaries}
        parts = [summaries[name].under(f"{name}/") for name in self.workspaces if name in summaries]
        lectures = [lecture for part in parts for lecture in part.status.lectures]
        problems = self._problems + [one for part in parts for one in part.status.problems]
        verdicts = self._verdicts + [one for part in parts for one in part.verdicts]
        pending = [file for part in parts for file in part.pending]
        languages = Counter(part.language for part in parts if part.status.lectures)
        language = max(languages, key=languages.__getitem__, default=DEFAULT_LANGUAGE)
        return Summary(Status(lectures, sorted(problems)), sorted(verdicts), pending, language)

    def require(self, results: dict[str, _Result]) -> dict[str, _Result]:
        """It is an error if no course has any."""
        if not results:
            raise self._wrong_call or self.joined({}).why_empty(self.portal.folder)
        return results

    def _attempt(self, work: Work[_Result], name: str, workspace: Workspace) -> _Result | None:
        with self._reporting(name):
            snapshot = Snapshot(workspace)
            try:
                return work(name, snapshot)
            except (NoLecturesError, UnreadableError):
                if snapshot.summary.status.lectures:
                    raise
                self._without_lectures[name] = summary = snapshot.summary
                if summary.status.problems:
                    self.failed.add(name)
        return None

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        try:
            yield
        except NoLecturesError:  # then the folder is no course
            pass
        except ClusterError:
            raise
        except (LectureSearchError, OSError) as error:
            self.report(name, str(error))
            if isinstance(error, UsageError):
                self._wrong_call = UsageError(f"{name}: {error}")
