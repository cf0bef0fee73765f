"""Recognise recordings into the store, saving each stretch so that no work is done twice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from filelock import FileLock
from threadpoolctl import threadpool_limits

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import ClusterError, LectureSearchError
from lecturesearch.model import Problem, Recording
from lecturesearch.runner.pool import cores
from lecturesearch.runner.progress import Progress, silent
from lecturesearch.runner.runner import Runner, in_threads
from lecturesearch.speech import models
from lecturesearch.speech.recognise import Stretch, recognise
from lecturesearch.storage.recognised import RecognitionOptions, Transcript, extend
from lecturesearch.storage.stamps import require_unchanged
from lecturesearch.text.wording import counted

_SHORTEST_BATCH = 60  # seconds of sound
_loading = Lock()


class Job(NamedTuple):
    """A recording to recognise, with its course and the options that the course sets."""

    name: str  # to report it by
    recording: Recording
    course: Workspace
    options: RecognitionOptions

    @property
    def model(self) -> str:
        """The name or folder of the model to use."""
        return self.options.model or models.DEFAULT_MODEL


class Transcriber:
    """Recognises several recordings at once: in threads that share a model, or on a cluster."""

    def __init__(self, jobs: Sequence[Job], runner: Runner) -> None:
        self._jobs, self._runner, self._progress = jobs, runner, runner.progress
        self._at_once = min(len(jobs), runner.workers)
        self._step = f"Recognising {counted(len(jobs), 'recording') if jobs[1:] else jobs[0].name}"
        self._total = sum(int(job.recording.seconds) for job in jobs) + 1
        self._reached: dict[str, int] = {job.name: 0 for job in jobs}
        self._has_ended = False

    def transcribe_all(self) -> Iterator[str | Problem]:
        """Yield the name of each recording as it is finished, or what went wrong with it."""

        def attempt(job: Job) -> str | Problem:
            try:
                self._transcribe(job)
            except ClusterError:
                raise
            except (LectureSearchError, OSError) as error:
                return Problem(job.name, str(error))
            return job.name

        limits = _with_one_blas_thread()
        try:
            for _, outcome in in_threads(attempt, self._jobs, self._at_once):
                self._runner.cancel.check()
                yield outcome
            self._progress(self._step, self._total, self._total)
        finally:
            self._has_ended = True
            _model.cache_clear()
            limits.restore_original_limits()

    def _transcribe(self, job: Job) -> None:
        """It returns early if cancelled. A second process waits, and then finds it done."""
        recording, store = job.recording, job.course.store
        require_unchanged(recording.path, recording.stamp)
        with FileLock(store.beside(recording.content, ".lock")):
            for known in (store, *job.course.sibling_stores()):
                if (kept := known.finished(recording.content)) and job.options.are_met_by(kept):
                    if known is not store:
                        self._save(job, kept, is_finished=True)
                    return
            transcript = store.begun(recording.content, job.options._replace(model=job.model))
            stretches = self._stretches(job, transcript["language"] or None, transcript["until"])
            self._reach(job, transcript["until"])
            for until, language, words in stretches:
                transcript["until"], transcript["language"] = until, language
                extend(transcript, words)
                self._save(job, transcript, is_finished=False)
                self._reach(job, until)
                if self._runner.cancel.is_set() or self._has_ended:
                    return
            self._save(job, transcript, is_finished=True)

    def _stretches(self, job: Job, language: str | None, start: float) -> Iterator[Stretch]:
        path, in_course = job.recording.path, job.course.folder / job.model
        folders = (folder.resolve() for folder in (in_course, Path(job.model)) if folder.is_dir())
        model = next(folders, job.model)
        if not self._runner.cluster:
            with _loading:
                loaded = _model(model, self._at_once, self._progress)
            yield from recognise(path, loaded, language=language, start=start)
            return
        while batch := self._runner.start(_batch, path, model, language, start)():
            yield from batch
            start, language, _ = batch[-1]

    def _reach(self, job: Job, second: float) -> None:
        self._reached[job.name] = int(min(second, job.recording.seconds))
        self._progress(self._step, sum(self._reached.values()), self._total)

    def _save(self, job: Job, transcript: Transcript, *, is_finished: bool) -> None:
        require_unchanged(job.recording.path, job.recording.stamp)
        job.course.store.save(job.recording.content, transcript, is_finished=is_finished)


def _batch(path: Path, model: str | Path, language: str | None, start: float) -> list[Stretch]:
    """A task. Each decodes from the beginning, so they double in length to keep that linear."""
    with _loading:
        _with_one_blas_thread()
        loaded = _model(model, cores(), silent)
    batch = []
    for stretch in recognise(path, loaded, language=language, start=start):
        batch.append(stretch)
        if stretch.until >= start + max(start, _SHORTEST_BATCH):
            break
    return batch


def _with_one_blas_thread() -> Any:
    """More would round the spectrogram differently, and that changes words."""
    return threadpool_limits(1, user_api="blas")


@lru_cache(maxsize=2)
def _model(name: str | Path, at_once: int, progress: Progress) -> Any:
    return models.load(name, progress, at_once)
