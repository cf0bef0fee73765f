"""The one tokenizer, for the extractor and the index alike."""

import re
import unicodedata
from functools import lru_cache

import regex

_CHINESE = r"[[\p{L}\p{M}\p{N}]&&\p{Script=Han}]"  # it has no spaces, so each character is a word


def _word(letter: str) -> str:
    ends = f"(?!{letter})"
    signed_letter = rf"[A-Za-z](?:\+\+|[#*]){ends}"  # "C++", "C#", "A*"
    initials = rf"[A-Za-z](?:\.[A-Za-z]){{2,}}{ends}"  # "D.N.A"
    contraction = rf"['’](?:[sStTdDmM]|re|ve|ll|RE|VE|LL){ends}"
    return f"{signed_letter}|{initials}|{letter}+(?:{contraction})?"


_SPELLED_WORD = _word(r"[[\p{L}\p{M}\p{N}]--\p{Script=Han}]")
# The site's JavaScript compiles this same pattern.
WORD = regex.compile(f"({_SPELLED_WORD}|{_CHINESE})", regex.V1)
ASCII_WORD = re.compile(f"({_word('[A-Za-z0-9]')})")  # finds the same in ASCII, in half the time
SENTENCE_END = regex.compile(r"[.?!][\"'”’)]*\s+|[。？！]")

_IGNORED = regex.compile("[\u0300-\u036f. ]")


def words(text: str) -> list[str]:
    """A text's words as written. Hyphens part them, so "half-life" and "half life" are alike."""
    return (ASCII_WORD if text.isascii() else WORD).findall(text)


def split(text: str) -> list[str]:
    """A text in pieces that alternate: gap, word, gap, ..., word, gap. A gap may be empty."""
    return (ASCII_WORD if text.isascii() else WORD).split(text)


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """The spelling that comparisons use: no case, accents or possessive ending."""
    bare: str = _IGNORED.sub("", unicodedata.normalize("NFKD", word)).lower()
    return bare.replace("’", "'").removesuffix("'s") or word


def folded_text(text: str) -> str:
    """A text's words, folded, and parted by single spaces."""
    return " ".join(map(fold, words(text)))


def is_within(key: str, other: str) -> bool:
    """Whether the words of `key` stand together in `other`, as "cost" does in "marginal cost"."""
    return f" {key} " in f" {other} "
