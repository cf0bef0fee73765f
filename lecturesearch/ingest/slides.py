"""From a PDF or PowerPoint file to the text on each of its pages."""

import re
import unicodedata
from collections import Counter
from contextlib import closing
from itertools import islice, pairwise
from typing import IO

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.formats.office import ZIP_SIGNATURE, powerpoint_slides
from lecturesearch.ingest.formats.pdf import pdf_slides
from lecturesearch.model import Slide
from lecturesearch.text.script import joined

MAX_PAGES = 2000
MAX_CHARACTERS = 20_000_000

# PDFium marks a hyphen at a line's end with U+FFFE or U+0002, and bullets are often private glyphs.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\xad\ufffe\ue000-\uf8ff]")
_BULLET = re.compile(r"^[•◦▪■□●○►▶➢✓–-]\s+|^[•◦▪■●►▶➢]")
_LIGATURE = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf]")  # or a radical in place of a character
_PAGE_NUMBER = re.compile(r"\d+(?: ?/ ?\d+)?$")
_BETWEEN_LINES = " · "


def read_slides(file: IO[bytes]) -> list[Slide]:
    """The pages of a PDF or PPTX file that have words, each as a heading and one line of text."""
    opening = file.read(1024)
    if opening.startswith(ZIP_SIGNATURE):
        pages = powerpoint_slides(file)
    elif b"%PDF-" in opening:
        pages = pdf_slides(file)
    else:
        raise UnreadableError("is not a PDF or PPTX file, or is locked" if opening else "is empty")
    with closing(pages):
        slides = list(islice(pages, MAX_PAGES + 1))
    if len(slides) > MAX_PAGES or sum(len(slide.text) for slide in slides) > MAX_CHARACTERS:
        raise UnreadableError(
            f"is over the limit of {MAX_PAGES:,} slides or {MAX_CHARACTERS:,} characters"
        )
    if not (slides := _without_repeats(slides)):
        raise UnreadableError("has no text in it; the pages may be pictures")
    return slides


def _without_repeats(slides: list[Slide]) -> list[Slide]:
    """Drop most pages' footer, past the first; and pages that the next one only adds to."""
    pages = [_lines(slide.text) for slide in slides]
    seen = Counter(line for lines in pages if lines[1:] for line in set(map(_unnumbered, lines)))
    footers = {line for line, count in seen.items() if count > max(3, 0.75 * len(pages))}
    pages[1:] = [[line for line in one if _unnumbered(line) not in footers] for one in pages[1:]]
    headings = [joined(_lines(slide.heading)) for slide in slides]
    whole = [[heading, *lines] for heading, lines in zip(headings, pages, strict=True)]
    return [
        Slide(slide.page, lines[0], _BETWEEN_LINES.join(lines[1:]))
        for slide, (lines, following) in zip(slides, pairwise([*whole, []]), strict=True)
        if re.search(r"[^\W_]", "".join(lines)) and following[: len(lines)] != lines
    ]


def _lines(text: str) -> list[str]:
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()
    return [line for line in (_BULLET.sub("", " ".join(line.split())) for line in lines) if line]


def _unnumbered(line: str) -> str:
    return line[:-12] + _PAGE_NUMBER.sub("", line[-12:])
