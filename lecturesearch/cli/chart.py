"""Draw an evaluation as a bar chart, in SVG, PDF or PNG."""

import struct
import zlib
from contextlib import closing
from html import escape
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from lecturesearch.evaluation.scores import Evaluation

_COLOURS = {"Precision": "9db7c0", "Recall": "d9b44a", "F": "0b5c70"}
_LONGEST_BAR, _BAR_HEIGHT, _FONT_SIZE, _MARGIN = 340, 10, 9, 14  # points
_PIXELS_PER_POINT = 2


class _Bar(NamedTuple):
    """A bar with its label to the right of it. With no length, it is a line of text."""

    x: float
    y: float  # of its lower edge, from the top of the page
    label: str
    length: float = 0
    colour: str = "ffffff"

    @property
    def label_position(self) -> tuple[float, float]:
        return self.x + self.length + 3, self.y - 2


def write_chart(evaluation: Evaluation, path: Path) -> None:
    """Write each method's precision, recall and F as bars, in the format of the path's suffix."""
    bars = _layout(evaluation)
    width = max(bar.x + bar.length + 0.6 * _FONT_SIZE * len(bar.label) for bar in bars) + _MARGIN
    height = bars[-1].y + _MARGIN
    if path.suffix.lower() == ".svg":
        path.write_text(_svg(bars, width, height), encoding="utf-8")
        return
    with closing(pypdfium2.PdfDocument.new()) as document:
        page = document.new_page(width, height)
        _draw(bars, page)
        if path.suffix.lower() == ".pdf":
            document.save(path)
        else:
            path.write_bytes(_png(page))


def _layout(evaluation: Evaluation) -> list[_Bar]:
    """The legend, a group of bars for each method, and the caption."""
    scores = evaluation.scores
    left = _MARGIN + 0.5 * _FONT_SIZE * max(len(score.method) + 3 for score in scores)
    scale = _LONGEST_BAR / max(max(1, score.precision, score.recall) for score in scores)
    y = _MARGIN + _BAR_HEIGHT
    bars = [
        _Bar(left + 70 * i, y, name, _BAR_HEIGHT, _COLOURS[name]) for i, name in enumerate(_COLOURS)
    ]
    for score in scores:
        y += _BAR_HEIGHT
        bars.append(_Bar(_MARGIN, y + 2 * _BAR_HEIGHT, score.method))
        for name, colour in _COLOURS.items():
            y += _BAR_HEIGHT
            value = getattr(score, name.lower())
            bars.append(_Bar(left, y, f"{value:.1f}", scale * value, colour))
    caption = f"Percent, against a list of {evaluation.concepts} terms"
    return [*bars, _Bar(left, y + 2 * _BAR_HEIGHT, caption)]


def _svg(bars: list[_Bar], width: float, height: float) -> str:
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}pt" height="{height:g}pt" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="{_FONT_SIZE}"><rect width="100%" height="100%" fill="white"/>'
    ]
    for bar in bars:
        x, y = bar.label_position
        lines.append(
            f'<path d="M{bar.x:g} {bar.y:g}h{bar.length:g}v-{_BAR_HEIGHT}H{bar.x:g}z" '
            f'fill="#{bar.colour}"/><text x="{x:g}" y="{y:g}">{escape(bar.label)}</text>'
        )
    return "\n".join([*lines, "</svg>\n"])


def _draw(bars: list[_Bar], page: pypdfium2.PdfPage) -> None:
    top = page.get_height()  # a PDF's y runs upwards
    for bar in bars:
        if bar.length:
            box = raw.FPDFPageObj_CreateNewRect(bar.x, top - bar.y, bar.length, _BAR_HEIGHT)
            raw.FPDFPageObj_SetFillColor(box, *bytes.fromhex(bar.colour), 255)
            raw.FPDFPath_SetDrawMode(box, raw.FPDF_FILLMODE_WINDING, False)
            raw.FPDFPage_InsertObject(page, box)
        x, y = bar.label_position
        text = raw.FPDFPageObj_NewTextObj(page.pdf, b"Helvetica", _FONT_SIZE)
        raw.FPDFText_SetText(text, (raw.FPDF_WCHAR * (len(bar.label) + 1))(*map(ord, bar.label)))
        raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, x, top - y)
        raw.FPDFPage_InsertObject(page, text)
    page.gen_content()


def _png(page: pypdfium2.PdfPage) -> bytes:
    """The page as 8-bit RGB, with no filter on any row."""
    bitmap = page.render(scale=_PIXELS_PER_POINT, rev_byteorder=True)
    chunks = [
        b"IHDR" + struct.pack(">II5B", bitmap.width, bitmap.height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in bitmap.to_numpy())),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
