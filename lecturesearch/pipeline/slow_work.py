"""What a build does once the captions are published: recognise speech, and ask outside services."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from threading import Event
from time import monotonic

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import NoLecturesError
from lecturesearch.model import Problem
from lecturesearch.pipeline.steps import Steps
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.storage.recognised import RecognitionOptions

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
    courses: Iterable[tuple[str, Snapshot]], workspace: Workspace, stop: Event
) -> Iterator[Outcome]:
    """Each course comes with what goes before the names of its files."""
    jobs, asking = [], []
    for prefix, snapshot in courses:
        settings, own = snapshot.settings, snapshot.workspace
        if snapshot.summary.pending:
            options = RecognitionOptions(settings.model, settings.language)
            jobs += [(prefix + one.file, one, own, options) for one in snapshot.survey.pending]
        if settings.asks_services:
            asking.append((prefix, own))
    if jobs:
        from lecturesearch.pipeline.recognition import Job, Transcriber  # loads the audio libraries

        transcriber = Transcriber(
            [Job(*job) for job in jobs], workspace.workers, workspace.progress
        )
        yield from transcriber.transcribe_all(stop)
    for prefix, own in asking:
        with suppress(NoLecturesError):
            yield from (problem.under(prefix) for problem in _ask_services(own, stop))


def _ask_services(workspace: Workspace, stop: Event) -> list[Problem]:
    snapshot = Snapshot(workspace)
    if stop.is_set() or not snapshot.summary.status.lectures:
        return []
    language, queries = Steps(snapshot).queries()
    return workspace.sources(language).fetch(queries, stop)
