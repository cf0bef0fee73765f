"""What follows once the captions are published: recognition, prosody, and outside services."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import NoLecturesError
from lecturesearch.model import Problem
from lecturesearch.pipeline.course import CoursePipeline
from lecturesearch.runner.runner import Runner
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.storage.recognised import RecognitionOptions

Outcome = str | Problem | None
"""A recording that is now recognised, a failure, or `None` for terms that prosody has finished."""


def slow_work(
    courses: Mapping[str, Workspace], runner: Runner, skip: Collection[Path] = ()
) -> Iterator[Outcome]:
    """Do the work that `Pipeline.unfinished` lists. Each outcome but a failure needs an update."""
    jobs = []
    for prefix, workspace in courses.items():
        with suppress(NoLecturesError):
            snapshot = Snapshot(workspace, runner, skip)
            options = RecognitionOptions(snapshot.settings.model, snapshot.settings.language)
            jobs += [(prefix + one.file, one, workspace, options) for one in snapshot.pending()]
    if jobs:
        from lecturesearch.pipeline.recognition import Job, Transcriber  # loads the audio libraries

        yield from Transcriber([Job(*job) for job in jobs], runner).transcribe_all()
    for prefix, workspace in courses.items():
        runner.cancel.check()
        with suppress(NoLecturesError):
            course = CoursePipeline(workspace, runner, workspace.site(), skip=skip)
            if course.measure_prosody():
                yield None
            yield from (problem.under(prefix) for problem in course.ask_services())
