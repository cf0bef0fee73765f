"""What a look at a folder found."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from lecturesearch.errors import LectureSearchError, NoLecturesError, UnreadableError
from lecturesearch.model import LectureStatus, Problem, Status


class Summary(NamedTuple):
    status: Status
    skipped: list[Problem]
    pending: list[str]  # recordings that wait to be recognised
    language: str

    @classmethod
    def from_json(cls, saved: Any) -> Self:
        (lectures, problems), skipped, pending, language = saved
        status = Status(
            list(map(LectureStatus._make, lectures)), list(map(Problem._make, problems))
        )
        return cls(status, list(map(Problem._make, skipped)), pending, language)

    def with_problems(self, more: Iterable[Problem]) -> Self:
        return self._replace(status=Status(self.status.lectures, [*self.status.problems, *more]))

    def under(self, folder: str) -> Self:
        """As seen from above, where each name begins with `folder`."""
        lectures, problems = self.status
        return self._replace(
            status=Status(
                [one.under(folder) for one in lectures], [one.under(folder) for one in problems]
            ),
            skipped=[one.under(folder) for one in self.skipped],
            pending=[folder + file for file in self.pending],
        )

    def why_empty(self, folder: Path) -> LectureSearchError:
        waiting = [Problem(file, "waits for `build` to recognise it") for file in self.pending]
        unread = self.status.problems + waiting
        causes = "".join(f"\n{problem}" for problem in unread + self.skipped)
        if unread:
            return UnreadableError(f"no lecture in {folder} could be read{causes}")
        return NoLecturesError(f"{folder} holds no lectures{causes}")
