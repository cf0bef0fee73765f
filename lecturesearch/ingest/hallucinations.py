"""Take out of a lecture what a recogniser made up: credits in silence, and loops."""

from bisect import bisect_right
from itertools import accumulate

from lecturesearch.ingest.credits import credits_in
from lecturesearch.ingest.loops import loops_in
from lecturesearch.model import Cue
from lecturesearch.text.script import has_chinese, joined, spaced


def without_hallucinations(cues: list[Cue]) -> list[Cue]:
    """The cues without a recogniser's made-up credits, and with each of its loops said once.

    They are searched as one text, so the same speech loses the same words in any form.
    """
    text = _speech(cues)
    for find in (credits_in, loops_in):  # in this order, since credits may interrupt a loop
        if spans := find(text):
            cues = _without(cues, spans)
            text = _speech(cues)
    return cues


def _speech(cues: list[Cue]) -> str:
    texts = [cue.text for cue in cues]
    text = " ".join(texts)
    return joined(texts) if has_chinese(text) else text


def _without(cues: list[Cue], spans: list[tuple[int, int]]) -> list[Cue]:
    """The cues with these spans of their joined text cut out. A cue left empty is dropped."""
    pieces = spaced([cue.text for cue in cues])
    starts = [0, *accumulate(map(len, pieces))]
    kept: dict[int, list[str]] = {}
    at = 0
    for start, end in [*sorted(spans), (starts[-1], starts[-1])]:
        while at < start:
            number = bisect_right(starts, at) - 1
            stop = min(start, starts[number + 1])
            part = pieces[number][at - starts[number] : stop - starts[number]].strip()
            if part:
                kept.setdefault(number, []).append(part)
            at = stop
        at = max(at, end)
    return [Cue(*cues[number][:2], joined(parts)) for number, parts in kept.items()]
