"""What people and programs put in a name to say what a file is, as opposed to what it is about."""

import re
from functools import lru_cache
from typing import NamedTuple

from lecturesearch.ingest.companions import bare_name
from lecturesearch.ingest.names import LANGUAGES, language_tag, lecture_id

_LANGUAGE_NAMES = """ar ara arabic العربية; bg bul bulgarian; bn bengali; ca catalan català;
    cs ces cze czech čeština; da danish dansk; de deu ger german deutsch;
    el ell gre greek; en eng english englisch anglais inglés; es spa esp spanish español espanol;
    fa fas persian farsi; fi finnish suomi; fr fra fre french français francais; he heb hebrew;
    hi hin hindi; hr hrv croatian; hu hun hungarian magyar; id indonesian; it ita italian italiano;
    ja jp jpn japanese 日本語; ko kr kor korean 한국어; nl nld dut dutch nederlands;
    no nb norwegian norsk; pl pol polish polski; pt por portuguese português portugues;
    ro ron rum romanian; ru rus russian русский; sk slovak; sv swe swedish svenska; ta tamil;
    th tha thai; tr tur turkish türkçe; uk ukr ukrainian українська; ur urdu; vi vie vietnamese;
    zh cn chi chn zho chs cht chinese mandarin 中文 简体中文 繁體中文"""
_CODES = {code: code for code in LANGUAGES} | {
    name: names[0] for names in map(str.split, _LANGUAGE_NAMES.split(";")) for name in names
}
_ASIDES = "us gb br tw hk mx hans hant simplified traditional auto generated orig subs translation"
_LANGUAGE = rf"(?P<language>{'|'.join(_CODES)})(?: (?:{'|'.join([*_ASIDES.split(), *_CODES])}))*"
_AT_AN_END = [rf"(?:^| ){_LANGUAGE}(?=(?: \d+)?$)", rf"^{_LANGUAGE} "]

_TRACK = re.compile(
    r"(?:^| )(?:chapters?|(?:audio |video )?descriptions?|descriptive|desc|ad|thumbnails?"
    r"|storyboard|metadata)$"
)
_COPY = re.compile(
    r"(?i)(?:\(\d{1,2}\)|\b(?:copy|kopie|copie|copia)\b(?: ?\(?\d+\)?)?|副本)$|^copy of |conflict"
    r"(?:ed copy|-\d{8})|[ _-]full$"
)
_SET_ASIDE = (
    r"(?:old|older|alt|raw|backups?|bak|archived?|trash|deleted|unused|drafts?|unedited|uncut"
    r"|originals?|superseded|obsolete|tmp|temp|papierkorb|corbeille|papelera|recycle bin)"
)
_SET_ASIDE_FOLDER = re.compile(rf"(?:^|/)({_SET_ASIDE})(?: versions?| files| copies| \d+)*(?:/|$)")
_SET_ASIDE_NAME = re.compile(r". (old|backup|bak|draft|unedited|uncut|raw)(?: \d+)*$")

# Names that say that a file is for few eyes, whatever it holds.
_PRIVATE = re.compile(
    r"\b(private|privat|privé|privado|confidential|vertraulich|confidentiel|confidencial"
    r"|office hours?|sprechstunde|tutorías?|one on one|1 on 1|advising|oral exams?"
    r"|(?:faculty|staff|committee|department|ta|team) meeting|meeting with|call with|voicemail"
    r"|audio record|(?:do not|don t|not for) (?:publish|post|share|students)|unpublished"
    r"|student (?:presentations|submissions))\b"
)
# These say so only as the whole of a name: "Personal finance" is a subject.
_PRIVATE_ALONE = re.compile(r"personal|admin|meetings?|grading|grades|submissions?")
_REDACTED = re.compile(r"\b(?:redacted|anonymi[sz]ed|censored|edited|trimmed|public version)\b")
_PART = re.compile(r"\b(?:(?:part|pt|teil|partie|parte) (?:\d+|[a-d]|i+)|continued|cont)\b")
_PAPERWORK = re.compile(
    r"\b(exams?|midterms?|quiz(?:zes)?|solutions?|answers?|key|rubric|homework|hw|assignments?"
    r"|problem ?sets?|exercises?|syllabus|handouts?|notes?|to ?do|letters?|e ?mails?|roster"
    r"|attendance|grades|marks|scores|feedback|comments|minutes|agenda|submissions?|students?"
    r"|klausur|lösungen|noten|notizen|examen|corrigé|notas|soluciones)\b"
)
_DEVICE = re.compile(
    r"^(?:voice (?:memo|note|message)?|new(?: \d+)?$|whatsapp|memo|img|vid|pxl|ptt|aud)\b"
)
_TRANSCRIPT = re.compile(r"(?i)trans[ck]ri")
_TRANSLATION = re.compile(r"(?i)translat(?:ed|ion)|übersetz|tradu[cç]|翻[译譯訳]|번역")


