"""What each file yields, worked out once for each version of it."""

import hashlib
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.json import decode, encode

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.kinds import TRANSCRIPTS
from lecturesearch.ingest.reading import Reading
from lecturesearch.model import Recording
from lecturesearch.runner.progress import Progress, during, each, silent
from lecturesearch.runner.runner import Runner
from lecturesearch.snapshot.roles.cuts import cuts
from lecturesearch.storage.digests import digest
from lecturesearch.storage.stamps import require_unchanged
from lecturesearch.storage.state import State

_PREFIX = "reading-"
_STEP = "Reading lectures"
_BYTES_WORTH_A_WORKER = 300_000

_Value = TypeVar("_Value")


class FileCache:
    """Reads and compares files, and keeps each answer in the state by the files' versions."""

    def __init__(self, state: State, runner: Runner) -> None:
        self._state, self.runner = state, runner
        self._in_use: set[str] = set()
        self._ahead: Callable[[], bytes] | None = None

    def read_ahead(self, sources: Sequence[Source]) -> bool:
        """Have a worker read the new transcripts, if there are enough; say whether there were."""
        if self.runner.offloads:
            return False
        held = (s for s in sources if s.suffix in TRANSCRIPTS and isinstance(s.version, bytes))
        new = [one for one in held if not self._state.has(self._name(one.file, one.version))]
        if sum(len(one.version) for one in new) > _BYTES_WORTH_A_WORKER:
            self._ahead = self.runner.start(_read_all, new, _STEP)
        return self._ahead is not None

    def read(self, sources: Sequence[Source], step: str = _STEP) -> dict[str, Reading]:
        """The reading of each transcript or deck, by file. `step` names the work for progress."""
        names = {one.file: self._name(one.file, one.version) for one in sources}
        kept = {f: one for f in names if (one := self._state.load(names[f], Reading)) is not None}
        made = self._read_new([one for one in sources if one.file not in kept], step)
        for file in names.keys() & made.keys():
            self._state.save(names[file], made[file])
        return {file: kept.get(file) or made[file] for file in names}

    def recording(self, source: Source) -> Recording:
        """A recording's digest and length. Raises `UnreadableError` if it does not play through."""
        stamp = str(source.version)

        def examined() -> tuple[str, str, float]:
            from lecturesearch.speech.decode import duration  # loads the audio libraries

            with during(self.runner.progress, f"Checking {source.file}"):
                try:
                    seconds = duration(source.path)
                    with source.path.open("rb") as file:
                        found = "", hashlib.file_digest(file, "sha256").hexdigest()[:32], seconds
                except UnreadableError as error:
                    found = str(error), "", 0.0
            require_unchanged(source.path, stamp)
            return found

        cause, content, seconds = self._once(examined, tuple[str, str, float], source.file, stamp)
        if cause:
            raise UnreadableError(cause)
        return Recording(source.file, source.path, stamp, content, seconds)

    def mismatch(self, recording: Recording, captions: Reading, language: str) -> str:
        """Why the captions are not this recording's, or nothing if they may be."""
        return self._heard("mismatch", str, recording, captions, language)

    def is_said_in(self, recording: Recording, captions: Reading, language: str) -> bool:
        """Whether the sound shows that the captions are this recording's."""
        return self._heard("is_said_in", bool, recording, captions, language)

    def sound_alike(self, one: Recording, other: Recording) -> bool:
        """Whether two recordings of like length hold the same sound."""

        def compared() -> bool:
            from lecturesearch.speech.copies import sound_alike  # loads the audio libraries

            are_alike = sound_alike(one.path, other.path, one.seconds)
            for recording in (one, other):
                require_unchanged(recording.path, recording.stamp)
            return are_alike

        contents = one.content, other.content
        return one.content == other.content or self._once(compared, bool, *contents)

    def cuts(self, text: Reading, other: Reading) -> list[tuple[int, int]]:
        """The ranges of words in `text` that `other` lacks."""
        speech = text.text, other.text
        return self._once(lambda: cuts(*speech), list[tuple[int, int]], *speech)

    def forget_the_rest(self) -> None:
        """Delete from the state every answer that has not been asked for."""
        self._state.prune(_PREFIX, keep=self._in_use)

    def _read_new(self, sources: Sequence[Source], step: str) -> dict[str, Reading]:
        made = {}
        if ahead := self._ahead:
            with during(self.runner.progress, step):
                made, self._ahead = decode(ahead(), type=dict[str, Reading]), None
        if held := [s for s in sources if s.file not in made and isinstance(s.version, bytes)]:
            made |= decode(self.runner.run(_read_all, held, step), type=dict[str, Reading])
        for large in [one for one in sources if one.file not in made]:  # a worker may not see it
            found = _read_all([large], f"Reading {large.file}", self.runner.progress)
            require_unchanged(large.path, str(large.version))
            made |= decode(found, type=dict[str, Reading])
        return made

    def _heard(
        self, test: str, kind: type[_Value], recording: Recording, captions: Reading, language: str
    ) -> _Value:
        def listened() -> _Value:
            from lecturesearch.speech import match  # loads the audio libraries

            arguments = recording.path, recording.seconds, captions.cues
            found = getattr(match, test)(*arguments, language=captions.language or language)
            require_unchanged(recording.path, recording.stamp)
            return found or kind()

        return self._once(listened, kind, test, recording.content, encode(captions.cues), language)

    def _once(self, make: Callable[[], _Value], kind: type[_Value], *inputs: str | bytes) -> _Value:
        if (value := self._state.load(name := self._name(*inputs), kind)) is None:
            self._state.save(name, value := make())
        return value

    def _name(self, *inputs: str | bytes) -> str:
        self._in_use.add(name := _PREFIX + digest(*inputs))
        return name


def _read_all(sources: Sequence[Source], step: str, progress: Progress = silent) -> bytes:
    """A task: the readings by file, in JSON, which leaves a worker far sooner than pickles."""
    from lecturesearch.ingest.read import read  # the readers are slow to import

    return encode({one.file: read(one) for one in each(progress, step, sources, len(sources))})
