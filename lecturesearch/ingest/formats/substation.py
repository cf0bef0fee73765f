"""SubStation Alpha (SSA) and its successor ASS, which list a line of fields for each caption."""

import re

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import CLOCK, Caption, seconds

_SECTION = re.compile(r"(?im)^\W?\[(?:script info|v4\+? styles|events)\][ \t]*$")
_USUAL_FIELDS = "layer start end style name marginl marginr marginv effect text".split()
_IS_CLOCK = re.compile(f"-?{CLOCK}").fullmatch
# Braces hold styling or a comment. After \p1 come the coordinates of a drawing.
_DRAWING = re.compile(r"\{(?=[^{}]*?\\p[1-9])[^{}]*+\}[^{]*+")
_BRACES = re.compile(r"(?<!\\)\{[^{}]*+\}")
_ESCAPES = {r"\N": "\n", r"\n": "\n", r"\h": " ", r"\{": "{", r"\}": "}"}


def is_substation(text: str) -> bool:
    """Whether one of the format's sections opens near the top of the text."""
    return _SECTION.search(text, 0, 500) is not None


def read_substation(text: str) -> list[Caption]:
    """The text of each Dialogue line. Comment lines and the speaker's Name are not shown."""
    fields, captions = _USUAL_FIELDS, []
    for number, line in enumerate(text.split("\n"), start=1):
        kind, _, values = line.partition(":")
        kind = kind.strip().lower()
        if kind == "format":
            names = [name.strip() for name in values.lower().split(",")]
            fields = names if {"start", "end", "text"} <= set(names) else fields
        elif kind == "dialogue":
            row = dict(zip(fields, values.split(",", len(fields) - 1), strict=False))
            start, end = row.get("start", "").strip(), row.get("end", "").strip()
            if len(row) < len(set(fields)) or not (_IS_CLOCK(start) and _IS_CLOCK(end)):
                raise UnreadableError(f"line {number} is damaged: it has no start, end and text")
            captions.append(Caption(seconds(start), seconds(end), _shown(row["text"])))
    return list(dict.fromkeys(captions))  # a shadow or an outline is the same line on another layer


def _shown(text: str) -> str:
    text = _BRACES.sub("", _DRAWING.sub("", text))
    return re.sub(r"\\[Nnh{}]", lambda escape: _ESCAPES[escape[0]], text)
