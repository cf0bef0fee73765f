"""Tell seconds from milliseconds, where a file does not say which it counts."""

from itertools import pairwise
from statistics import median

from lecturesearch.ingest.caption import Caption

# Speech fills about 15 bytes of UTF-8 a second in any script, and so 0.015 a millisecond.
_SLOWEST_SPEECH = 0.15


def in_seconds(captions: list[Caption]) -> list[Caption]:
    """The captions, with their times divided by 1,000 if nobody could speak so slowly."""
    paces = [
        len(caption.text.encode()) / length
        for caption, following in pairwise([*captions, *captions[-1:]])
        if caption.text.strip() and (length := _length(caption, following)) > 0
    ]
    if not paces or median(paces) >= _SLOWEST_SPEECH:
        return captions
    return [
        Caption(
            start and start / 1000,
            end and end / 1000,
            text,
            [(begin / 1000, stop / 1000, word) for begin, stop, word in words],
        )
        for start, end, text, words in captions
    ]


def _length(caption: Caption, following: Caption) -> float:
    """How long a caption lasts; without an end of its own, until the next begins."""
    start = caption.start or 0
    return (caption.end or start) - start or (following.start or 0) - start
