"""Errors whose message is written for the user."""


class LectureSearchError(Exception):
    """The root of every error that lecturesearch raises on purpose."""


class UsageError(LectureSearchError):
    """The call is wrong: a missing folder, a bad setting, an output folder that is not ours."""


class UnreadableError(LectureSearchError):
    """A file, or every file of a course, yields no lecture."""


class StrayFileError(UnreadableError):
    """A file is sound, but is not a lecture."""


class WorkerError(LectureSearchError):
    """Another process could not do its part."""


class ClusterError(WorkerError):
    """A cluster can do nothing at all, so there is no point in going on."""


class NoLecturesError(UsageError):
    """The folder has no transcripts in it."""


def described(error: Exception) -> str:
    """For a log. An error that nobody expected is named too."""
    is_known = isinstance(error, LectureSearchError | OSError)
    return str(error) if is_known else f"{type(error).__name__}: {error}"


def require_positive(name: str, number: int | None) -> None:
    if number is not None and number < 1:
        raise UsageError(f"{name} must be at least 1, not {number}")
