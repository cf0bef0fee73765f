"""What a look at a folder found."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from lecturesearch.errors import LectureSearchError, NoLecturesError, UnreadableError
from lecturesearch.model import Problem, Status
from lecturesearch.snapshot.roles.role import Role, Verdict


class Summary(NamedTuple):
    """The lectures and problems, and a verdict on every file that was looked at."""

    status: Status
    verdicts: list[Verdict]
    pending: list[str]  # recordings that wait to be recognised
    language: str

    @property
    def skipped(self) -> list[Problem]:
        """The files that are no part of a published lecture, and why."""
        return [one.as_problem() for one in self.verdicts if one.role.is_skipped]

    @property
    def left_out(self) -> list[Problem]:
        """The files that each build names, since the instructor may expect them on the site."""
        return [one.as_problem() for one in self.verdicts if one.role.needs_a_word]

    def with_problems(self, more: Iterable[Problem]) -> Self:
        """The same summary with more problems."""
        return self._replace(status=Status(self.status.lectures, [*self.status.problems, *more]))

    def under(self, folder: str) -> Self:
        """The same summary with `folder` before each name, as a portal shows it."""
        lectures, problems = self.status
        return self._replace(
            status=Status(
                [one.under(folder) for one in lectures], [one.under(folder) for one in problems]
            ),
            verdicts=[one.under(folder) for one in self.verdicts],
            pending=[folder + file for file in self.pending],
        )

    def why_empty(self, folder: Path) -> LectureSearchError:
        """The error to raise when there are no lectures, which lists each file's cause."""
        waiting = [one.as_problem() for one in self.verdicts if one.role == Role.PENDING]
        unread = self.status.problems + waiting
        causes = "".join(f"\n{problem}" for problem in unread + self.skipped)
        if unread:
            return UnreadableError(f"no lecture in {folder} could be read{causes}")
        return NoLecturesError(f"{folder} holds no lectures{causes}")
