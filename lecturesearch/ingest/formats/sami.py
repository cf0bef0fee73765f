"""SAMI, which is loose HTML with a SYNC tag at each change of caption."""

import re
from itertools import pairwise

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import Caption

_OPENING = re.compile(r"(?i)<sami[\s>]")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.S)
_SYNC = re.compile(r"(?i)<sync\b([^<>]*+)>")
_PARAGRAPH = re.compile(r"(?i)<p\b([^<>]*+)>")
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+["']?([^\s"']*+)""")
_DECLARED_CLASS = re.compile(r"\.([\w-]++)\s*+\{")
_LINE_BREAK = re.compile(r"(?i)</?br\s*+/?>")
_TAG = re.compile(r"(?i)</?(?:[abiusp]|font|span|div|center|table|t[rd]|sync|body|sami)\b[^<>]*+>")
_MILLISECONDS = re.compile(r"-?\d{1,12}(?=(?:\.\d*)?(?:ms)?$)")


def is_sami(text: str) -> bool:
    """Whether the SAMI tag stands near the top of the text."""
    return _OPENING.search(text, 0, 500) is not None and text.lstrip().startswith("<")


def read_sami(text: str) -> list[Caption]:
    """The captions in one language. Each language is a class of paragraphs."""
    head, *syncs = _SYNC.split(text)
    tracks: dict[str, list[tuple[float, str]]] = {}
    language = ""
    for attributes, body in zip(syncs[::2], syncs[1::2], strict=True):
        start = _start(attributes)
        bare, *paragraphs = _PARAGRAPH.split(_COMMENT.sub("", body))
        for tag, content in [("", bare), *zip(paragraphs[::2], paragraphs[1::2], strict=True)]:
            given = _attributes(tag)
            language = given.get("class", language)
            if given.get("id") != "source" and content.strip():  # the source is who speaks
                tracks.setdefault(language, []).append((start, _shown(content)))
    declared = _DECLARED_CLASS.findall(head.lower())
    return _main_track({name: _captions(track) for name, track in tracks.items()}, declared)


def _attributes(tag: str) -> dict[str, str]:
    return dict(_ATTRIBUTE.findall(tag.lower()))


def _start(attributes: str) -> float:
    if not (start := _MILLISECONDS.match(_attributes(attributes).get("start", ""))):
        raise UnreadableError(f"has a damaged time: <SYNC{attributes[:40]}>")
    return max(0, int(start[0])) / 1000


def _shown(content: str) -> str:
    lines = _LINE_BREAK.split(re.sub("(?i)&nbsp;?", " ", _TAG.sub("", content)))
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _captions(track: list[tuple[float, str]]) -> list[Caption]:
    """Each caption lasts until the next, and a blank one only clears the screen."""
    track = sorted(track, key=lambda change: change[0])
    changes = pairwise([*track, track[-1]])
    return [Caption(start, end, text) for (start, text), (end, _) in changes if text]


def _main_track(tracks: dict[str, list[Caption]], declared: list[str]) -> list[Caption]:
    """The language that players show, which is the first declared, unless it is only a stub."""
    most = max(map(len, tracks.values()), default=0)
    in_order = (tracks[name] for name in [*declared, *tracks] if name in tracks)
    return next((track for track in in_order if len(track) >= most / 2), [])
