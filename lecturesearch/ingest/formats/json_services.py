"""The JSON of the speech services that nest their words in layouts of their own.

Keys are in lower case and without underscores by the time they come here.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import Caption
from lecturesearch.ingest.formats.json_times import Time, is_time, number_of

_Shape = TypeVar("_Shape")
_Word = tuple[float, float, str]
_TICKS = 10_000_000  # Azure's, in a second
_SENTENCE_ENDS = (".", "?", "!", "。", "？", "！")


class _Fields(Struct, rename=lambda name: name.replace("_", "")):
    """A JSON object whose keys have lost their underscores."""


def read_service(file: Any) -> list[Caption] | None:
    """The captions in a service's answer. `None` if it is from none that is known."""
    for path, read in _SERVICES:
        if _has(file, path.split("/")):
            return read(file)
    return _three_play(file) if _is_three_play(file) else None


def _has(value: Any, path: list[str]) -> bool:
    """Whether these keys lead anywhere, through the members of any list on the way."""
    if not path:
        return True
    if isinstance(value, list):
        return any(_has(member, path) for member in value)
    if not isinstance(value, dict):
        return False
    if path[0] == "*":
        return _has(list(value.values()), path[1:])
    return path[0] in value and _has(value[path[0]], path[1:])


def _shaped(value: Any, shape: type[_Shape]) -> _Shape:
    return msgspec.convert(value, shape, strict=False)


def _sentences(words: Iterable[_Word]) -> list[Caption]:
    """A caption for each sentence, so that a speaker's label opens one."""
    runs: list[list[_Word]] = [[]]
    for word in words:
        if word[2].strip():
            runs[-1].append(word)
            if word[2].endswith(_SENTENCE_ENDS):
                runs.append([])
    return [
        Caption(run[0][0], run[-1][1], " ".join(text for _, _, text in run), run)
        for run in runs
        if run
    ]


def _distinct(channels: Iterable[list[Caption]]) -> list[Caption]:
    """The captions of all channels, without a channel that mostly repeats the others."""
    captions: list[Caption] = []
    heard: set[tuple[str, str]] = set()
    for channel in sorted(channels, key=lambda one: -sum(len(caption.text) for caption in one)):
        pairs = set(pairwise(" ".join(caption.text for caption in channel).lower().split()))
        if len(pairs & heard) <= len(pairs) / 2:
            captions += channel
            heard |= pairs
    return captions


class _Content(_Fields):
    content: str


class _Item(_Fields):
    """A word or a punctuation mark from Amazon Transcribe or Speechmatics."""

    alternatives: list[_Content]
    type: str = ""
    start_time: float | None = None
    end_time: float | None = None
    attaches_to: str = "previous"


def _items(items: Any) -> list[Caption]:
    words: list[_Word] = []
    opening = ""
    for item in _shaped(items, list[_Item]):
        text = item.alternatives[0].content if item.alternatives else ""
        if item.type != "punctuation" and item.start_time is not None:
            words.append((item.start_time, item.end_time or item.start_time, opening + text))
            opening = ""
        elif words and item.attaches_to != "next":
            words[-1] = (*words[-1][:2], words[-1][2] + text)
        else:
            opening += text
    return _sentences(words)


class _Transcript(_Fields):
    transcript: str = ""


class _AmazonResults(_Fields):
    transcripts: list[_Transcript] = []
    items: list[Any] = []


class _Amazon(_Fields):
    results: _AmazonResults


def _amazon(file: Any) -> list[Caption]:
    results = _shaped(file, _Amazon).results
    return _items(results.items) or [Caption(None, None, t.transcript) for t in results.transcripts]


class _Speechmatics(_Fields):
    results: list[Any]


def _speechmatics(file: Any) -> list[Caption]:
    return _items(_shaped(file, _Speechmatics).results)


