"""Titles for lectures, parts and courses, from the names of their files and folders."""

import re

from lecturesearch.ingest.names import EXPORTER_ENDING, LANGUAGES, VIDEO_ID
from lecturesearch.text.capitals import Usage

_TEAMS_ENDING = re.compile(r"(?<=.)-\d{8}_\d{6}-Meeting Recording$")

_CODE = f"(?:{'|'.join(LANGUAGES)})"
_REGION = r"[-_](?:(?-i:[A-Z]{2})|(?<=en.)(?:us|gb)|br|cn|tw|han[st]|419|orig)"
_LANGUAGE = rf"(?:{_CODE}(?:{_REGION})?|english|french|german|spanish|chinese)"
_TEXT = r"(?:(?:closed[-_ ])?captions?|subtitles?|subs|transcripts?|transcription)"
_COPY = r"(?= \(\d+\)$|$)"  # the number that a browser adds stays, to tell downloads apart
_DEFAULT_NAME = re.compile(
    rf"(?:{_LANGUAGE}[-_ .])?"
    rf"(?:{_TEXT}|audio|video|recording|(?-i:index)|meeting_saved_closed_caption)"
    rf"(?:[-_ .]{_LANGUAGE})?(?:[-_ ]*\(?(?P<number>\d{{1,3}})\)?)?",
    re.IGNORECASE,
)
# A kind with a language, a language with a region, a bare code, or a mark in brackets.
_SURE_MARK = re.compile(
    rf"(?<=[^-_ .])(?:[-_ .]+{_TEXT}[-_ .]+{_LANGUAGE}|[-_ .]+{_CODE}{_REGION}"
    rf"|[-_](?:en|fr|ja|ko|nl|ru|sv|zh)(?:[-_]{_TEXT})?"  # no title ends in these
    rf"|[-_ ]*[(\[](?:(?-i:{_CODE})(?:{_REGION})?"
    rf"|(?:{_LANGUAGE} )?(?:{_TEXT}|auto-generated))[)\]])" + _COPY,
    re.IGNORECASE,
)
_LIKELY_CODE = re.compile(rf"(?<=[^-_ .])(?P<joint>[-_])(?:de|es|pl|pt|tr){_COPY}")
_LIKELY_KIND = re.compile(rf"(?<=[^-_ .])[-_ .]+(?P<kind>{_TEXT}){_COPY}", re.IGNORECASE)

# Neither a date nor "3D" is such a number.
_NUMBER = r"(?![23]-?[dD]\b)(?P<number>\d{1,3}[a-z]?(?:[.-]\d{1,2}[a-z]?)*+)(?!\w|-\d)"
_ORDINAL = r"(?P<ordinal>\d{1,3}[a-z]?)[\s.-]+"
# What a course numbers its meetings as. That number is the one that students know.
_MEETING = (
    "lecture|lec|lesson|class|session|(?:mega[ -])?recitation|seminar|tutorial|lab|episode"
    "|vorlesung|lektion|cours|le[cç]on|s[eé]ance|clase|lecci[oó]n|sesi[oó]n|aula|lezione"
)
_LABELLED = re.compile(
    rf"(?:{_ORDINAL})?(?P<label>{_MEETING}) ?{_NUMBER}(?P<part> part \d+\b)?(?P<rest>.*)",
    re.IGNORECASE,
)
_NUMBERED_VIDEO = re.compile(r"(?<=\d )video \d{1,2} (?=\w)", re.IGNORECASE)
_NUMBERED = re.compile(rf"{_NUMBER}[\s.-]+(?P<rest>\S.*)")
# As in "geo 101", "res 6-012", "18-01sc" and "18 s096". A padded number is a lecture's.
_COURSE_CODE = re.compile(
    r"(?P<school>(?:[a-z]{2,3} ){1,2}(?=(?:\d+-)?\d{3}\b))?"
    r"(?P<code>[1-9]\d?(?:-|[a-z] | (?=[a-z]\d))[a-z]?(?!(?:19|20)\d\d)\d{2,4}[a-z]{0,2}"
    r"|(?(school)\d{3}|(?!))) (?P<rest>[^\W\d].*)"
)
_TERM = re.compile(r" (spring|summer|fall|autumn|winter)(?= \d{4}$)")


def lecture_title(lecture: str, speech: str) -> str:
    """A lecture's title, from its file's name, or its folder's where the name is a default."""
    *folders, name = lecture.split("/")
    default = _DEFAULT_NAME.fullmatch(name)
    if not default:
        return title(name, speech)
    named = [one for one in folders if not re.fullmatch(f"(?i){_TEXT}|{_CODE}", one)]
    if not named:
        return f"Lecture {default['number'] or ''}".strip()
    return title(named[-1], speech) + (f" ({default['number']})" if default["number"] else "")


