"""What a build does once the captions are published: recognise speech, and ask outside services."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from threading import Event
from time import monotonic

from lecturesearch.catalogue import Catalogue
from lecturesearch.errors import NoLecturesError
from lecturesearch.model import Problem
from lecturesearch.speech.store import Wish
from lecturesearch.steps import Steps
from lecturesearch.workspace import Workspace

_QUICK_EDITION = 2  # seconds
_REST = 4  # times what an edition took beyond that

Outcome = str | Problem  # a recording that is now recognised, or a failure


class Pace:
    """A slow edition earns a rest, or a backlog of recordings would spend its time on editions."""

    def __init__(self, publish: Callable[[], None]) -> None:
        self._publish, self._rest_until, self._is_behind = publish, 0.0, False

    def ask(self) -> None:
        self._is_behind = True
        if monotonic() >= self._rest_until:
            self.catch_up()

    def catch_up(self) -> None:
        if self._is_behind:
            started, self._is_behind = monotonic(), False
            self._publish()
            self._rest_until = monotonic() + _REST * (monotonic() - started - _QUICK_EDITION)


def do_slow_work(
    courses: Iterable[tuple[str, Catalogue]], workspace: Workspace, stop: Event
) -> Iterator[Outcome]:
    """Each course comes with what goes before the names of its files."""
    jobs, asking = [], []
    for prefix, catalogue in courses:
        settings, own = catalogue.settings, catalogue.workspace
        if catalogue.summary.pending:
            wish = Wish(settings.model, settings.language)
            jobs += [(prefix + one.file, one, own, wish) for one in catalogue.survey.pending]
        if settings.asks_services:
            asking.append((prefix, own))
    if jobs:
        from lecturesearch.speech.transcriber import Job, Transcriber  # loads the audio libraries

        transcriber = Transcriber(
            [Job(*job) for job in jobs], workspace.workers, workspace.progress
        )
        yield from transcriber.transcribe_all(stop)
    for prefix, own in asking:
        with suppress(NoLecturesError):
            yield from (problem.under(prefix) for problem in _ask_services(own, stop))


def _ask_services(workspace: Workspace, stop: Event) -> list[Problem]:
    catalogue = Catalogue(workspace)
    if stop.is_set() or not catalogue.summary.status.lectures:
        return []
    language, queries = Steps(catalogue).queries()
    return workspace.sources(language).fetch(queries, stop)
