"""yt-dlp's info file. Only the video's page and chapters are taken; the rest may be private."""

import re

import msgspec

from lecturesearch.addresses import is_web_address
from lecturesearch.ingest.chapter_marks import ChapterMark, tidied
from lecturesearch.ingest.decode import decode
from lecturesearch.ingest.reading import Reading

_UNTITLED = re.compile(r"<Untitled Chapter \d+>")  # yt-dlp fills a gap at the start with one


class _Page(msgspec.Struct):
    webpage_url: str | None = None


class _Chapter(msgspec.Struct):
    start_time: float | None = None
    title: str | None = None


class _Chapters(msgspec.Struct):
    chapters: list[_Chapter] | None = None


def read_info(data: bytes) -> Reading:
    """An info file's web address and titled chapters, with a message if it is damaged."""
    text, address = decode(data), ""
    try:  # each is decoded alone, so that faulty chapters do not cost the address
        page = msgspec.json.decode(text, type=_Page).webpage_url or ""
        address = page if is_web_address(page) else ""
        listed = msgspec.json.decode(text, type=_Chapters, strict=False).chapters or []
    except (msgspec.DecodeError, RecursionError) as error:
        return Reading(address=address, message=f"is damaged ({error}); download it again")
    marks = (
        ChapterMark(one.start_time, one.title)
        for one in listed
        if one.start_time is not None and one.title and not _UNTITLED.fullmatch(one.title)
    )
    return Reading(address=address, chapters=tidied(marks))
