"""Captions in XML: TTML, its forerunner DFXP, and YouTube's timed text."""

import re
from collections.abc import Iterator

from lecturesearch.errors import StrayFileError, UnreadableError
from lecturesearch.ingest.caption import Caption, with_words
from lecturesearch.ingest.formats.xml import Element, local_name, parse_xml

_OPENING = re.compile(
    r"\s*+(?:<!--[^>]*+>\s*+)*+<(?:\?xml|(?:\w+:)?tt[\s>]|transcript>|timedtext\b)"
)
_NOT_SHOWN = {"metadata", "desc", "title", "agent"}
_RUBY = "{http://www.w3.org/ns/ttml#styling}ruby"
_CLOCK_TIME = re.compile(r"(?:(\d+):)?(\d+):(\d+(?:[.,]\d+)?)(?:[:;](\d+)(?:\.\d+)?)?")
_OFFSET_TIME = re.compile(r"(\d+(?:\.\d*)?)(h|ms|m|s|f|t|)")


def is_xml(text: str) -> bool:
    """Whether the text opens with an XML declaration or the root tag of a caption format."""
    return _OPENING.match(text) is not None


def read_xml(text: str) -> list[Caption]:
    """The captions in TTML or YouTube's timed text. Raises `StrayFileError` for other XML."""
    # Editors change a file's encoding and leave its declaration as it was.
    root = parse_xml(text.lstrip().encode(), encoding="utf-8")
    try:
        match local_name(root.tag):
            case "tt":
                timing = _Timing(root)
                return [c for body in root.iter("{*}body") for c in timing.captions(body, 0, None)]
            case "transcript" | "timedtext":
                return [_youtube(line) for line in root.iter("text", "p")]
    except (ValueError, ArithmeticError) as error:
        raise UnreadableError(f"has a damaged time or frame rate: {error}") from error
    raise StrayFileError("is XML, but not captions")


def _youtube(line: Element) -> Caption:
    if line.tag == "text":
        start = float(line.get("start", ""))
        return Caption(start, start + float(line.get("dur", 0)), _text(line))
    start, end = float(line.get("t", "")), float(line.get("t", "")) + float(line.get("d", 0))
    pieces = line.findall("s")
    starts = [(start + float(piece.get("t", 0))) / 1000 for piece in pieces]
    caption = with_words(start / 1000, end / 1000, list(map(_text, pieces)), starts)
    return caption._replace(text=_text(line))


class _Timing:
    """Times as TTML 1 defines them (sections 6.2 and 10): each counts from its parent's begin."""

    def __init__(self, root: Element) -> None:
        given = {local_name(name): str(value) for name, value in root.attrib.items()}
        numerator, denominator = map(float, given.get("frameRateMultiplier", "1 1").split())
        frames = float(given.get("frameRate", 30)) * numerator / denominator
        ticks = frames * float(given.get("subFrameRate", 1)) if "frameRate" in given else 1
        self._unit = {"h": 3600, "m": 60, "s": 1, "": 1, "ms": 0.001, "f": 1 / frames}
        self._unit["t"] = 1 / float(given.get("tickRate", ticks))
        # A time code that drops no frames runs slow with the picture.
        counts_frames = given.get("timeBase") == "smpte" and given.get("dropMode") != "dropNTSC"
        self._second = denominator / numerator if counts_frames else 1

    def captions(self, element: Element, origin: float, limit: float | None) -> Iterator[Caption]:
        begin, end = self._span(element, origin, limit)
        if local_name(element.tag) == "p":
            yield self._paragraph(element, begin, end)
            return
        in_sequence = element.get("timeContainer") == "seq"
        for child in element.iterchildren("{*}div", "{*}p"):
            for caption in self.captions(child, begin, end):
                yield caption
                if in_sequence:
                    begin = caption.end or begin

    def _paragraph(self, element: Element, begin: float, end: float | None) -> Caption:
        words = []
        for span in element.iterchildren("{*}span") if len(element) else ():
            if span.get("begin"):
                start, stop = self._span(span, begin, end)
                if end and start > end:  # many tools count a word's time from the very start
                    start, stop = self._span(span, 0, end)
                words.append((start, stop or start, _text(span)))
        if words and element.get("begin") is None:
            begin, end = words[0][0], words[-1][1]
        return Caption(begin, end or begin, _text(element), words)

    def _span(
        self, element: Element, origin: float, limit: float | None
    ) -> tuple[float, float | None]:
        begin = origin + self._seconds(element.get("begin", "0"))
        if end := element.get("end"):
            limit = round(origin + self._seconds(end), 3)
        elif duration := element.get("dur"):
            limit = round(begin + self._seconds(duration), 3)
        return round(begin, 3), limit

    def _seconds(self, time: str) -> float:
        if clock := _CLOCK_TIME.fullmatch(time.strip()):
            hours, minutes, seconds, frames = clock.groups("0")
            whole = 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))
            return whole * self._second + int(frames) * self._unit["f"]
        if offset := _OFFSET_TIME.fullmatch(time.strip()):
            return float(offset[1]) * self._unit[offset[2]]
        raise ValueError(repr(time[:40]))


def _text(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        name = local_name(child.tag)
        is_unsaid = name in _NOT_SHOWN or child.get(_RUBY) in ("text", "delimiter")
        said = "\n" if name == "br" else "" if is_unsaid else _text(child)
        pieces += [said, child.tail or ""]
    return "".join(pieces)
