"""Formulas and code, as they are written and as they are said.

templates/search/notation.js mirrors this file, and compiles the same patterns.
"""

import re
from collections.abc import Sequence
from unicodedata import normalize

MOST_WORDINGS = 16
SYMBOL = re.compile(
    r"[=!]==?|[<>+*/-]=|&&|\|\||[-=]>|\*\*"  # operators that may touch their operands
    r"|(?<!\S)(?:[%+*/^|<>=]|\?\?|//|<<|>>|::|:=|<-)(?![^\s?,.])"  # and those that stand alone
    r"|(?<![\w.])\.[a-z]{2,}|__[a-z]+__"  # ".net", "__init__"
    r"|\b[a-z][a-z0-9]{0,3}[+-](?![^\s?,.])",  # "h+", "oh-"
    re.ASCII,
)
_STYLED = re.compile("[\U0001d400-\U0001d7ff]")  # the italic and bold letters of formulas
_MAY_HAVE_SYMBOL = re.compile(
    r"[=<>+*/%^|&_]|\?\?|::|\.[A-Za-z]|-(?![^\s?,.])"
)  # far quicker to look for


def symbols(text: str) -> list[str]:
    """The operators, ions and names in a text whose signs are no mere punctuation."""
    return SYMBOL.findall(text.lower()) if _MAY_HAVE_SYMBOL.search(text) else []


def wordings(text: str, readings: Sequence[Sequence[str]]) -> list[str]:
    """The ways in which captions may have a text, in lower case. The first is the plainest.

    Each reading is a pattern followed by what may stand for it, as "to the" does for "^".
    """
    texts = [_STYLED.sub(lambda letter: normalize("NFKC", letter[0]), text).lower()]
    for pattern, *ways in readings:
        if re.search(pattern, texts[0], re.ASCII):
            read = (
                re.sub(pattern, f" {way} ", one, flags=re.ASCII) for one in texts for way in ways
            )
            texts = list(read)[:MOST_WORDINGS]
    return texts
