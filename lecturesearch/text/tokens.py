"""The one tokenizer, for the extractor and the index alike."""

import unicodedata
from functools import lru_cache

import regex

_LETTERS = r"[[\p{L}\p{M}\p{N}]--\p{Script=Han}]+"
# "C++", "C#" and "A*" keep their signs. Chinese has no spaces, so each character is a word.
_SIGNED_LETTER = r"[A-Za-z](?:\+\+|[#*])(?![\p{L}\p{N}*])"
_INITIALS = r"[A-Za-z](?:\.[A-Za-z]){2,}(?![\p{L}\p{N}])"  # "D.N.A"
# The site's JavaScript compiles this same pattern.
WORD = regex.compile(
    rf"({_SIGNED_LETTER}|{_INITIALS}|{_LETTERS}(?:['’]{_LETTERS})*|\p{{Script=Han}})", regex.V1
)
SENTENCE_END = regex.compile(r"[.?!][\"'”’)]*\s+|[。？！]")

_IGNORED = regex.compile("[\u0300-\u036f. ]")


def words(text: str) -> list[str]:
    """The words as written. Hyphens part them, so "half-life" and "half life" are alike."""
    return WORD.findall(text)


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """The spelling that comparisons use: no case, accents or possessive ending."""
    bare: str = _IGNORED.sub("", unicodedata.normalize("NFKD", word)).lower()
    return bare.replace("’", "'").removesuffix("'s") or word


def folded_text(text: str) -> str:
    """The folded words, parted by single spaces."""
    return " ".join(map(fold, words(text)))
