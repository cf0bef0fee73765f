"""What a text's layout shows that its words alone do not: that it was written, or who talks."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from lecturesearch.model import Cue
from lecturesearch.text.script import word_count

LETTER, QUESTIONS = "a letter", "questions and answers"

_SAMPLE = 30_000  # characters
_SENTENCE_END = re.compile(r"[.?!,…。？！，][\"'”’)]*$")
_GREETING = re.compile(
    r"\s*(?:(?i:dear|liebe[r]?|sehr geehrter?|ch[eè]re?|estimad[oa]) [^\n.]{1,40}[,:]"
    r"|(?i:hi|hello) [^\n.,]{1,30},\n\n|To whom it may|(?:From|To|Subject|Betreff|Objet|Asunto): )"
)
_NUMBERED_QUESTION = re.compile(
    r"^\W*(?:Q|A|Question|Answer|Problem|Exercise|Solution|Aufgabe|Frage|Exercice|Pregunta)"
    r" ?\d+[a-z]? ?[.:)(]",
    re.MULTILINE,
)
_LONGEST_ANSWER = 300  # words, on average
# What a line of each kind of writing looks like, and the share of the lines that must.
_LINES = {
    "a chat": (re.compile(r"\d:\d\d(?::\d\d)? ?[AP]M\b|^\[?\d\d?[./]\d\d?[./]\d\d"), 0.25),
    "code": (re.compile(r"[{};]$|^(?:def|import|#include) |^#%%|\w\(.*\):?$|\w [-+]?= \S"), 0.3),
    "a list or a table": (
        re.compile(
            r"^(?:[*•#]+ |\(?(?:\d{1,3}|[a-h])[.)] |- .*[^.?!,]$)|\S\t|\||\w[,;]\w+[,;]|@\w+\."
            r"|^(?:\S+ ){0,3}[A-Z]\S*[,:]? (?:\d+[%,]?|[A-F][-+]?)(?: \S+){0,5}(?<![.?!,])$"
        ),
        0.6,
    ),
}
_ITEM = 3  # words, at most, in a line of a bare list
_CHAPTER_WORDS, _CHAPTER_SECONDS = 7, 12  # a heading is this short, and lasts this long
_TURN = re.compile(r"^(?:<v ([^>\n]{1,60})>|([^\W\d][^\n:]{1,40}): )(.*)", re.MULTILINE)
_LECTURERS_SHARE = 0.75  # of the words, at least


def layout_of(text: str, cues: Sequence[Cue]) -> str:
    """What a transcript's file is laid out as, such as "code"; nothing if it may be speech."""
    if cues[0].start is not None:
        return "a list of chapters" if _are_headings(cues) else ""
    if layout := written_layout(text):
        return layout
    lines = [line.strip() for line in text[:_SAMPLE].split("\n")]
    if len(lines := [line[:300] for line in lines if line]) < 2:
        return ""
    for layout, (pattern, share) in _LINES.items():
        if sum(pattern.search(line) is not None for line in lines) >= share * len(lines):
            return layout
    items = [one for one in lines if word_count(one) <= _ITEM and not _SENTENCE_END.search(one)]
    return "a list or a table" if sum(map(len, items)) > sum(map(len, lines)) / 2 else ""


def written_layout(text: str) -> str:
    """`LETTER` or `QUESTIONS`, which neither speech nor slides look like; or nothing."""
    if _GREETING.match(sample := text[:_SAMPLE]):
        return LETTER
    questions = len(_NUMBERED_QUESTION.findall(sample))
    return QUESTIONS if questions > max(1, word_count(sample) / _LONGEST_ANSWER) else ""


def is_conversation(text: str) -> bool:
    """Whether speakers are named on most lines, and none has the floor as a lecturer does."""
    start = max(0, (len(text) - _SAMPLE) // 2)  # past the small talk
    sample, said = text[start : start + _SAMPLE], Counter[str]()
    if ": " in sample or "<v " in sample:
        for voice, name, speech in _TURN.findall(sample):
            said[voice or name] += len(speech)
    is_labelled = said.total() > len(sample) / 4
    return is_labelled and max(said.values()) < _LECTURERS_SHARE * said.total()


def _are_headings(cues: Sequence[Cue]) -> bool:
    return (
        len(cues) > 2
        and median((end or 0) - (start or 0) for start, end, _ in cues) >= _CHAPTER_SECONDS
        and median(word_count(cue.text) for cue in cues) <= _CHAPTER_WORDS
        and sum(_SENTENCE_END.search(cue.text) is not None for cue in cues) < len(cues) / 2
    )
