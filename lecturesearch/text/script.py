"""Chinese is written without spaces, so it is joined, counted and cut in ways of its own."""

import re
from collections.abc import Iterable

# Both are the insides of a character class.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufad9\U00020000-\U000323af"
UNSPACED = HAN + "\u3001-\u3002\u3008-\u3011\uff01\uff08\uff09\uff0c\uff1a\uff1b\uff1f"

CHINESE = re.compile(f"[{HAN}]+")
_LINE_BREAK = re.compile(r"(\S) *+\n[ \n]*+(?=(\S))")
# Such classes take milliseconds to compile, so these wait until they are needed.
_NEEDS_NO_SPACE = rf"[{UNSPACED}][\w{UNSPACED}]|\w[{UNSPACED}]"
_INNER_SPACE = f"(?<=[{HAN}]) (?=[{HAN}])"


def has_chinese(text: str) -> bool:
    """Whether the text has any Chinese character."""
    return not text.isascii() and CHINESE.search(text) is not None


def space_between(before: str, after: str) -> str:
    """What parts two pieces of text: a space, or nothing beside Chinese."""
    pair = before[-1:] + after[:1]
    return "" if not pair.isascii() and re.fullmatch(_NEEDS_NO_SPACE, pair) else " "


def spaced(pieces: list[str]) -> list[str]:
    """Each piece with the space, if any, that parts it from the next."""
    if not has_chinese("".join(pieces)):
        return [f"{piece} " for piece in pieces]
    following = [*pieces[1:], ""]
    return [a + space_between(a, b) for a, b in zip(pieces, following, strict=True)]


def joined(pieces: Iterable[str]) -> str:
    """The pieces as one text, with spaces between them except beside Chinese."""
    return "".join(spaced(list(pieces)))[:-1]


def without_line_spaces(text: str) -> str:
    """The text without its line breaks beside Chinese, which must not turn into spaces."""
    if not has_chinese(text):
        return text
    return _LINE_BREAK.sub(lambda end: end[1] + space_between(end[1], end[2]), text)


def without_inner_spaces(text: str) -> str:
    """The text without any space between two Chinese characters."""
    return re.sub(_INNER_SPACE, "", text) if has_chinese(text) else text


def word_count(text: str) -> int:
    """How many words a line of text has. Each Chinese character counts as one."""
    if not has_chinese(text):
        return text.count(" ") + 1
    return len(re.findall(rf"[{HAN}]|[^ {UNSPACED}]+", text))
