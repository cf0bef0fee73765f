"""Titles for lectures, parts and courses, from the names of their files and folders."""

import re
from collections import Counter

from lecturesearch.ingest.names import EXPORTER_ENDING, VIDEO_ID

_LEADING_NUMBER = re.compile(r"^0*(\d{1,3}[a-z]?)[\s.-]+(?=[^\W\d])")
_DEFAULT_NAME = re.compile(
    r"(?i:captions?|subtitles?|transcript|audio|video|recording"
    r"|(?:meeting_saved_)?closed_caption)"
)
_TEAMS_ENDING = re.compile(r"(?<=.)-\d{8}_\d{6}-Meeting Recording$")
_ROMAN_NUMERAL = re.compile(r"[ivx]{2,4}|i")


def lecture_title(lecture: str, speech: str) -> str:
    """From the file's name, or its folder's where the name is an exporter's default."""
    *folders, name = lecture.split("/")
    return title(folders[-1] if folders and _DEFAULT_NAME.fullmatch(name) else name, speech)


def title(name: str, speech: str = "") -> str:
    """`06-newtons-laws` reads "6. Newton's laws", if `speech` writes the name that way."""
    words = EXPORTER_ENDING.sub("", _TEAMS_ENDING.sub("", VIDEO_ID.sub("", name))).replace("_", " ")
    if " " not in words:
        words = re.sub(r"(?<!\d)-|-(?!\d)", " ", words)
    if words.islower():
        words = re.sub(
            r"(?<![^\W\d])[a-z]+(?![^\W\d])", lambda word: _as_spoken(word[0], speech), words
        )
    words = _LEADING_NUMBER.sub(r"\1. ", " ".join(words.split()))
    return re.sub(r"^(\d\w*\. )?([a-zà-ÿ]+)\b", _capitalise, words) or name


def _as_spoken(word: str, speech: str) -> str:
    if _ROMAN_NUMERAL.fullmatch(word):
        return word.upper()
    if len(word) == 1:
        return word
    spelling = re.sub(r"(?<=....)s$", "['’]?s", word)
    mid_sentence: Counter[str] = Counter()
    for said in re.finditer(rf" (?<=[a-z,] )((?i:{spelling}))\b(?! \d)", speech):
        if said[1] == word:
            return word
        mid_sentence[said[1]] += 1
    return mid_sentence.most_common(1)[0][0] if mid_sentence.total() > 1 else word


def _capitalise(opening: re.Match[str]) -> str:
    return (opening[1] or "") + opening[2].capitalize()
