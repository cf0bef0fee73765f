"""Find the lectures and files that the settings name, and order, title and link the lectures."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

from lecturesearch.config.mistakes import mistake, suggestion
from lecturesearch.config.settings import Settings
from lecturesearch.errors import UsageError
from lecturesearch.ingest.kinds import CAPTIONS, DATA, KNOWN, RECORDINGS, suffix_of
from lecturesearch.ingest.names import lecture_id, lecture_ids, printable
from lecturesearch.model import LectureStatus, Problem

_Value = TypeVar("_Value")
_HOW_TO_NAME = {
    "lecture": "use its file's path, without the extension",
    "course": "use its folder's name, and set what concerns a lecture in its course's settings",
}


def named_files(names: Collection[str], files: Collection[str]) -> dict[str, list[str]]:
    """The files that each name stands for: one document, a lecture's files or a folder's."""
    ids = lecture_ids(files) if names else {}
    both = {file: {lecture_id(file), joined} for file, joined in ids.items()}

    def files_of(name: str) -> list[str]:
        exact = [file for file in files if is_file(name, file)]
        if exact and suffix_of(exact[0]) not in CAPTIONS | DATA | RECORDINGS:
            return exact
        return [f for f in files if f in exact or any(covers(name, one) for one in both[f])]

    return {name: files_of(name) for name in names}


def is_file(name: str, file: str) -> bool:
    """Whether a name in the settings is this very file's path."""
    return as_path(name).casefold() == " ".join(file.casefold().split())


def is_folder_of(name: str, path: str) -> bool:
    """Whether a name in the settings is of a folder that holds this file or lecture."""
    return " ".join(path.casefold().split()).startswith(f"{as_path(name).casefold()}/")


def covers(name: str, lecture: str) -> bool:
    """Whether a name in the settings is the lecture's, one of its files' or its folder's."""
    return _is(name, lecture) or is_folder_of(name, lecture)


def given(table: Mapping[str, _Value], lecture: str) -> _Value | None:
    """The value that a table of the settings gives a lecture, or `None`."""
    return next((value for name, value in table.items() if _is(name, lecture)), None)


def place_in_order(lecture: str, settings: Settings) -> int:
    """A lecture's position in `order`; after all others if it is not named there."""
    places = (at for at, name in enumerate(settings.order) if covers(name, lecture))
    return next(places, len(settings.order))


def arranged(lectures: list[LectureStatus], settings: Settings) -> list[LectureStatus]:
    """The lectures with the titles, addresses and order that the settings give them."""
    return [
        one._replace(
            title=given(settings.titles, one.id) or one.title,
            address=given(settings.media, one.id) or one.address,
        )
        for one in sorted(lectures, key=lambda one: place_in_order(one.id, settings))
    ]


def unknown(key: str, name: str, lectures: Collection[str], kind: str = "lecture") -> Problem:
    """The mistake of a name that fits nothing, with what may have been meant."""
    advice = suggestion(name, lectures, _HOW_TO_NAME[kind])
    return mistake(key, f"no {kind} is called {name!r}; {advice}")


def unknown_lectures(
    lectures: Collection[str], settings: Settings, kind: str = "lecture"
) -> Iterator[Problem]:
    """A problem for each name that fits nothing. A misplaced `hide` is an error instead."""
    for table in ("titles", "replace", "rename", "merge", "define"):
        for word, value in getattr(settings, table).items():
            names = [value] if isinstance(value, str) else value
            if word.lower() == "hide" and any(covers(n, one) for n in names for one in lectures):
                cause = f"is under [{table}]; move it above the first line in brackets"
                raise UsageError(str(mistake("hide", cause)))
    tests = {"include": covers, "order": covers, "titles": _is, "media": _is, "chapters": _is}
    for key, test in tests.items():
        for name in getattr(settings, key):
            if not any(test(name, lecture) for lecture in lectures):
                yield unknown(key, name, lectures, kind)


def as_path(name: str) -> str:
    """A name in the settings, as a path within the course is written."""
    return printable(name).replace("\\", "/").removeprefix("./").strip("/")


def _is(name: str, lecture: str) -> bool:
    """By its id or by its file's name."""
    path = as_path(name)
    if not path.strip("."):
        return False
    file = path if suffix_of(path) in KNOWN else f"{path}.txt"
    return " ".join(lecture.casefold().split()) in (path.casefold(), lecture_id(file).casefold())
