"""Keep what was said, and drop what captioners add: markup, speaker labels and sound notes."""

import html
import re
from collections import Counter

from lecturesearch.model import Cue

_BETWEEN_CUES = "\n\f\n"  # no pattern below may match across it
# Known tags only, since "a < b" and "List<int>" are speech.
_MARKUP = re.compile(
    r"</?(?:[biuc]|ruby|rt)(?:\.[\w.-]+)?>|</?(?:v|lang|font|FONT)(?:[ .][^<>\f]{0,200})?>"
    r"|<([IBU])>(?=[^<\f]*</\1>)|</[IBU]>|<\d[\d:.]+>|\{\\[^{}\f]{0,200}\}"
)
_LINE_BREAK = re.compile(r"<br ?/?>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_DOUBTFUL_WORDS = re.compile(r"\[\? ?|\?\]")
# Not "x[i]", "[T]" or "[1, 2]"; and round brackets only when they name a sound or fill the line.
_SOUND_NOTE = re.compile(
    r"\[(?<![\w\])]\[) ?[^\W\d]{2}[^\[\]\d,\f]{1,60}\]|♪|♫"
    r"|\((?<!\w\()[^()\f]{0,30}\b(?i:laugh|applau|music\b|inaudible|chuckl|cough)[^()\f]{0,30}\)"
    r"|\((?<=\n\()[a-z]{3}[a-z ]{1,40}\)(?=\n)"
)
_TURN_MARK = re.compile(r"\n(?: *(?:>>+|-(?= )) *| +)")
_NAME_PART = r"[\w.'’-]{1,30}+"
_LABEL = re.compile(
    rf"\n(?=[^\n:]*:)({_NAME_PART}(?:,? {_NAME_PART}){{0,3}})(?: \([^()\n]*\))?:(?: |(?=\n))"
)


def spoken(cues: list[Cue]) -> list[Cue]:
    """The cues that hold speech, each as one line of plain text."""
    if not cues:
        return []
    # Cleaning all the cues as one text is several times quicker than one by one.
    text = _BETWEEN_CUES.join(cue.text.replace("\f", " ") for cue in cues)
    text = _MARKUP.sub("", _LINE_BREAK.sub("\n", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\f", " "), text)
    text = _DOUBTFUL_WORDS.sub("", _INVISIBLE.sub("", text))
    text = _TURN_MARK.sub("\n", _SOUND_NOTE.sub("", f"\n{text}\n"))
    speakers = _speakers(_LABEL.findall(text), len(cues))
    text = _LABEL.sub(lambda label: "\n" if label[1] in speakers else label[0], text)
    lines = (" ".join(line.split()) for line in text.split("\f"))
    return [Cue(cue.start, cue.end, line) for cue, line in zip(cues, lines, strict=True) if line]


def _speakers(labels: list[str], cues: int) -> set[str]:
    """Labels in capitals, or every name where most cues have a label, as in Zoom's files."""
    seen = Counter(labels)
    if len(labels) > max(cues / 2, len(seen)):
        return {label for label in seen if seen[label] > 1 or label.istitle() or label.isupper()}
    # A short word in capitals, seen once, is more likely "DNA:" than a name.
    return {label for label in seen if label.isupper() and (len(label) > 4 or seen[label] > 1)}
