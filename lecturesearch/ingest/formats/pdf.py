"""Slides in a PDF. A page's heading is what it prints largest."""

import re
from collections.abc import Generator
from contextlib import closing
from itertools import dropwhile, takewhile
from threading import Lock
from typing import IO

import pypdfium2

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.formats.pdf_accents import with_accents_on_letters
from lecturesearch.model import Slide
from lecturesearch.text.script import UNSPACED, space_between

_PDFIUM = Lock()  # it is not thread-safe, even across documents
_SAME_SIZE = 0.95
_LINE = re.compile(r"[^\W\d_][^\r\n]*")  # from its first letter, which is not a bullet
# A full line, and then one that starts in mid-sentence.
_WRAP = re.compile(
    rf"(?<=[^\r\n]{{20}})\r\n(?=[a-zß-ÿ])|(?<=[^\r\n]{{11}}[{UNSPACED}])\r\n(?=[{UNSPACED}])"
)


def pdf_slides(file: IO[bytes]) -> Generator[Slide, None, None]:
    """A slide for each page of a PDF. Close the generator, since it holds a lock while open."""
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(file)) as document:
            for number in range(len(document)):
                with closing(document[number]) as page:
                    yield _slide(number + 1, page.get_textpage())
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise UnreadableError("is locked with a password") from error
        raise UnreadableError("is cut off or damaged: it does not open as a PDF") from error


def _slide(number: int, page: pypdfium2.PdfTextPage) -> Slide:
    def height(line: re.Match[str]) -> float:
        character = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(page, line.start())
        _, bottom, _, top = page.get_charbox(max(character, 0), loose=True)
        return float(top - bottom)

    text = with_accents_on_letters(page)
    lines = [(line, height(line)) for line in _LINE.finditer(text)]
    least = _SAME_SIZE * max((size for _, size in lines), default=0)
    largest = takewhile(
        lambda line: line[1] >= least, dropwhile(lambda line: line[1] < least, lines)
    )
    heading = [line for line, _ in largest]
    if not heading:
        return Slide(number, "", text)
    if len(heading) == len(lines) or len(heading) > 3:
        del heading[1:]
    start, end = text.rfind("\n", 0, heading[0].start()) + 1, heading[-1].end()
    return Slide(number, text[start:end], _unwrapped(text[:start] + text[end:]))


def _unwrapped(text: str) -> str:
    return _WRAP.sub(lambda end: space_between(text[end.start() - 1], text[end.end()]), text)
