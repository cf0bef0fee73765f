"""From a transcript's bytes to its cues. The reader is chosen by content, since extensions lie."""

import re
from io import BytesIO
from math import isnan
from operator import itemgetter

from lecturesearch.errors import StrayFileError, UnreadableError
from lecturesearch.ingest.caption import Caption
from lecturesearch.ingest.cleaning import TERMINAL_COLOUR, spoken
from lecturesearch.ingest.decode import decode
from lecturesearch.ingest.formats import (
    ctm,
    json_layouts,
    markdown,
    office,
    sami,
    stamped,
    substation,
    subtitles,
    tables,
    textgrid,
    ttml,
)
from lecturesearch.ingest.formats.meetings import without_meeting_notes
from lecturesearch.ingest.formats.split_tokens import with_whole_characters
from lecturesearch.ingest.hallucinations import without_hallucinations
from lecturesearch.ingest.kinds import CAPTIONS, DATA, MARKDOWN
from lecturesearch.ingest.speakers import without_name_lines
from lecturesearch.ingest.strays import refuse_strays
from lecturesearch.ingest.word_times import cues_of
from lecturesearch.model import Cue, Turn

MAX_CHARACTERS = 20_000_000
MAX_HOURS = 1000

_OUR_HITS = re.compile(r'\s*\[\s*\{\s*"lecture":\s*"(?:\\.|[^"\\])*",\s*"title":')
_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*+<(?:!doctype html|html|head)\b", re.I
)
_TRANSCRIPT_KEY = re.compile(r'"(?:segments|text|start\w*|words|alternatives|nBest|from)":')
_STRUCTURED = [
    (json_layouts.is_json, json_layouts.read_json),
    (substation.is_substation, substation.read_substation),
    (sami.is_sami, sami.read_sami),
    (ttml.is_xml, ttml.read_xml),
    (textgrid.is_textgrid, textgrid.read_textgrid),
    (tables.is_table, tables.read_table),
    (ctm.is_ctm, ctm.read_ctm),
]


def read_cues(data: bytes, suffix: str = ".txt") -> list[Cue]:
    """The cues of a transcript file, in order of time."""
    return speech_in(text_of(data), suffix)[0]


def text_of(data: bytes) -> str:
    """All the text of a text file or a Word file, with its stamps, labels and markup."""
    if data.startswith(office.ZIP_SIGNATURE):
        return office.word_text(BytesIO(data))
    return decode(with_whole_characters(data))


def speech_in(text: str, suffix: str = ".txt") -> tuple[list[Cue], list[Turn]]:
    """The cues in order of time, and the audience's turns in them.

    `suffix` only settles what text of no known form is taken for.
    """
    captions = _captions(TERMINAL_COLOUR.sub("", text).replace("\xa0", " "), suffix)
    texts = [caption.text for caption in captions]
    if sum(map(len, texts)) > MAX_CHARACTERS:
        raise UnreadableError(f"is over the limit of {MAX_CHARACTERS:,} characters of speech")
    speeches, audience = spoken(texts)
    cues = without_hallucinations(cues_of(captions, speeches))
    if not any(re.search(r"[^\W_]", cue.text) for cue in cues):
        raise UnreadableError("has no speech in it")
    times = [*filter(None, map(itemgetter(0), cues)), *filter(None, map(itemgetter(1), cues)), 0]
    if min(times) < 0 or max(times) > MAX_HOURS * 3600 or isnan(sum(times)):
        raise UnreadableError(f"is damaged: it has a time before 0 or past {MAX_HOURS:,} hours")
    return cues, audience


def _captions(text: str, suffix: str) -> list[Caption]:
    if not text or text.isspace():
        raise UnreadableError("is empty")
    if _WEB_PAGE.match(text):
        raise UnreadableError("is a web page (HTML), not a transcript; download it again")
    if text.startswith("{\\rtf"):
        raise UnreadableError("is rich text (RTF); save it as plain text")
    if _OUR_HITS.match(text):  # they have the times and the text of a transcript
        raise StrayFileError("is a list of search hits")
    for is_form, read in _STRUCTURED:
        if is_form(text):
            try:
                return sorted(read(text), key=lambda caption: caption.start or 0)
            except StrayFileError as error:
                if suffix in CAPTIONS:  # such as a server's error, saved in their place
                    raise UnreadableError(str(error)) from error
                raise
    if subtitles.is_subtitles(text, expected=suffix in CAPTIONS):
        return subtitles.read_subtitles(text)
    refuse_strays(text)
    if suffix in DATA:
        if _TRANSCRIPT_KEY.search(text[:2000]):
            raise UnreadableError("is not valid JSON: something stands before its first bracket")
        raise StrayFileError("holds data, not a transcript")
    if suffix in MARKDOWN or markdown.has_markdown_stamps(text):
        text = markdown.without_markdown(text)
    text = without_meeting_notes(text)
    if captions := stamped.read_stamped(text):
        return captions
    if suffix in CAPTIONS:
        raise UnreadableError("has no captions: none of its text has a time")
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return [Caption(None, None, paragraph) for paragraph in without_name_lines(paragraphs)]
