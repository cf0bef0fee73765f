"""Keep what was said, and drop what captioners add: markup, speaker labels and sound notes."""

import html
import re
from collections import Counter

from lecturesearch.model import Cue

# Known tags only, since "a < b" and "List<int>" are speech.
_MARKUP = re.compile(
    r"</?(?:[biuc]|ruby|rt)(?:\.[\w.-]+)?>|</?(?:v|lang|font|FONT)(?:[ .][^<>]{0,200})?>"
    r"|<([IBU])>(?=[^<]*</\1>)|</[IBU]>|<\d[\d:.]+>|\{\\[^{}]{0,200}\}"
)
_LINE_BREAK = re.compile(r"<br ?/?>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_DOUBTFUL_WORDS = re.compile(r"\[\? ?| ?\?\]")
# Not "x[i]", "[T]" or "[1, 2]"; and round brackets only when they name a sound or fill the line.
_SOUND_NOTE = re.compile(
    r"\[(?<![\w\])]\[) ?[^\W\d][^\W\d][^\[\]\d,]{1,60}\]|[♪♫]+"
    r"|\((?<!\w\()[^()]{0,30}\b(?i:laugh|applau|music|inaudible|chuckl|cough|sound\b)[^()]{0,30}\)"
    r"|^\([a-z]{3}[a-z ]{1,40}\)$",
    re.MULTILINE,
)
_TURN_MARK = re.compile(r"^(?:>>+|-(?= )) *", re.MULTILINE)
_LABEL = re.compile(r"^(\w[\w.'’-]*(?:,? [\w.'’-]+){0,3})(?: \([^()]*\))?:(?:\s+|$)", re.MULTILINE)


def spoken(cues: list[Cue]) -> list[Cue]:
    """The cues that hold speech, each as one line of plain text."""
    texts = [_without_markup(cue.text) for cue in cues]
    speakers = _speakers(texts)

    def unlabel(label: re.Match[str]) -> str:
        return "" if label[1] in speakers else label[0]

    lines = (" ".join(_LABEL.sub(unlabel, text).split()) for text in texts)
    return [Cue(cue.start, cue.end, line) for cue, line in zip(cues, lines, strict=True) if line]


def _without_markup(text: str) -> str:
    text = _MARKUP.sub("", _LINE_BREAK.sub("\n", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _DOUBTFUL_WORDS.sub("", _INVISIBLE.sub("", text))
    return _TURN_MARK.sub("", _SOUND_NOTE.sub("", text)).strip()


def _speakers(texts: list[str]) -> set[str]:
    """Labels in capitals, or every label where most cues open with one, as in Zoom's files."""
    with_colon = [text for text in texts if ":" in text]
    openers = Counter(match[1] for text in with_colon if (match := _LABEL.match(text)))
    if openers.total() > max(len(texts) / 2, len(openers)):
        return set(openers)
    labels = Counter(label for text in with_colon for label in _LABEL.findall(text))
    # A short word in capitals, seen once, is more likely "DNA:" than a name.
    return {label for label in labels if label.isupper() and (len(label) > 4 or labels[label] > 1)}
