"""Cut a lecture into window-sized segments that keep their cue times."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from lecturesearch.model import Cue, Lecture, Segment
from lecturesearch.text.tokens import SENTENCE_END, WORD, words

# A segment closes at the first sentence end past the lower bound, which gives about 100 words.
MIN_WORDS = 90
MAX_WORDS = 130
_LONGEST_PIECE = 40


class _Piece(NamedTuple):
    """A cue, or the part of one that lies within a sentence."""

    start: float | None
    text: str
    size: int
    ends_sentence: bool


def segment(lecture: Lecture) -> list[Segment]:
    """Each cut depends only on the words before it, so a growing lecture keeps its anchors."""
    segments = []
    anchors: Counter[str] = Counter()
    words_before = 0
    for window in _windows(lecture.cues):
        start = window[0].start
        anchor = f"w{words_before}" if start is None else f"t{int(start)}"
        anchors[anchor] += 1
        if anchors[anchor] > 1:
            anchor += f"-{anchors[anchor]}"
        texts = [piece.text for piece in window]
        offsets = list(accumulate(map(len, texts[:-1]), initial=0))
        starts = [piece.start for piece in window]
        segments.append(Segment(lecture.id, anchor, "".join(texts).rstrip(), offsets, starts))
        words_before += sum(piece.size for piece in window)
    return segments


def _windows(cues: list[Cue]) -> Iterator[list[_Piece]]:
    window: list[_Piece] = []
    size = 0
    for cue in cues:
        for piece in _pieces(cue):
            if piece.size and size >= (
                MIN_WORDS if window and window[-1].ends_sentence else MAX_WORDS
            ):
                yield window
                window, size = [], 0
            window.append(piece)
            size += piece.size
    if size:
        yield window


def _pieces(cue: Cue) -> Iterator[_Piece]:
    text = cue.text + " "
    ends = [end.end() for end in SENTENCE_END.finditer(text)]
    for start, end in pairwise([0, *ends, len(text)]):
        sentence = text[start:end]
        size = len(words(sentence))
        if size > _LONGEST_PIECE:
            *runs, sentence = _runs(sentence)
            yield from (_Piece(cue.start, run, _LONGEST_PIECE, False) for run in runs)
            size -= _LONGEST_PIECE * len(runs)
        if sentence:
            yield _Piece(cue.start, sentence, size, bool(ends) and end <= ends[-1])


def _runs(unpunctuated: str) -> list[str]:
    cuts = [word.start() for word in WORD.finditer(unpunctuated)][_LONGEST_PIECE::_LONGEST_PIECE]
    return [unpunctuated[start:end] for start, end in pairwise([0, *cuts, len(unpunctuated)])]