class _GoogleWord(_Fields):
    """Version 1 has times and version 2 offsets. Both leave out a time of 0."""

    word: str = ""
    start_time: Time = 0
    end_time: Time = 0
    start_offset: Time = 0
    end_offset: Time = 0

    def timed(self) -> _Word:
        start = number_of(self.start_time or self.start_offset)
        return start, max(start, number_of(self.end_time or self.end_offset)), self.word


class _GoogleAlternative(_Transcript):
    words: list[_GoogleWord] = []


class _GoogleResult(_Fields):
    alternatives: list[_GoogleAlternative] = []
    channel_tag: int = 0
    result_end_time: Time = 0
    result_end_offset: Time = 0


class _Google(_Fields):
    results: list[_GoogleResult]


def _google(file: Any) -> list[Caption]:
    channels: dict[int, list[Caption]] = {}
    reached: dict[int, float] = {}
    for result in _shaped(file, _Google).results:
        captions = channels.setdefault(result.channel_tag, [])
        start = reached.get(result.channel_tag, 0)
        end = number_of(result.result_end_time or result.result_end_offset)
        for best in result.alternatives[:1]:
            words = [word.timed() for word in best.words]
            end = max(end, words[-1][1]) if words else end
            # Asked to tell speakers apart, it lists all the words so far once more.
            is_again = bool(words and captions) and words[0] in captions[0].words[:1]
            if is_again and not (words := [word for word in words if word[0] >= start]):
                continue
            if not any(word[1] for word in words):
                words = []
            text = best.transcript or " ".join(word.word for word in best.words)
            begin = words[0][0] if words else start
            captions.append(Caption(begin, end, text, words) if end else Caption(None, None, text))
        reached[result.channel_tag] = max(start, end)
    return _distinct(channels.values())


def _google_wrapped(value: Any) -> list[Caption]:
    """The captions in an operation's response, or in a batch's result for its one file."""
    for key in ("response", "inlineresult", "transcript"):
        if isinstance(value, dict) and key in value:
            return _google_wrapped(value[key])
    files = _shaped(value, dict[str, Any]).get("results")
    if not isinstance(files, dict):
        return _google(value)
    if len(files) != 1:
        raise UnreadableError("holds the times of several recordings; give each a file of its own")
    return _google_wrapped(*files.values())


class _IbmAlternative(_Fields):
    timestamps: list[tuple[str, float, float]] = []


class _IbmResult(_Fields):
    alternatives: list[_IbmAlternative]


class _Ibm(_Fields):
    results: list[_IbmResult]


def _ibm(file: Any) -> list[Caption]:
    return _sentences(
        (start, end, word)
        for result in _shaped(file, _Ibm).results
        for best in result.alternatives[:1]
        for word, start, end in best.timestamps
        if word != "%HESITATION"
    )


class _DeepgramWord(_Fields):
    word: str
    start: float
    end: float
    punctuated_word: str | None = None


class _DeepgramAlternative(_Fields):
    words: list[_DeepgramWord] = []


class _DeepgramChannel(_Fields):
    alternatives: list[_DeepgramAlternative]


class _DeepgramResults(_Fields):
    channels: list[_DeepgramChannel]


class _Deepgram(_Fields):
    results: _DeepgramResults


def _deepgram(file: Any) -> list[Caption]:
    return _distinct(
        _sentences((one.start, one.end, one.punctuated_word or one.word) for one in best.words)
        for channel in _shaped(file, _Deepgram).results.channels
        for best in channel.alternatives[:1]
    )


