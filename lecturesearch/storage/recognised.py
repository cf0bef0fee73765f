"""Recognised transcripts. They cost hours, so they are kept by content, in Whisper's plain JSON.

They are data and never code, so they need no signature, and outlive upgrades and other users.
Every later version must open this layout.
"""

import json
from pathlib import Path
from typing import Annotated, NamedTuple, TypedDict

import msgspec

from lecturesearch.model import Cue
from lecturesearch.storage.files import make_own_folder, rename, write_atomically
from lecturesearch.storage.stamps import stamp
from lecturesearch.text.script import joined

FORMAT = 1
_UNFINISHED = ".unfinished"

_Seconds = Annotated[float, msgspec.Meta(ge=0, le=1_000_000)]


class _Word(TypedDict):
    start: _Seconds
    end: _Seconds
    word: str


class _Passage(TypedDict):
    start: _Seconds
    end: _Seconds
    text: str
    words: list[_Word]


class Transcript(TypedDict):
    """A recording's recognised speech, whole or in part."""

    format: int
    model: str
    language: str
    until: _Seconds  # how far recognition has got
    segments: list[_Passage]


class RecognitionOptions(NamedTuple):
    """What the user asked of recognition. Where they said nothing, any transcript will do."""

    model: str = ""
    language: str = ""

    def are_met_by(self, transcript: Transcript) -> bool:
        """Whether the transcript was made with this model and in this language."""
        kept = (transcript["model"], transcript["language"] or self.language)
        pairs = zip(self, kept, strict=True)
        return all(_short(asked) in ("", _short(used)) for asked, used in pairs)


class TranscriptStore:
    """The state's `recognised/` folder. A transcript is known by its recording's digest."""

    def __init__(self, state_root: Path) -> None:
        self.folder = state_root / "recognised"

    def path(self, content: str) -> Path:
        """Where the finished transcript of this recording is, or will be."""
        return self.folder / f"{content}.json"

    def version(self) -> str:
        """A text that changes whenever a transcript is finished or deleted."""
        finished = sorted(path for path in self.folder.glob("*.json") if path.is_file())
        return " ".join(f"{path.name} {stamp(path)}" for path in finished)

    def finished(self, content: str) -> Transcript | None:
        """The whole transcript, or `None` if it is missing or damaged."""
        return _load(self.path(content))

    def begun(self, content: str, options: RecognitionOptions) -> Transcript:
        """What an interrupted run left, or else an empty transcript."""
        saved = _load(self.path(content).with_suffix(_UNFINISHED))
        if saved and options.are_met_by(saved):
            return saved
        model, language = options
        return Transcript(format=FORMAT, model=model, language=language, until=0, segments=[])

    def save(self, content: str, transcript: Transcript, *, is_finished: bool) -> None:
        """Write the transcript so that it outlasts a power cut."""
        unfinished = self.beside(content, _UNFINISHED)
        data = json.dumps(transcript, ensure_ascii=False).encode()
        write_atomically(unfinished, data, durably=True)
        if is_finished:
            rename(unfinished, self.path(content))

    def beside(self, content: str, suffix: str) -> Path:
        """The transcript's path with another suffix, in a folder that exists."""
        make_own_folder(self.folder)
        return self.path(content).with_suffix(suffix)


def extend(transcript: Transcript, words: list[Cue]) -> None:
    """Add a passage of timed words to the transcript, unless there are none."""
    timed = [_Word(start=start or 0.0, end=end or 0.0, word=text) for start, end, text in words]
    if timed:
        text = joined(word.text for word in words)
        start, end = timed[0]["start"], timed[-1]["end"]
        transcript["segments"].append(_Passage(start=start, end=end, text=text, words=timed))


def _load(path: Path) -> Transcript | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Transcript) if path.is_file() else None
    except (msgspec.DecodeError, RecursionError):
        return None


def _short(model: str) -> str:
    """Alike for "tiny" and "openai/whisper-tiny", and for any path to one folder."""
    return Path(model).name.removeprefix("whisper-")
