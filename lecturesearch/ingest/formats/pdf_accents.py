"""TeX draws an accent as a character of its own, before or after the letter that it sits on."""

import re

import pypdfium2

_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
_NARROWEST_SPACE = 0.2  # of a letter's width
_DOTTED = {"ı": "i", "ȷ": "j"}
_NOTHING = "\xad"  # keeps the text's length, and is dropped with other invisible characters


def with_accents_on_letters(page: pypdfium2.PdfTextPage) -> str:
    """A page's text, with each accent that is drawn over a letter as a combining mark after it.

    The text keeps its length, so that a place in it still finds that character on the page.
    """

    text: str = page.get_text_range()
    characters = list(text)
    for accent in _ACCENT.finditer(text):
        at = accent.start()
        middle = sum(_edges(page, at)) / 2
        for letter in (at - 1, at + 1, at + 2 if text[at + 1 : at + 2] == " " else -1):
            if not 0 <= letter < len(text) or not characters[letter].isalpha():
                continue
            left, right = _edges(page, letter)
            if left <= middle <= right and text[letter] not in _COMBINING:
                first, last = sorted((at, letter))
                marked = _DOTTED.get(text[letter], text[letter]) + _COMBINING[accent[0]]
                characters[first : last + 1] = marked.ljust(last + 1 - first, _NOTHING)
                # PDFium may take the step to or from a narrow accent for a space.
                for space, beyond in ((first - 1, first - 2), (last + 1, last + 2)):
                    is_space = 0 <= beyond < len(text) and text[space] == " "
                    if is_space and _touches(_edges(page, beyond), (left, right)):
                        characters[space] = _NOTHING
                break
    return "".join(characters)


def _edges(page: pypdfium2.PdfTextPage, at: int) -> tuple[float, float]:
    """The left and right of the room that a character of the page's text takes."""
    character = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(page, at)
    left, _, right, _ = page.get_charbox(max(character, 0), loose=True)
    return left, right


def _touches(other: tuple[float, float], letter: tuple[float, float]) -> bool:
    """Whether two characters stand closer than a space would let them."""
    gap = max(other[0] - letter[1], letter[0] - other[1])
    return gap < _NARROWEST_SPACE * (letter[1] - letter[0])
