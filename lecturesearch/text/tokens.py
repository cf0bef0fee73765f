"""The one tokenizer, for the extractor and the index alike."""

import re
import unicodedata
from functools import lru_cache

import regex

from lecturesearch.text.script import HANGUL, KANA

LETTER = r"[[\p{L}\p{M}\p{N}]--\p{Script=Han}]"  # of any script but Chinese
CHINESE_CHARACTER = r"[[\p{L}\p{M}\p{N}]&&\p{Script=Han}]"
# Hebrew's and Arabic's vowel signs, and the stroke that stretches a word. No word opens with one.
OPTIONAL_MARKS = "\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed"
_SHAPED_MARKS = "\ufb1e\ufc5e-\ufc63\ufcf2-\ufcf4\ufe70-\ufe7f"  # the same, as old PDFs have them
HALF_SPACE = "\u200c"  # Persian puts it between the parts of a word


def word_pattern(letter: str) -> str:
    """A pattern for a word that is spelled with the characters of the class `letter`."""
    ends = f"(?!{letter})"
    signed_letter = rf"[A-Za-z](?:\+\+|[#*]){ends}"  # "C++", "C#", "A*"
    initials = rf"[A-Za-z](?:\.[A-Za-z]){{2,}}{ends}"  # "D.N.A"
    contraction = rf"['’](?:[sStTdDmM]|re|ve|ll|RE|VE|LL){ends}"
    return f"{signed_letter}|{initials}|{letter}+(?:{contraction})?"


GAP = rf"[[^\p{{L}}\p{{M}}\p{{N}}]{OPTIONAL_MARKS}{_SHAPED_MARKS}]*"  # between two words
_ALPHABETIC = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[\p{{Script=Han}}{KANA}{HANGUL}]]"
_SPELLED_WORD = (
    f"(?![{OPTIONAL_MARKS}{_SHAPED_MARKS}])(?:{word_pattern(_ALPHABETIC)})"
    rf"(?:{HALF_SPACE}(?=\p{{Script=Arabic}}){_ALPHABETIC}+)*"
)
# One kana or Hangul syllable, whether or not folding has taken it apart.
_SYLLABLE = f"[{KANA}][\u3099\u309a\uff9e\uff9f]?|[{HANGUL}][\u1160-\u11ff]*"
# Where spaces do not part the words, each character is one. The site's JavaScript compiles this.
WORD = regex.compile(f"({_SPELLED_WORD}|{CHINESE_CHARACTER}|{_SYLLABLE})", regex.V1)
# The same, except that a run of kana or Hangul, which is about a word long, stays whole.
WORD_OR_RUN = regex.compile(f"({_SPELLED_WORD}|{CHINESE_CHARACTER}|[{KANA}{HANGUL}]+)", regex.V1)
ASCII_WORD = re.compile(f"({word_pattern('[A-Za-z0-9]')})")  # both, for ASCII, in half the time
SENTENCE_END = regex.compile(r"[.?!؟۔।][\"'”’)]*\s+|[。？！]|．(?!\d)")

_IGNORED = regex.compile("[\u0300-\u036f. ]")


def words(text: str) -> list[str]:
    """A text's words as written. Hyphens part them, so "half-life" and "half life" are alike."""
    return (ASCII_WORD if text.isascii() else WORD).findall(text)


def split(text: str) -> list[str]:
    """A text in pieces that alternate: gap, word, gap, ..., word, gap. A gap may be empty."""
    return (ASCII_WORD if text.isascii() else WORD_OR_RUN).split(text)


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
