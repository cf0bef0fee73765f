"""What a file's name says: the lecture's id, language and place in the course."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

# A closed list, since any two letters would also take the end of "part.ii" or "loops.py".
LANGUAGES = """ar bg bn ca cs da de el en es fa fi fr he hi hr hu id it ja ko nb nl no pl pt
    ro ru sk sr sv ta th tr uk ur vi zh""".split()
_TRANSLATED_INTO = """af az et eu fil gl gu hy iw ka kk km kn lt lv mk mn mr ms ne sl sq sw te uz
    EN DE FR ES ZH eng ger deu fre fra spa chi zho""".split()
_LANGUAGE = "|".join(
    [*LANGUAGES, *_TRANSLATED_INTO, r"(?<=\]\.)[a-z]{2,3}"]
)  # any, after yt-dlp's id
_EXPORTER_SUFFIXES = re.compile(
    rf"(?<=[^/])(?:\.(?:(?i:transcript|cc|default|srt|vtt|wav|mp3|m4a|flac|ogg|mp4|mkv|webm|mov)"
    rf"|(?P<language>{_LANGUAGE})(?:[-_][\w-]{{2,15}})?))+$"
)
VIDEO_ID = re.compile(r"(?<=\S)\s*\[(?![A-Z][a-z]+\])[\w-]{11}\]$")
EXPORTER_ENDING = re.compile(r"(?<=.)(?:_otter_ai|_Captions_[^/]*)$")


def printable(path: str) -> str:
    """A path as text that every system spells alike, even if its bytes are not UTF-8."""
    return unicodedata.normalize("NFC", os.fsencode(path).decode(errors="backslashreplace"))


def lecture_id(file: str) -> str:
    """`week 1/intro.en.vtt` belongs to the lecture `week 1/intro`."""
    return _EXPORTER_SUFFIXES.sub("", _without_extension(file))


def lecture_ids(files: Iterable[str]) -> dict[str, str]:
    """By file. Panopto's and Otter's endings go only where that joins a file to another."""
    ids = {file: lecture_id(file) for file in files}
    bare = {name: EXPORTER_ENDING.sub("", name) for name in ids.values()}
    shared = Counter(bare.values())
    return {file: bare[name] if shared[bare[name]] > 1 else name for file, name in ids.items()}


def language_tag(file: str) -> str | None:
    """The language code that an exporter put before the extension, or `None`."""
    suffixes = _EXPORTER_SUFFIXES.search(_without_extension(file))
    return suffixes["language"][:2].lower() if suffixes and suffixes["language"] else None


def youtube_address(lecture: str) -> str | None:
    """From the id that yt-dlp puts in a name. The last of its eleven characters has four bits."""
    found = VIDEO_ID.search(lecture)
    video = found[0].strip(" []") if found else ""
    is_id = re.fullmatch(r"(?![a-z_-]+$|[\dA-Z_-]+$)[\w-]{10}[AEIMQUYcgkosw048]", video, re.ASCII)
    return f"https://www.youtube.com/watch?v={video}" if is_id else None


def teaching_order(path: str) -> tuple[list[list[str | int]], str]:
    """A sort key that puts "Lecture 2" before "lecture-10", folder by folder."""
    return [_natural(part) for part in path.split("/")], path


def _without_extension(file: str) -> str:
    return str(PurePosixPath(file).with_suffix(""))


def _natural(name: str) -> list[str | int]:
    pieces = re.split(r"(\d+)", name.casefold())
    return [int(piece) if piece.isdecimal() else piece.strip(" ._-") for piece in pieces]
