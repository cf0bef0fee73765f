"""What each file yields, worked out once for each version of it."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.json import decode, encode

from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.discover import Source, require_unchanged
from lecturesearch.ingest.reading import Reading, read
from lecturesearch.model import Recording, as_cues
from lecturesearch.runner.progress import Progress, during, each, silent
from lecturesearch.snapshot.roles.cuts import cuts
from lecturesearch.storage.state import digest

_READING = "reading-"
_BYTES_WORTH_A_HELPER = 300_000


class FileCache:
    def __init__(self, workspace: Workspace, meanwhile: Callable[[], None] | None = None) -> None:
        """`meanwhile` is work that this process could do while another reads."""
        self._workspace, self._state, self._meanwhile = workspace, workspace.state, meanwhile
        self._in_use: set[str] = set()

    def of(self, sources: Sequence[Source], step: str) -> dict[str, Reading]:
        """Of transcripts or of slides, by file."""
        kept = {source.file: self._kept(source.file, source.version) for source in sources}
        new = [source for source in sources if kept[source.file] is None]
        made = self._read_held([one for one in new if isinstance(one.version, bytes)], step)
        for source in new:
            reading = made.get(source.file) or self._read_large(source)
            kept[source.file] = self._keep(reading, source.file, source.version)
        return {file: Reading(*reading) for file, reading in kept.items()}

    def recording(self, source: Source) -> Recording:
        """Raises `UnreadableError` if it cannot be played through."""
        stamp = str(source.version)
        if not (found := self._kept(source.file, stamp)):
            found = self._examined(source)
            require_unchanged(source.path, stamp)
            self._keep(found, source.file, stamp)
        if isinstance(found, str):
            raise UnreadableError(found)
        return Recording(source.file, source.path, stamp, *found)

    def mismatch(self, recording: Recording, captions: Reading, language: str) -> str:
        """Why the captions are not this recording's, or nothing if they may be."""
        return str(self._heard("mismatch", recording, captions, language) or "")

    def is_said_in(self, recording: Recording, captions: Reading, language: str) -> bool:
        """Whether the sound shows that the captions are this recording's."""
        return bool(self._heard("is_said_in", recording, captions, language))

    def sound_alike(self, one: Recording, other: Recording) -> bool:
        """Whether two recordings of like length hold the same sound."""

        def compared() -> bool:
            from lecturesearch.speech.copies import sound_alike  # loads the audio libraries

            are_alike = sound_alike(one.path, other.path, one.seconds)
            for recording in (one, other):
                require_unchanged(recording.path, recording.stamp)
            return are_alike

        return one.content == other.content or self._once(compared, one.content, other.content)

    def cuts(self, text: Reading, other: Reading) -> list[tuple[int, int]]:
        """The ranges of words in `text` that `other` lacks."""
        speech = text.text, other.text
        return self._once(lambda: cuts(*speech), *speech)

    def forget_the_rest(self) -> None:
        self._state.prune(_READING, keep=self._in_use)

    def _heard(self, test: str, recording: Recording, captions: Reading, language: str) -> Any:
        def listened() -> Any:
            from lecturesearch.speech import match  # loads the audio libraries

            cues, spoken = as_cues(captions.rows), captions.language or language
            found = getattr(match, test)(recording.path, recording.seconds, cues, language=spoken)
            require_unchanged(recording.path, recording.stamp)
            return found or False

        return self._once(listened, test, recording.content, encode(captions.rows), language)

    def _once(self, make: Callable[[], Any], *inputs: str | bytes) -> Any:
        kept = self._kept(*inputs)
        return self._keep(make(), *inputs) if kept is None else kept

    def _read_held(self, sources: Sequence[Source], step: str) -> dict[str, Any]:
        if not sources:
            return {}
        if (
            self._meanwhile
            and sum(len(source.version) for source in sources) > _BYTES_WORTH_A_HELPER
        ):
            with during(self._workspace.progress, step):
                readings = self._workspace.helper.start(_read_all, sources, step)
                self._meanwhile()
                return decode(readings())
        return decode(self._workspace.run(_read_all, sources, step))

    def _read_large(self, source: Source) -> Reading:
        """Here, since a worker may not see the file."""
        with during(self._workspace.progress, f"Reading {source.file}"):
            reading = read(source)
        require_unchanged(source.path, str(source.version))
        return reading

    def _examined(self, source: Source) -> str | tuple[str, float]:
        from lecturesearch.speech.decode import duration  # loads the audio libraries

        with during(self._workspace.progress, f"Checking {source.file}"):
            try:
                seconds = duration(source.path)
            except UnreadableError as error:
                return str(error)
            with source.path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:32], seconds

    def _kept(self, *inputs: str | bytes) -> Any:
        self._in_use.add(name := _READING + digest(*inputs))
        return self._state.load(name)

    def _keep(self, result: Any, *inputs: str | bytes) -> Any:
        self._state.save(_READING + digest(*inputs), result)
        return result


def _read_all(sources: Sequence[Source], step: str, progress: Progress = silent) -> bytes:
    """By file, in JSON, which leaves a worker far sooner than pickles would."""
    return encode({one.file: read(one) for one in each(progress, step, sources, len(sources))})
