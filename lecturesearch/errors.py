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
    """The cluster cannot run any task, so the whole build ends."""


class NoLecturesError(UsageError):
    """The folder has no transcripts in it."""


def described(error: Exception) -> str:
    """An error's message for a log, with its type's name if it is of an unexpected type."""
    is_known = isinstance(error, LectureSearchError | OSError)
    return str(error) if is_known else f"{type(error).__name__}: {error}"


def require_positive(name: str, number: int | None) -> None:
    """Raise `UsageError` if the argument called `name` is given and is less than 1."""
    if number is not None and number < 1:
        raise UsageError(f"{name} must be at least 1, not {number}")
