"""Where in a recording the phones or syllables of a term are."""

from pathlib import Path

import numpy as np

from lecturesearch.speech.align import Unit, align, can_align
from lecturesearch.speech.decode import RATE, Samples, excerpt
from lecturesearch.speech.pronounce import syllables
from lecturesearch.speech.prosody import CONTEXT, Request
from lecturesearch.text.tokens import words

_SLACK = 1.5  # seconds by which captions, and a guess within one, may be out
_LONGEST = 30  # seconds; these few words cannot be placed in more


def locate(path: Path, request: Request, language: str) -> tuple[float, Samples, list[Unit]]:
    """Find a term in a recording: an excerpt's start in seconds, its samples, and its units.

    The units are those of the term and the words around it, timed from the excerpt's start: phones
    if `can_align`, and else syllables. There are none if the term was not found.
    """
    first = max(0, request.start - CONTEXT)
    units = [unit for unit in _syllables(request) if first <= unit.word < request.end + CONTEXT]
    if not units or not 0 < units[-1].end - units[0].start < _LONGEST:
        return 0, np.zeros(0, np.float32), []
    start = max(0, units[0].start - _SLACK)
    samples = excerpt(path, start, units[-1].end + _SLACK)
    if can_align(language):
        said = [word for cue in request.cues for word in words(cue.text)]
        needed = range(request.start - first, request.end - first)
        phones = align(samples, said[first : request.end + CONTEXT], needed)
        return start, samples, [phone._replace(word=phone.word + first) for phone in phones]
    units = [unit._replace(start=unit.start - start, end=unit.end - start) for unit in units]
    return (
        start,
        samples,
        [unit for unit in units if 0 <= unit.start < unit.end <= len(samples) / RATE],
    )


def _syllables(request: Request) -> list[Unit]:
    """Each cue's time, shared evenly among its syllables."""
    units, count = [], 0
    for cue in request.cues:
        said = words(cue.text)
        owners = [i for i, word in enumerate(said, count) for _ in range(syllables(word))]
        count += len(said)
        if cue.start is not None and cue.end is not None:
            edges = np.linspace(cue.start, cue.end, len(owners) + 1).tolist()
            units += [Unit(word, "", edges[i], edges[i + 1]) for i, word in enumerate(owners)]
    return units
