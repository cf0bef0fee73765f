"""Recognised transcripts. They cost hours, so they are kept by content, in Whisper's plain JSON.

They are data and never code, so they need no signature, and outlive upgrades and other users.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from lecturesearch.model import Cue
from lecturesearch.storage.files import make_own_folder, write_atomically
from lecturesearch.storage.recognised_format import Transcript
from lecturesearch.text.script import joined

FORMAT = 1
_UNFINISHED = ".unfinished"


class RecognitionOptions(NamedTuple):
    """What the user asked of recognition. Where they said nothing, any transcript will do."""

    model: str = ""
    language: str = ""

    def is_met_by(self, transcript: dict[str, Any]) -> bool:
        kept = (transcript["model"], transcript["language"] or self.language)
        wishes = zip(self, kept, strict=True)
        return all(_short(wished) in ("", _short(has)) for wished, has in wishes)


class TranscriptStore:
    def __init__(self, state_root: Path) -> None:
        self.folder = state_root / "recognised"

    def path(self, content: str) -> Path:
        return self.folder / f"{content}.json"

    def version(self) -> str:
        """Changes whenever a transcript is finished or deleted."""
        finished = sorted(self.folder.glob("*.json"))
        return " ".join(f"{path.name} {path.lstat().st_mtime_ns}" for path in finished)

    def finished(self, content: str) -> dict[str, Any] | None:
        return _load(self.path(content))

    def begun(self, content: str, options: RecognitionOptions) -> dict[str, Any]:
        """What an interrupted run left, or else an empty transcript."""
        saved = _load(self.path(content).with_suffix(_UNFINISHED))
        if saved and options.is_met_by(saved):
            return saved
        return {"format": FORMAT, **options._asdict(), "until": 0, "segments": []}

    def save(self, content: str, transcript: dict[str, Any], *, is_finished: bool) -> None:
        unfinished = self.prepared(content, _UNFINISHED)
        data = json.dumps(transcript, ensure_ascii=False).encode()
        write_atomically(unfinished, data, durably=True)
        if is_finished:
            unfinished.replace(self.path(content))

    def prepared(self, content: str, suffix: str) -> Path:
        """A place beside the transcript, in a folder that exists."""
        make_own_folder(self.folder)
        return self.path(content).with_suffix(suffix)


def as_segment(words: list[Cue]) -> dict[str, Any]:
    return {
        "start": words[0].start,
        "end": words[-1].end,
        "text": joined(word.text for word in words),
        "words": [{"start": start, "end": end, "word": text} for start, end, text in words],
    }


def _load(path: Path) -> dict[str, Any] | None:
    """`None` if it is missing or damaged, and then the speech is recognised again."""
    try:
        return (
            dict(msgspec.json.decode(path.read_bytes(), type=Transcript))
            if path.is_file()
            else None
        )
    except (msgspec.DecodeError, RecursionError):
        return None


def _short(model: str) -> str:
    """Alike for "tiny" and "openai/whisper-tiny", and for any path to one folder."""
    return Path(model).name.removeprefix("whisper-")
