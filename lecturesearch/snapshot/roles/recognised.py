"""Make a candidate of each recording that has no transcript, with its recognised speech."""

from collections.abc import Sequence
from importlib.util import find_spec

from lecturesearch.ingest.companions import takes
from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.names import lecture_id
from lecturesearch.model import Recording
from lecturesearch.snapshot.file_cache import FileCache
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.storage.recognised import RecognitionOptions, TranscriptStore

NO_SPEECH = "has no speech in it"


def can_recognise() -> bool:
    """Whether the `speech` extra is installed."""
    return find_spec("faster_whisper") is not None


class Recognised:
    """The candidates that recordings alone make, with any transcript that the store has."""

    def __init__(
        self,
        recordings: Sequence[Recording],
        cache: FileCache,
        store: TranscriptStore,
        options: RecognitionOptions,
    ) -> None:
        self._cache, self._store, self._options = cache, store, options
        self.awaited: dict[str, Recording] = {}  # by candidate's file; a better text may be due
        self.causes: dict[str, str] = {}  # likewise, of those that gave no text
        self.candidates = [self._candidate(copies) for copies in takes(recordings)]

    def _candidate(self, copies: list[Recording]) -> LectureCandidate:
        kept = {copy: self._store.finished(copy.content) for copy in copies}
        audible = [copy for copy, found in kept.items() if not found or found["segments"]]
        heard = next((copy for copy in audible if kept[copy]), None)
        played, text = (audible or copies)[0], None
        if not ((transcript := kept[heard or played]) and self._options.are_met_by(transcript)):
            self.awaited[played.file] = heard or played
        elif not heard:
            self.causes[played.file] = NO_SPEECH
        if heard:
            path = self._store.path(heard.content)
            source = Source(played.file, path, path.read_bytes())
            text = self._cache.read([source])[played.file]
            if not text.cues:
                self.causes[played.file], text = text.message, None
        recordings = list(dict.fromkeys([played, *copies]))
        return LectureCandidate(lecture_id(played.file), played.file, text, recordings=recordings)