class Marks(NamedTuple):
    """What one file's path says of it."""

    folder: str  # with the name, as `bare_name` gives them, less any language and track
    name: str
    language: str | None
    is_track: bool  # by its own name or a folder's
    is_chapters: bool  # of those tracks
    is_copy: bool
    is_redacted: bool
    part: str  # such as "part 2", of a lecture that has several
    set_aside: str  # the word, such as "old", if there is one
    is_from_a_phone: bool
    is_called_transcript: bool
    is_called_translation: bool


@lru_cache(maxsize=1 << 14)
def marks(file: str) -> Marks:
    """The marks in a file's path. A language among them may be chance, as in "what-is-it"."""
    folder, name = bare_name(lecture := lecture_id(file))
    set_aside = _SET_ASIDE_FOLDER.search(folder) or _SET_ASIDE_NAME.search(name)
    parts, languages = zip(*map(_without_language, [*folder.split("/"), name]), strict=True)
    of_tracks = [part for part in parts[:-1] if _TRACK.fullmatch(part)]
    kind = parts[-1] if _TRACK.search(parts[-1]) else " ".join(of_tracks)
    return Marks(
        folder="/".join(part for part in parts[:-1] if part and part not in of_tracks),
        name=_TRACK.sub("", parts[-1]),
        language=language_tag(file) or next(filter(None, reversed(languages)), None),
        is_track=bool(kind),
        is_chapters=kind.endswith(("chapter", "chapters")),
        is_copy=_COPY.search(lecture.rpartition("/")[2]) is not None,
        is_redacted=_REDACTED.search(name) is not None,
        part=" ".join(_PART.findall(name)),
        set_aside=set_aside[1] if set_aside else "",
        is_from_a_phone=_DEVICE.match(name) is not None,
        is_called_transcript=_TRANSCRIPT.search(file.rpartition("/")[2]) is not None,
        is_called_translation=_TRANSLATION.search(file) is not None,
    )


def holds_chapters_of(track: str, file: str) -> bool:
    """Whether a track is named as this file's chapters, down to any video's id in the name."""
    ours, theirs = marks(file), marks(track)
    stem = _letters(lecture_id(track))
    if marks(track.rpartition("/")[2]).is_chapters:
        stem = stem.rpartition("chapter")[0]
    return (
        theirs.is_chapters
        and (theirs.folder, theirs.name) == (ours.folder, ours.name)
        and _letters(file).startswith(stem)
    )


def private_labels(file: str) -> list[str]:
    """The words of the path that call a file private, such as "office hours"."""
    parts = (part.strip(" 0123456789") for part in _words(file).split("/")[:-1])
    return [*_PRIVATE.findall(_words(file)), *filter(_PRIVATE_ALONE.fullmatch, parts)]


def is_private_name(name: str) -> bool:
    """Whether a folder's name, or a heading, is nothing but a label such as "Office hours"."""
    words = " ".join(re.findall(r"[^\W\d_]+", name.casefold()))
    label = words.removeprefix("my ").removesuffix(" notes")
    return any(re.fullmatch(one, label) for one in (_PRIVATE, _PRIVATE_ALONE, _SET_ASIDE))


def paperwork_labels(file: str) -> list[str]:
    """The words of the path that call a file something written, such as "solutions"."""
    return _PAPERWORK.findall(_words(file))


def _letters(file: str) -> str:
    return re.sub(r"[\W_]", "", file.rpartition("/")[2].casefold())


def _words(file: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", lecture_id(file))
    return " ".join(re.findall(r"[^\W\d_]+|\d+|/", parted.casefold()))


def _without_language(part: str) -> tuple[str, str | None]:
    for pattern in _AT_AN_END:
        if found := re.search(pattern, part):
            rest = part[: found.start()] + part[found.end() :]
            return rest.strip(), _CODES[found["language"]]
    return part, None
