"""The JSON that recognisers and video platforms write. Each has a layout of its own."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct, field

from lecturesearch.errors import StrayFileError, UnreadableError
from lecturesearch.ingest.caption import Caption, with_words
from lecturesearch.ingest.formats import json_rows, json_services
from lecturesearch.ingest.pace import in_seconds

_OPENING = re.compile(r'\s*(?:\{\s*(?:"|\}|$)|\[\s*(?:[{\[]|\]\s*$|$))')
_NOT_A_NUMBER = re.compile(r'":(?<!\\":) ?(?:NaN|-?Infinity)\b')  # Python writes these
_NO_SEGMENTS = re.compile(r'"segments"\s*:\s*(?:\[\s*\]|null)')


class _Word(Struct, gc=False):
    word: str = ""
    text: str | None = None
    start: float | None = None  # WhisperX leaves numerals untimed
    end: float | None = None


class _Segment(Struct):
    start: float
    text: str | None
    end: float | None = None
    duration: float = 0
    words: list[_Word] | None = None


class _Whisper(Struct):
    segments: list[_Segment] | None = None
    words: list[_Word] | None = None
    text: str | None = None


class _Chunk(Struct):
    timestamp: tuple[float, float | None]
    text: str


class _Transformers(Struct):
    chunks: list[_Chunk]


class _Offsets(Struct, gc=False):
    start: float = field(name="from")
    end: float = field(name="to")


class _Stretch(Struct):
    text: str
    offsets: _Offsets | None = None
    tokens: "list[_Stretch]" = []


class _WhisperCpp(Struct):
    transcription: list[_Stretch]


class _Piece(Struct, gc=False):
    utf8: str = ""
    offset: float = field(name="tOffsetMs", default=0)


class _Event(Struct):
    start: float = field(name="tStartMs", default=0)
    duration: float = field(name="dDurationMs", default=0)
    segs: list[_Piece] | None = None


class _YouTube(Struct):
    events: list[_Event]


class _Edx(Struct):
    start: list[float]
    end: list[float]
    text: list[str | None]


class _KalturaCue(Struct, rename="camel"):
    start_time: float
    end_time: float
    content: list[_Word]


class _Kaltura(Struct):
    objects: list[_KalturaCue]


def _segments(segments: list[_Segment]) -> list[Caption]:
    return [
        Caption(
            one.start, one.end or one.start + one.duration, one.text or "", _timed(one.words or [])
        )
        for one in segments
    ]


def _timed(words: list[_Word]) -> list[tuple[float, float, str]]:
    return [
        (w.start, w.end or w.start, w.word or w.text or "") for w in words if w.start is not None
    ]


def _whisper(file: _Whisper) -> list[Caption]:
    """Whisper's captions, from its words, segments or text. OpenAI's API lists the words apart."""
    captions, words = _segments(file.segments or []), _timed(file.words or [])
    if words:
        text = "\n".join(caption.text for caption in captions) or file.text
        text = text or " ".join(word for _, _, word in words)
        captions = [Caption(words[0][0], words[-1][1], text, words)]
    return in_seconds(captions) or [Caption(None, None, file.text or "")]


def _transformers(file: _Transformers) -> list[Caption]:
    return [Caption(*chunk.timestamp, chunk.text) for chunk in file.chunks]


def _whisper_cpp(file: _WhisperCpp) -> list[Caption]:
    def timed(stretches: list[_Stretch]) -> list[tuple[float, float, str]]:
        return [
            (one.offsets.start / 1000, one.offsets.end / 1000, one.text)
            for one in stretches
            if one.offsets and not one.text.startswith("[_")
        ]

    return [
        Caption(*line, timed(stretch.tokens))
        for stretch in file.transcription
        for line in timed([stretch])
    ]


def _youtube(file: _YouTube) -> list[Caption]:
    return [
        with_words(
            event.start / 1000,
            (event.start + event.duration) / 1000,
            [piece.utf8 for piece in event.segs],
            [(event.start + piece.offset) / 1000 for piece in event.segs],
        )
        for event in file.events
        if event.segs
    ]


def _edx(file: _Edx) -> list[Caption]:
    if not len(file.start) == len(file.end) == len(file.text):
        raise UnreadableError("is damaged: its lists of starts, ends and texts differ in length")
    cues = zip(file.start, file.end, file.text, strict=True)
    return [Caption(start / 1000, end / 1000, text or "") for start, end, text in cues]


def _kaltura(file: _Kaltura) -> list[Caption]:
    return [
        Caption(
            cue.start_time / 1000, cue.end_time / 1000, "\n".join(p.text or "" for p in cue.content)
        )
        for cue in file.objects
    ]


class _Layout(NamedTuple):
    """A layout that is known by its keys, and decoded straight into its shape."""

    top_key: str
    other_keys: list[str]  # patterns, found at any depth
    shape: Any
    captions: Callable[[Any], list[Caption]]


_LAYOUTS = [
    _Layout("transcription", ["offsets|systeminfo"], _WhisperCpp, _whisper_cpp),
    _Layout("events", ["tStartMs|wireMagic"], _YouTube, _youtube),
    _Layout("objects", ["startTime", "content"], _Kaltura, _kaltura),
    _Layout("segments", ["text", "start"], _Whisper, _whisper),
    _Layout("words", ["word", "start", "text"], _Whisper, _whisper),
    _Layout("chunks", ["timestamp", "text"], _Transformers, _transformers),
    _Layout("start", ["end", "text"], _Edx, _edx),
]


def is_json(text: str) -> bool:
    """Whether the text opens as a JSON object or list does."""
    return _OPENING.match(text) is not None


def read_json(text: str) -> list[Caption]:
    """The captions in JSON of any known layout. Raises `StrayFileError` for any other layout."""
    is_strict = "NaN" not in text and "Infinity" not in text
    data = (text if is_strict else _NOT_A_NUMBER.sub('":null', text)).encode()
    try:
        top = msgspec.json.decode(data, type=dict[str, Raw] | list[Raw])
        if isinstance(top, dict) and (layout := _layout_of(text, set(top))):
            return layout.captions(msgspec.json.decode(data, type=layout.shape, strict=False))
        file = _with_plain_keys(msgspec.json.decode(data))
        for read in (json_services.read_service, json_rows.read_rows):
            if (captions := read(file)) is not None:
                return captions
        raise StrayFileError("is JSON, but not a transcript in any layout that is known")
    except msgspec.ValidationError as error:
        raise UnreadableError(f"is not a valid transcript: {error}") from error
    except msgspec.DecodeError as error:
        raise UnreadableError(f"is cut off or damaged: {error}") from error
    except RecursionError as error:
        raise UnreadableError("is JSON that is nested too deeply to be a transcript") from error


def _layout_of(text: str, top_keys: set[str]) -> _Layout | None:
    for layout in _LAYOUTS:
        found = (re.search(rf'"(?:{key})"\s*:', text) for key in layout.other_keys)
        if layout.top_key in top_keys and all(found):
            return layout
    is_bare = top_keys - {"usage", "language", "duration", "segments"} == {"text"}
    if is_bare and ("segments" not in top_keys or _NO_SEGMENTS.search(text)):
        return _Layout("text", [], _Whisper, _whisper)
    return None


def _with_plain_keys(value: Any) -> Any:
    """The value with "startTime" and "start_time" both as "starttime", since clients differ."""
    if isinstance(value, list):
        return list(map(_with_plain_keys, value))
    if isinstance(value, dict):
        return {key.lower().replace("_", ""): _with_plain_keys(one) for key, one in value.items()}
    return value
