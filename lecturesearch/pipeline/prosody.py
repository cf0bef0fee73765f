"""Measure each mention once, on as many workers as there are, and keep it by the recording."""

import ast
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import UnreadableError
from lecturesearch.model import Recording
from lecturesearch.runner.progress import Progress, each, silent
from lecturesearch.runner.runner import Runner, in_threads
from lecturesearch.speech.mentions import Clip
from lecturesearch.speech.prosody import Measurement, Request
from lecturesearch.storage.digests import PACKAGE, digest, installed
from lecturesearch.storage.stamps import require_unchanged
from lecturesearch.storage.state import State

_PREFIX = "prosody-"
_WORTH_THE_WORKERS = 30  # mentions, which take a few times as long as their start
_LIBRARIES = ("av-", "librosa-", "numpy-", "pocketsphinx-", "scipy-")

_ByClip = dict[str, Measurement | None]


class KnownProsody:
    """The measurements so far, for a task. It gives `None` for any other clip, and notes it."""

    def __init__(self, by_recording: dict[str, _ByClip]) -> None:
        self._by_recording = by_recording
        self.unmeasured: list[Clip] = []

    def __call__(self, clips: Sequence[Clip]) -> list[Measurement | None]:
        """Each clip's measurement, or `None` if it has none so far."""
        known = [self._by_recording[clip.recording.content] for clip in clips]
        pairs = list(zip(clips, known, strict=True))
        self.unmeasured += [clip for clip, by_clip in pairs if clip.name not in by_clip]
        return [by_clip.get(clip.name) for clip, by_clip in pairs]


class ProsodyStore:
    """The measurements of a course's recordings. Called with clips, it measures the new ones."""

    def __init__(self, workspace: Workspace, recordings: Iterable[Recording], runner: Runner):
        self._state, self._runner = State(workspace.root, workspace.folder, _version), runner
        self._by_recording: dict[str, _ByClip] = {
            one.content: self._state.load(_PREFIX + one.content, _ByClip) or {}
            for one in recordings
        }

    def known(self) -> KnownProsody:
        """What has been measured so far."""
        return KnownProsody(self._by_recording)

    def __call__(self, clips: Sequence[Clip]) -> list[Measurement | None]:
        """Each clip's measurement; `None` where the term could not be heard."""
        (known := self.known())(clips)
        if known.unmeasured:
            self._measure(known.unmeasured)
        return self.known()(clips)

    def _measure(self, clips: Sequence[Clip]) -> None:
        runner = self._runner.in_parallel() if len(clips) >= _WORTH_THE_WORKERS else self._runner

        def measured(clip: Clip) -> Measurement | None:
            return runner.run(_measured, clip.recording.path, clip.request, clip.language)

        done = in_threads(measured, clips, runner.workers if runner.offloads else 1)
        for clip, measurement in each(self._runner.progress, "Listening", done, len(clips)):
            require_unchanged(clip.recording.path, clip.recording.stamp)
            by_clip = self._by_recording[clip.recording.content]
            by_clip[clip.name] = measurement
            self._state.save(_PREFIX + clip.recording.content, by_clip)
        self._state.prune(_PREFIX, keep={_PREFIX + content for content in self._by_recording})


def _measured(
    path: Path, request: Request, language: str, progress: Progress = silent
) -> Measurement | None:
    """A task. A damaged stretch of the recording costs only its own mentions."""
    from lecturesearch.speech.measure import measure  # loads the audio libraries

    try:
        return measure(path, [request], language=language)[0]
    except UnreadableError:
        return None


@cache
def _version() -> str:
    """Measuring is slow, so only a change to the audio code or its libraries outdates it."""
    paths = sorted([*PACKAGE.glob("speech/*.py"), PACKAGE / "text/tokens.py"])
    libraries = (name for name in installed() if name.startswith(_LIBRARIES))
    return digest(*(code_of(path.read_bytes()) for path in paths), *libraries)


def code_of(source: bytes) -> str:
    """What Python source does, in a form that ignores its comments, docstrings and layout."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.dump(tree)
