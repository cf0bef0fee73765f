"""Hide, order, title and link lectures as the settings say."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from lecturesearch.curation.mistakes import mistake, suggestion
from lecturesearch.errors import UsageError
from lecturesearch.ingest.kinds import KNOWN, suffix_of
from lecturesearch.ingest.names import lecture_id, printable
from lecturesearch.model import LectureStatus, Problem
from lecturesearch.settings import Settings

_HOW_TO_NAME = {
    "lecture": "use its file's path, without the extension",
    "course": "use its folder's name, and set what concerns a lecture in its course's settings",
}


def is_hidden(lecture: str, settings: Settings) -> bool:
    return any(_covers(name, lecture) for name in settings.hide)


def given(table: Mapping[str, str], lecture: str) -> str | None:
    return next((value for name, value in table.items() if _is(name, lecture)), None)


def place_in_order(lecture: str, settings: Settings) -> int:
    places = (at for at, name in enumerate(settings.order) if _covers(name, lecture))
    return next(places, len(settings.order))


def arranged(lectures: list[LectureStatus], settings: Settings) -> list[LectureStatus]:
    """Those that `order` names come first, and the others keep their order."""
    return [
        one._replace(
            title=given(settings.titles, one.id) or one.title,
            address=given(settings.media, one.id) or one.address,
        )
        for one in sorted(lectures, key=lambda one: place_in_order(one.id, settings))
    ]


def unknown_lectures(
    lectures: Collection[str], settings: Settings, kind: str = "lecture"
) -> Iterator[Problem]:
    """A slip in `hide` would publish what was meant to be hidden, so it stops everything."""
    for table in ("titles", "replace", "rename", "merge", "define"):
        for word, value in getattr(settings, table).items():
            names = [value] if isinstance(value, str) else value
            if word.lower() == "hide" and any(_covers(n, one) for n in names for one in lectures):
                cause = f"is under [{table}]; move it above the first line in brackets"
                raise UsageError(str(mistake("hide", cause)))
    tests = {"hide": _covers, "order": _covers, "titles": _is, "media": _is}
    for key, name in chain(*([(key, name) for name in getattr(settings, key)] for key in tests)):
        if not any(tests[key](name, lecture) for lecture in lectures):
            advice = suggestion(name, lectures, _HOW_TO_NAME[kind])
            problem = mistake(key, f"no {kind} is called {name!r}; {advice}")
            if key == "hide":
                raise UsageError(str(problem))
            yield problem


def _as_path(name: str) -> str:
    return printable(name).replace("\\", "/").strip("/")


def _is(name: str, lecture: str) -> bool:
    """By its id or by its file's name."""
    path = _as_path(name)
    if not path.strip("."):
        return False
    file = path if suffix_of(path) in KNOWN else f"{path}.txt"
    return " ".join(lecture.casefold().split()) in (path.casefold(), lecture_id(file).casefold())


def _covers(name: str, lecture: str) -> bool:
    """Or by a folder that holds it."""
    folder = _as_path(name).casefold()
    return _is(name, lecture) or lecture.casefold().startswith(f"{folder}/")
