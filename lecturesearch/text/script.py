"""Chinese and Japanese are written without spaces, and Korean has several words between two.

So they are joined, counted and cut in ways of their own.
"""

import re
from collections.abc import Iterable

# These are the insides of character classes. Folding takes Hangul and some kana apart.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufad9\U00020000-\U000323af"
KANA = "\u3041-\u3096\u3099\u309a\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe\uff66-\uff9f"
HANGUL = "\u1100-\u11ff\uac00-\ud7a3"
JAPANESE = f"{HAN}{KANA}々"
UNSPACED = JAPANESE + "\u3001-\u3002\u3008-\u3011\uff01\uff08\uff09\uff0c\uff0e\uff1a\uff1b\uff1f"

CHINESE = re.compile(f"[{HAN}]+")
_LINE_BREAK = re.compile(r"(\S) *+\n[ \n]*+(?=(\S))")
# Such classes take milliseconds to compile, so these wait until they are needed.
SYLLABLES = f"[{JAPANESE}{HANGUL}]+"
_NEEDS_NO_SPACE = rf"[{UNSPACED}][\w{UNSPACED}]|\w[{UNSPACED}]"
_INNER_SPACE = f"(?<=[{JAPANESE}]) (?=[{JAPANESE}])"


def has_chinese(text: str) -> bool:
    """Whether the text has any Chinese character."""
    return not text.isascii() and CHINESE.search(text) is not None


def has_syllables(text: str) -> bool:
    """Whether the text has any Chinese character, kana or Hangul, each of which is a syllable."""
    return not text.isascii() and re.search(SYLLABLES, text) is not None


def space_between(before: str, after: str) -> str:
    """What parts two pieces of text: a space, or nothing beside Chinese or Japanese."""
    pair = before[-1:] + after[:1]
    return "" if not pair.isascii() and re.fullmatch(_NEEDS_NO_SPACE, pair) else " "


def spaced(pieces: list[str]) -> list[str]:
    """Each piece with the space, if any, that parts it from the next."""
    if not has_syllables("".join(pieces)):
        return [f"{piece} " for piece in pieces]
    following = [*pieces[1:], ""]
    return [a + space_between(a, b) for a, b in zip(pieces, following, strict=True)]


def joined(pieces: Iterable[str]) -> str:
    """The pieces as one text, with spaces between them except beside Chinese or Japanese."""
    return "".join(spaced(list(pieces)))[:-1]


def without_line_spaces(text: str) -> str:
    """The text without the line breaks that must not turn into spaces, as beside Chinese."""
    if not has_syllables(text):
        return text
    return _LINE_BREAK.sub(lambda end: end[1] + space_between(end[1], end[2]), text)


def without_inner_spaces(text: str) -> str:
    """The text without any space between two Chinese or Japanese characters."""
    return re.sub(_INNER_SPACE, "", text) if has_syllables(text) else text


def word_count(text: str) -> int:
    """How many words a line of text has. A Chinese character or a run of kana is one."""
    if not has_syllables(text):
        return text.count(" ") + 1
    return len(re.findall(rf"[{HAN}]|[{KANA}]+|[^ {UNSPACED}]+", text))
