"""Where a file times its words, each word becomes a cue of its own."""

import re
from bisect import bisect_right
from itertools import accumulate

from lecturesearch.ingest.caption import Caption
from lecturesearch.model import Cue
from lecturesearch.text.script import UNSPACED

_TOKEN = re.compile(rf"[{UNSPACED}]|[^ {UNSPACED}]+")


def cues_of(captions: list[Caption], speeches: list[str]) -> list[Cue]:
    """The captions as cues, one for each word where words are timed.

    `speeches` are the captions' texts once cleaned. They are only cut up, so no word is lost.
    """
    rows: list[tuple[float | None, float | None, str]] = []
    for caption, speech in zip(captions, speeches, strict=True):
        if not speech:
            continue
        if len(caption.words) < 2:
            rows.append((caption.start, caption.end, speech))
        elif len(tokens := speech.split(" ")) == len(caption.words):
            starts, ends, _ = zip(*caption.words, strict=True)
            rows += zip(starts, ends, tokens, strict=True)
        else:
            rows += _by_spelling(caption, speech)
    return list(map(Cue._make, rows))


def _by_spelling(caption: Caption, speech: str) -> list[Cue]:
    """Time words by finding them in the timed pieces, where the two do not pair off one to one."""
    words = caption.words
    written = "".join(text for _, _, text in words)
    ends = list(accumulate(len(text) for _, _, text in words))
    cuts: dict[int, int] = {}  # for each timed piece, where in `speech` its first token is
    at = 0
    for token in _TOKEN.finditer(speech):
        if (found := written.find(token[0], at, at + 200)) >= 0:
            cuts.setdefault(bisect_right(ends, found), token.start() if cuts else 0)
            at = found + len(token[0])
    if not cuts:
        return [Cue(caption.start, caption.end, speech)]
    pieces, offsets = [*cuts, len(words)], [*cuts.values(), len(speech)]
    return [
        Cue(
            words[piece][0],
            words[pieces[i + 1] - 1][1],
            speech[offsets[i] : offsets[i + 1]].strip(),
        )
        for i, piece in enumerate(cuts)
    ]
