"""Measure each mention once, on as many workers as there are, and keep it by the recording."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.discover import require_unchanged
from lecturesearch.model import Recording
from lecturesearch.runner.progress import each
from lecturesearch.runner.runner import together
from lecturesearch.speech.mentions import Clip
from lecturesearch.speech.prosody import Measurement, Request

_MEASURED = "prosody-"
_WORTH_A_WORKER = 30  # mentions, which take a few times as long as its start


class Unheard(NamedTuple):
    questions: Sequence[Clip]


class _UnheardError(Exception):
    """It never leaves a worker, since Dask cuts a long error short."""


def fit_or_ask(task: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return task(*arguments)
    except _UnheardError as error:
        return Unheard(*error.args)


class Answers(dict[str, dict[str, Measurement | None]]):
    """By the recording's content, and then by the question's name."""

    def __call__(self, questions: Sequence[Clip]) -> list[Measurement | None]:
        if unheard := self.lacking(questions):
            raise _UnheardError(unheard)
        return [self[one.recording.content][one.name] for one in questions]

    def lacking(self, questions: Sequence[Clip]) -> list[Clip]:
        return [one for one in questions if one.name not in self[one.recording.content]]


class Measurements:
    def __init__(self, workspace: Workspace, recordings: Iterable[Recording]) -> None:
        self._workspace, self._state = workspace, workspace.state
        self._answers = Answers(
            (one.content, dict(self._state.load(_MEASURED + one.content) or {}))
            for one in recordings
        )

    def so_far(self) -> Answers:
        """For a worker. They grow as more is measured."""
        return self._answers

    def __call__(self, questions: Sequence[Clip]) -> list[Measurement | None]:
        if new := self._answers.lacking(questions):
            self._measure(new)
        return self._answers(questions)

    def _measure(self, questions: Sequence[Clip]) -> None:
        workers = self._workspace.workers
        hands_off = self._workspace.hands_off or len(questions) >= _WORTH_A_WORKER

        def ask(question: Clip) -> Measurement | None:
            arguments = (question.recording.path, question.request, question.language)
            return workers.run(_measured, *arguments) if hands_off else _measured(*arguments)

        answered = together(ask, questions, workers.count if hands_off else 1)
        for question, answer in each(
            self._workspace.progress, "Listening", answered, len(questions)
        ):
            recording = question.recording
            require_unchanged(recording.path, recording.stamp)
            self._answers[recording.content][question.name] = answer
            self._state.save(_MEASURED + recording.content, self._answers[recording.content])
        self._state.prune(_MEASURED, keep={_MEASURED + content for content in self._answers})


def _measured(path: Path, request: Request, language: str) -> Measurement | None:
    from lecturesearch.speech.measure import measure  # loads the audio libraries

    try:
        return measure(path, [request], language=language)[0]
    except UnreadableError:  # a damaged stretch costs only its own mentions
        return None
