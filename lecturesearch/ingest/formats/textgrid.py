"""Praat's TextGrid, in its long form and its short one, which has values without names."""

import re
from itertools import chain

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import Caption
from lecturesearch.ingest.formats.noise import words_among

_NAME = r"\s++(?:[a-z][a-z: ]*+=\s*+)?"
_NUMBER = r"(-?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?)"
_STRING = r'"((?:[^"]++|"")*+)"'
_TIER_COUNT = re.compile(rf"<exists>{_NAME}(\d{{1,9}})")
_TIER = re.compile(
    rf'"(?:IntervalTier|(TextTier))"{_NAME}{_STRING}(?:{_NAME}[-+\d.eE]+){{2}}{_NAME}(\d{{1,9}})'
)
_INTERVAL = re.compile(rf"\s{_NUMBER}{_NAME}{_NUMBER}{_NAME}{_STRING}")
# By its name, the tier to use first; all of a kind are used, as there may be one for each speaker.
_TIER_NAMES = [
    re.compile(r"(?i)(?<![a-z])word|\bort\b|\bmots?\b|wört|palabra"),
    re.compile(r"(?i)transcri|utterance|sentence|text|ortho"),
    re.compile(r"(?i)^(?!.*(?:phon|segment|syll|tone|ipa\b|mau\b|kan\b|note|comment))"),
]


def is_textgrid(text: str) -> bool:
    """Whether the text opens with a TextGrid's header."""
    return '"TextGrid"' in text[:200] and "ooTextFile" in text[:200]


def read_textgrid(text: str) -> list[Caption]:
    """The captions in a TextGrid's tiers of words, or else in the likeliest other tiers."""
    tiers, count = list(_TIER.finditer(text)), _TIER_COUNT.search(text)
    if not count or int(count[1]) != len(tiers):
        raise UnreadableError("is cut off or damaged: a tier is missing")
    ends = [*(tier.start() for tier in tiers[1:]), len(text)]
    with_intervals = [(tier, end) for tier, end in zip(tiers, ends, strict=False) if not tier[1]]
    kinds = ([one for one in with_intervals if name.search(one[0][2])] for name in _TIER_NAMES)
    said = (words_among(chain(*(_intervals(text, *tier) for tier in kind))) for kind in kinds)
    return next(filter(None, said), [])


def _intervals(text: str, tier: re.Match[str], end: int) -> list[tuple[float, float, str]]:
    found = _INTERVAL.findall(text, tier.end(), end)
    if len(found) != int(tier[3]):
        raise UnreadableError(f"is cut off or damaged: tier {tier[2][:40]!r} lacks intervals")
    return [(float(start), float(stop), label.replace('""', '"')) for start, stop, label in found]
