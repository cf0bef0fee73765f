"""Keep what was said, and drop what captioners add: markup, speaker labels and sound notes.

Where a thing could be either, such as "[NaOH]", it stays.
"""

import html
import re

from lecturesearch.ingest.speakers import Stretch, between_labels, plain_labels, without_turn_marks
from lecturesearch.model import Turn
from lecturesearch.text.script import HAN, joined, space_between, without_line_spaces

_BETWEEN_CUES = "\n\f\n"  # no pattern below may match across it
# Known tags only, since "a < b" and "List<int>" are speech.
_MARKUP = re.compile(
    r"</?(?:[biuc]|ruby|rt)(?:\.[\w.-]+)?>|</?(?:v|lang|(?i:font))(?:[ .][^<>\f]{0,200})?>"
    r"|<([IBU]|em|strong|span)(?: [^<>\f]{0,200})?>(?=[^<\f]*</\1>)|</(?:[IBU]|em|strong|span)>"
    r"|<\d[\d:.]+>|\{\\[^{}\f]{0,200}\}"
)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>\f]{1,200})>")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LINE_BREAK = re.compile(r"<br ?/?>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff♪♫]")
_DOUBTFUL_WORDS = re.compile(r"\[\? ?|\?\]")
_RUBY = re.compile(
    r"<(r[tp])(?:\.[\w.-]+)?>[^<\f]*(?:</\1>)?"
)  # how to pronounce the text under it

_BRACKETED = re.compile(r"\[(?<![\w\])]\[)[^\[\]\f]{2,90}\]|\((?<![\w\])]\()[^()\f]{2,90}\)")
_SOUND = re.compile(
    r"(?i:\b(?:laugh(?:s|ter|ing)?|applau(?:se|ds|ding)|music|inaudible|unintelligible|crosstalk"
    r"|chuckl(?:es|ing)|cough(?:s|ing)|sighs|silence|noise|sound|throat)(?: playing)?"
    r"|\b(?:musi(?:k|que)|música|applaus|applaudissements|aplausos|gelächter|lachen|lacht|rires?"
    r"|risas|unverständlich))(?: [\d:]{4,8})?$"
)
_CHINESE_SOUND = "笑[声聲]?|掌[声聲]|鼓掌|音[乐樂]|咳嗽|[听聽]不清楚?|[杂雜噪]音"
_CHINESE_NOTE = rf"[\[(（【][{HAN}]{{0,4}}(?:{_CHINESE_SOUND})[\])）】]"
_IN_CAPITALS = re.compile(r"[A-Z_]{3}[^a-z]{3,}|[A-Z]{2} [A-Z]{5,}|BANG|BEEP|COUGH|PAUSE|TONE")
_IN_WORDS = re.compile(r"[A-Za-z][a-z]{2}[a-z.'’-]*(?:\s[A-Za-z.'’-]+)*")
_CLAUSE = re.compile(r"(?i)^(?!sounds? of).*\b(?:is|are|of|that|we|you|i|it)\b")


def spoken(captions: list[str]) -> tuple[list[str], list[Turn]]:
    """The speech in each caption, as one line of plain text, and the audience's turns in it."""
    if not captions:
        return [], []
    # Cleaning all the cues as one text is several times quicker than one by one.
    text = _BETWEEN_CUES.join(caption.replace("\f", " ") for caption in captions)
    if "<" in text or "{" in text:  # far quicker to look for than the patterns
        text = _RUBY.sub("", text) if "<ruby" in text else text
        if any((labels := plain_labels(set(_VOICE.findall(text)))).values()):
            text = _VOICE.sub(lambda voice: f"\n{labels[voice[1]]}", text)
        text = _MARKUP.sub("", _LINE_BREAK.sub("\n", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\f", " "), text)
    text = _INVISIBLE.sub("", TERMINAL_COLOUR.sub("", text))
    if "[?" in text or "?]" in text:
        text = _DOUBTFUL_WORDS.sub("", text)
    text = _BRACKETED.sub(lambda note: "" if _is_note(note) else note[0], f"\n{text}\n")
    if not text.isascii():
        text = re.sub(_CHINESE_NOTE, "", text)
    stretches = between_labels(text)
    return _lines("".join(one.text for one in stretches)), _audience(stretches)


def _lines(text: str) -> list[str]:
    text = without_line_spaces(without_turn_marks(text))
    return [" ".join(line.split()) for line in text.split("\f")]


def _audience(stretches: list[Stretch]) -> list[Turn]:
    if not any(one.is_audience for one in stretches):
        return []
    turns, offset, before = [], 0, ""
    for text, is_audience in stretches:
        if speech := joined(filter(None, _lines(text))):
            offset += len(before and before + space_between(before, speech))
            turns += [Turn(offset, speech)] if is_audience else []
            before = speech
    return turns


def _is_note(bracketed: re.Match[str]) -> bool:
    """Whether brackets hold a captioner's note of a sound."""
    text, inside = bracketed.string, bracketed[0][1:-1].strip()
    before = text[max(0, bracketed.start() - 8) : bracketed.start()]
    opens_line = before.rstrip(" >-").endswith("\n")
    closes_line = text.startswith(("\n", " \n"), bracketed.end())
    if opens_line and text.startswith(":", bracketed.end()):
        return False  # it goes with its colon, as a label
    if not inside.isupper() and _CLAUSE.match(inside):
        return False
    if opens_line and closes_line and _IN_WORDS.fullmatch(inside):
        return True
    if bracketed[0].startswith("("):
        after_sentence = text.endswith((". ", "? ", "! "), 0, bracketed.start())
        stands_apart = opens_line or closes_line or after_sentence or inside.startswith("laugh")
        return bool(stands_apart and _SOUND.search(inside))
    return bool(_IN_CAPITALS.fullmatch(inside) or _SOUND.search(inside))
