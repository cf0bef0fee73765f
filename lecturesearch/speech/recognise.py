"""From a recording to timed words, a stretch at a time, with faster-whisper."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import regex

from lecturesearch.model import Cue
from lecturesearch.speech.decode import RATE
from lecturesearch.speech.models import ModelError
from lecturesearch.speech.passages import Passage, passages

if TYPE_CHECKING:
    from faster_whisper import WhisperModel
    from faster_whisper.transcribe import Segment

_CHINESE = regex.compile(r"\p{Script=Han}")
_WHISPERS_CODES = {"nb": "no"}
_LOOPING = 2.4  # how well text compresses when Whisper is stuck repeating itself


class Stretch(NamedTuple):
    """The words of one passage, a cue for each. Recognition can resume at `until` seconds."""

    until: float
    language: str
    cues: list[Cue]


def recognise(
    path: Path, model: "WhisperModel", *, language: str | None = None, start: float = 0
) -> Iterator[Stretch]:
    """Recognise from `start` to the end. Where nobody speaks, there are no stretches.

    No stretch depends on an earlier one or on chance, so a resumed run gives the same words.
    """
    language = language and _WHISPERS_CODES.get(language, language)
    if language and language not in model.supported_languages:
        raise ModelError(f"the speech model does not know the language {language!r}")
    for passage in passages(path, start):
        language = language or _language(path, model)
        yield Stretch(passage.until, language, _words(passage, model, language))


def _language(path: Path, model: "WhisperModel") -> str:
    """The language of the recording's opening, listening for longer if in doubt."""
    if len(model.supported_languages) == 1:
        return model.supported_languages[0]
    votes: Counter[str] = Counter()
    for passage in islice(passages(path, 0), 5):
        language, chance, _ = model.detect_language(passage.samples)
        votes[language] += chance * len(passage.samples) / RATE
        if votes[language] > 15:
            break
    return votes.most_common(1)[0][0]


def _words(passage: Passage, model: "WhisperModel", language: str) -> list[Cue]:
    segments = _segments(passage, model, language)
    if any(segment.compression_ratio > _LOOPING for segment in segments):
        # Whisper's own remedy is random sampling, which a resumed run could not repeat.
        segments = _segments(passage, model, language, no_repeat_ngram_size=4)
    cues: list[Cue] = []
    for segment in segments:
        for word in segment.words:
            start, end = passage.in_recording(word.start, word.end)
            text = word.word.strip()
            if cues and text and _continues(cues[-1].text, word.word):
                cues[-1] = Cue(cues[-1].start, end, cues[-1].text + text)
            elif text:
                cues.append(Cue(start, end, text))
    return cues


def _segments(
    passage: Passage, model: "WhisperModel", language: str, **options: Any
) -> list["Segment"]:
    segments, _ = model.transcribe(
        passage.samples,
        language=language,
        word_timestamps=True,
        without_timestamps=True,  # of segments; it is quicker so, and makes fewer errors
        beam_size=2,
        temperature=0,
        condition_on_previous_text=False,
        **options,
    )
    heard = []
    for segment in segments:
        heard.append(segment)
        # Asked for more, Whisper would listen to the closing silence, and invent words for it.
        if segment.end > len(passage.samples) / RATE - 1:
            break
    return heard


def _continues(word: str, piece: str) -> bool:
    """Whether a piece goes on from the word before, as Whisper parts "well-known" and "3.5"."""
    starts_anew = piece[0].isspace() or (
        piece[0].isalnum() and _CHINESE.search(word[-1] + piece[0])
    )
    return not starts_anew
