"""Find the audience's turns in a corpus, though its text may have been cut or mended since."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

import numpy as np

from lecturesearch.model import Turn
from lecturesearch.terms.arrays import Flags
from lecturesearch.terms.corpus import Corpus
from lecturesearch.text.script import spaced

# These count characters.
_SHORTEST_HALVED = 12
_UNMISTAKABLE = 30


def is_audience(corpus: Corpus) -> Flags:
    """For each word, whether someone in the audience said it."""
    pieces = spaced([one.text for one in corpus.segments])
    starts = np.array([0, *accumulate(map(len, pieces))])
    place = starts[corpus.segment] + corpus.start
    flags = np.zeros(len(corpus), dtype=bool)
    for lecture, own in groupby(range(len(pieces)), lambda at: corpus.segments[at].lecture):
        spoken = [at for at in own if corpus.segments[at].slide is None]
        speech = "".join(pieces[at] for at in spoken)
        for span in _spans(corpus.audience.get(lecture, []), speech) if spoken else []:
            flags[slice(*place.searchsorted(starts[spoken[0]] + span))] = True
    return flags


def _spans(turns: Sequence[Turn], speech: str) -> Iterator[tuple[int, int]]:
    """Where the turns now stand. One that has changed is looked for half by half."""
    waiting, shift = [*reversed(turns)], 0
    while waiting:
        offset, text = waiting.pop()
        if (start := _nearest(text, speech, max(0, offset + shift))) is not None:
            shift = start - offset if len(text) >= _UNMISTAKABLE else shift
            yield start, start + len(text)
        elif len(text) >= _SHORTEST_HALVED:
            half = len(text) // 2
            waiting += [Turn(offset + half, text[half:]), Turn(offset, text[:half])]


def _nearest(text: str, speech: str, offset: int) -> int | None:
    either_side = speech.rfind(text, 0, offset + len(text)), speech.find(text, offset)
    return min((at for at in either_side if at >= 0), key=lambda at: abs(at - offset), default=None)