class _AzureStretch(_Fields):
    """A phrase, one reading of it or a word, from batch, fast or live transcription."""

    offset_in_ticks: float | None = None
    duration_in_ticks: float = 0
    offset_milliseconds: float | None = None
    duration_milliseconds: float = 0
    offset: float | str | None = None  # a number is in ticks; a string has them beside it
    duration: float | str = 0
    channel: int | None = 0
    display: str = ""
    display_text: str = ""
    text: str = ""
    word: str = ""
    n_best: "list[_AzureStretch] | None" = None
    display_words: "list[_AzureStretch] | None" = None
    words: "list[_AzureStretch] | None" = None

    def timed(self) -> _Word:
        if self.offset_in_ticks is not None:
            start, length, unit = self.offset_in_ticks, self.duration_in_ticks, _TICKS
        elif self.offset_milliseconds is not None:
            start, length, unit = self.offset_milliseconds, self.duration_milliseconds, 1000
        elif self.offset is not None:
            start, length, unit = number_of(self.offset), number_of(self.duration), _TICKS
        else:
            raise UnreadableError(f"is damaged: {self.said()[:40]!r} has no start time")
        return start / unit, (start + length) / unit, self.said()

    def said(self) -> str:
        return self.display or self.display_text or self.text or self.word


def _azure(file: Any) -> list[Caption]:
    if isinstance(file, dict):
        file = file.get("recognizedphrases", file.get("phrases", [file]))
    channels: dict[int | None, list[Caption]] = {}
    for phrase in _shaped(file, list[_AzureStretch]):
        best = phrase.n_best[0] if phrase.n_best else phrase
        start, end, text = phrase.timed()
        words = [word.timed() for word in best.display_words or best.words or []]
        caption = Caption(start, end, text or best.said(), words)
        channels.setdefault(phrase.channel, []).append(caption)
    return _distinct(channels.values())


class _RevElement(_Fields):
    """A word, a space or a mark. Rev's recogniser gives `ts`, and its typists `timestamp`."""

    type: str = "text"
    value: str = ""
    ts: Time | None = None
    end_ts: Time | None = None
    timestamp: Time | None = None
    end_timestamp: Time | None = None


class _Monologue(_Fields):
    elements: list[_RevElement]


class _Rev(_Fields):
    monologues: list[_Monologue]


def _rev(file: Any) -> list[Caption]:
    captions = []
    for monologue in _shaped(file, _Rev).monologues:
        said = [one for one in monologue.elements if one.type in ("text", "punct")]
        words = [
            (number_of(start), number_of(one.end_ts or one.end_timestamp or start), one.value)
            for one in said
            if one.type == "text" and (start := one.timestamp or one.ts) is not None
        ]
        # Asked for no punctuation, it gives no spaces either.
        between = "" if any(" " in one.value for one in said) else " "
        text = "".join(between * (one.type == "text") + one.value for one in said)
        if words:
            captions.append(Caption(words[0][0], words[-1][1], text, words))
        else:
            end = captions[-1].end if captions else None
            captions.append(Caption(end, end, text))
    return captions


class _ThreePlay(_Fields):
    words: list[tuple[float, str]]


def _is_three_play(file: Any) -> bool:
    match file:
        case {"words": [[start, str()], *_]}:
            return is_time(start)
    return False


def _three_play(file: Any) -> list[Caption]:
    """Each word has a start in milliseconds, and an empty one marks a pause."""
    words = _shaped(file, _ThreePlay).words
    return _sentences(
        (start / 1000, end / 1000, word)
        for (start, word), (end, _) in pairwise([*words, *words[-1:]])
    )


# The keys by which each is known.
_SERVICES: list[tuple[str, Callable[[Any], list[Caption]]]] = [
    ("results/transcripts/transcript", _amazon),
    ("results/items/alternatives", _amazon),
    ("results/alternatives/content", _speechmatics),
    ("results/alternatives/timestamps", _ibm),
    ("results/alternatives/transcript", _google),
    ("results/alternatives/words", _google),
    ("response/results/alternatives", _google_wrapped),
    ("results/*/transcript/results", _google_wrapped),
    ("results/*/inlineresult", _google_wrapped),
    ("response/results/*/transcript", _google_wrapped),
    ("response/results/*/inlineresult", _google_wrapped),
    ("results/channels/alternatives", _deepgram),
    ("recognizedphrases", _azure),
    ("phrases/offsetmilliseconds", _azure),
    ("recognitionstatus", _azure),
    ("nbest/lexical", _azure),
    ("monologues/elements", _rev),
]