def title(name: str, speech: str = "") -> str:
    """A name as a title: `06-newtons-laws` is "6. Newton's laws", if `speech` writes it so."""
    usage = Usage(speech)
    words = _spaced(_without_marks(name, usage), usage)
    if not speech and (course := _COURSE_CODE.fullmatch(words)):
        code = (course["school"] or "") + re.sub("[- ]", ".", course["code"])
        rest = _opened(_spelled(course["rest"], usage, words))
        return f"{code.upper()} " + _TERM.sub(lambda term: f", {term[1].title()}", rest)
    number, rest = _number_and_rest(_NUMBERED_VIDEO.sub("", words, 1), usage)
    return (number + _opened(_spelled(rest, usage, words))).strip() or name


def _without_marks(name: str, usage: Usage) -> str:
    """The name without what says which tool made the file, what kind it is, or its language."""
    for mark in (VIDEO_ID, _TEAMS_ENDING, EXPORTER_ENDING, _SURE_MARK):
        name = mark.sub("", name)
    # "Flujo glaciar-es" has a mark, and "01-que-es" has none.
    code = _LIKELY_CODE.search(name)
    if code and code["joint"] not in (stem := name[: code.start()]) and " " in stem:
        name = _LIKELY_CODE.sub("", name)
    kind = _LIKELY_KIND.search(name)
    if kind and usage.lacks(kind["kind"].removesuffix("s")):  # or it may be the subject
        name = _LIKELY_KIND.sub("", name)
    return name


def _spaced(name: str, usage: Usage) -> str:
    """The name with spaces for its underscores, and for its hyphens if those part its words."""
    hyphens, underscores = (len(re.findall(rf"[^\d_-]{joint}[^\d_-]", name)) for joint in "-_")
    words = name.replace("_", " ")
    if " " not in name and (hyphens > underscores or "_" not in name):
        words = usage.hyphenated(re.sub(r"(?<!\d)-|-(?!\d+[a-z]{0,2}\b)|-(?=\dd\b)", " ", words))
    return " ".join(words.split())


def _number_and_rest(words: str, usage: Usage) -> tuple[str, str]:
    """The one number that opens a title, with its label and punctuation, and what follows it."""
    if found := _LABELLED.fullmatch(words):
        number, rest = _own_number(found["number"], found["rest"].strip(), usage)
        head = f"{_opened(found['label'])} {'.'.join(map(_unpadded, number))}"
        head += f",{found['part']}" if found["part"] else ""
        if rest.lower() in ("", "video"):
            return head, ""
        rest = re.sub(r"^[-.:](?=\w)|^[.:] ", "", rest)
        return head + (": " if rest[0].isalnum() else " " * (rest[0] not in ".,")), rest
    if not (found := _NUMBERED.fullmatch(words)):
        return "", words
    number, rest = _own_number(found["number"], found["rest"], usage)
    if "-" in found["number"] and len(number) > 1:
        first, second = number[:2]
        is_padded = first.startswith("0") and len(first) > len(second)
        if len(number) == 2 and len(first) > 1 and _unpadded(first) == second:  # "04-4"
            number = [second]
        elif len(number) > 2 and (is_padded or len(first) > 2):  # "084-16-2"
            number = number[1:]
        elif is_padded:  # "05-3-body-problem"
            number, rest = [first], f"{second} {rest}"
    return ".".join(map(_unpadded, number)) + (". " if len(number) == 1 else " "), rest


def _own_number(number: str, rest: str, usage: Usage) -> tuple[list[str], str]:
    """A number's parts, but for those that belong to the subject, as in "2-3 trees"."""
    parts = re.split("[.-]", number)
    subject = rest.partition(" ")[0].removesuffix("s")
    for at in range(1, len(parts)):
        if len(subject) > 2 and usage.has(f"{(own := '-'.join(parts[at:]))} {subject}"):
            return parts[:at], f"{own} {rest}"
    return parts, rest


def _unpadded(number: str) -> str:
    return re.sub(r"^0+(?=\d)", "", number)


def _spelled(rest: str, usage: Usage, name: str) -> str:
    """The words in the lecturer's capitals, unless their `name` has capitals of its own."""
    return usage.capitalised(rest) if name.islower() and rest.islower() else rest


def _opened(words: str) -> str:
    """The words with a capital to open them, unless the first has one inside, as "mRNA" does."""
    return re.sub(r"^[^\W\d_]+\b", lambda w: w[0].capitalize() if w[0].islower() else w[0], words)
