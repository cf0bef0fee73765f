"""How a written word is said: its phones in English, and its syllables in any language."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import regex

_SHORTEST_PIECE = 4  # letters; shorter entries of the dictionary are mostly abbreviations
_SPELLINGS = dict(
    rule.split("=")
    for rule in (
        "tion=SH AH N,ch=CH,sh=SH,th=TH,ph=F,ng=NG,ck=K,qu=K W,ee=IY,ea=IY,oo=UW,ou=AW,ai=EY,ay=EY,"
        "oi=OY,au=AO,er=ER,ar=AA R,or=AO R,ce=S EH,ci=S IH,cy=S IY,a=AE,b=B,c=K,d=D,e=EH,f=F,g=G,"
        "h=HH,i=IH,j=JH,k=K,l=L,m=M,n=N,o=OW,p=P,q=K,r=R,s=S,t=T,u=AH,v=V,w=W,x=K S,y=IY,z=Z"
    ).split(",")
)
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SYLLABLE = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\d]|[aeiouyæøıаеиоуыэюяієαεηιουω]+"
)


def pronunciations(word: str) -> list[str]:
    """The ways to say an English word, each as phones with spaces between.

    They come from PocketSphinx's dictionary. A word that it lacks gets one guess from its spelling.
    """
    plain = _unaccented(word).replace("’", "'")
    if known := _dictionary().get(plain.lower()):
        return known
    pieces = re.findall(r"[A-Z]{2,}(?![a-z]{2})|[A-Z]?[a-z]+|[A-Z]|[0-9]+", plain)
    phones = [phone for piece in pieces for phone in _guess(piece)]
    return [" ".join(phones) or "AH"]


def syllables(word: str) -> int:
    """Estimate how many syllables a word of any language has.

    It counts vowel groups and characters that are syllables; in other scripts, pairs of letters.
    """
    return len(_SYLLABLE.findall(_unaccented(word).lower())) or max(1, len(word) // 2)


def _guess(piece: str) -> list[str]:
    if piece.isdigit():
        return [_dictionary()[word][0] for word in _number(piece)]
    if len(piece) < _SHORTEST_PIECE and piece.isupper():
        return [_dictionary()[letter][-1] for letter in piece.lower()]
    phones: list[str] = []
    rest = piece.lower()
    while rest and not (phones and rest == "e"):
        size, sound = next(
            (size, sound) for size in range(len(rest), 0, -1) if (sound := _sound(rest[:size]))
        )
        if phones[-1:] != [sound]:
            phones.append(sound)
        rest = rest[size:]
    return phones


def _sound(letters: str) -> str | None:
    if len(letters) >= _SHORTEST_PIECE and letters in _dictionary():
        return _dictionary()[letters][0]
    return _SPELLINGS.get(letters)


def _number(digits: str) -> list[str]:
    """Roughly as spoken: four digits are read as a year, and more than that one by one."""
    if len(digits) > 4 or digits[0] == "0":
        return [_UNITS[int(digit)] for digit in digits]
    value = int(digits)
    if value < 20:
        return [_UNITS[value]]
    if value < 100:
        rest, words = value % 10, [_TENS[value // 10 - 2]]
    elif value % 1000 < 10:
        rest, words = value % 1000, [_UNITS[value // 1000], "thousand"]
    else:
        rest, words = value % 100, _number(digits[:-2])
        words += ["hundred"] if value < 1000 or not rest else []
    return words + (_number(str(rest)) if rest else [])


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFC", regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", word)))


@cache
def _dictionary() -> dict[str, list[str]]:
    from pocketsphinx import get_model_path  # not on every platform

    entries: dict[str, list[str]] = {}
    for line in Path(get_model_path("en-us/cmudict-en-us.dict")).read_text("utf-8").splitlines():
        word, _, phones = line.partition(" ")
        entries.setdefault(word.partition("(")[0], []).append(phones)
    return entries
