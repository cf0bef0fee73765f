"""From a file's bytes to its cues. The reader is chosen by content, since extensions lie."""

import re
import unicodedata

import chardet

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.captions import is_captions, read_captions
from lecturesearch.ingest.speech import spoken
from lecturesearch.model import Cue

_WEB_PAGE = re.compile(r"\s*<(!doctype html|html)\b", re.IGNORECASE)


def read_cues(data: bytes, *, timed: bool = False) -> list[Cue]:
    """Read SRT, WebVTT or plain text. With `timed`, text without time stamps is an error."""
    text = decode(data)
    if not text.strip():
        raise UnreadableError("is empty")
    if _WEB_PAGE.match(text):
        raise UnreadableError("is a web page (HTML), not a transcript; download it again")
    if text.startswith("{\\rtf"):
        raise UnreadableError("is rich text (RTF); save it as plain text")
    if is_captions(text):
        cues = spoken(read_captions(text))
    elif timed:
        raise UnreadableError("has no captions: no line like '00:00:01,000 --> 00:00:04,000'")
    else:
        cues = spoken([Cue(None, None, paragraph) for paragraph in re.split(r"\n\s*\n", text)])
    if not any(re.search(r"[^\W_]", cue.text) for cue in cues):
        raise UnreadableError("has no speech in it")
    return cues


def decode(data: bytes) -> str:
    encoding = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise UnreadableError("is binary data, not text")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise UnreadableError(f"is cut off or damaged: it is not valid {encoding}") from error
    return unicodedata.normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text))
