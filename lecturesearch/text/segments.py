"""Cut a lecture into window-sized segments that keep their cue times."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count, pairwise

import regex

from lecturesearch.model import Lecture, Segment, Slide
from lecturesearch.text.script import KANA, spaced
from lecturesearch.text.tokens import GAP, SENTENCE_END, WORD_OR_RUN, split

# A segment closes at the first sentence end past the lower bound, which gives about 100 words.
MIN_WORDS = 90
MAX_WORDS = 130

_NEXT_WORD = f"(?> [a-z]++(?= )|{GAP}{WORD_OR_RUN.pattern})"  # the first way is only quicker
_SHORTEST = regex.compile(f"{_NEXT_WORD}{{1,{MIN_WORDS}}}", regex.V1)
_CLAUSE_END = regex.compile(f"[，；]|(?<=[{KANA}])、")  # any other cut may fall inside a word
_LEEWAY = regex.compile(f"{_NEXT_WORD}{{0,{MAX_WORDS - MIN_WORDS}}}{GAP}", regex.V1)


def segment(lecture: Lecture) -> list[Segment]:
    """Cut a lecture into segments of `MIN_WORDS` to `MAX_WORDS` words.

    A cut depends only on the words up to it, so a growing lecture keeps its anchors.
    """
    pieces = spaced([cue.text for cue in lecture.cues])
    speech = "".join(pieces).rstrip()
    offsets = list(accumulate(map(len, pieces[:-1]), initial=0))
    segments = []
    anchors: Counter[str] = Counter()
    words_before = 0
    for start, end in _windows(speech, offsets):
        text = speech[start:end].rstrip()
        cues = slice(bisect_right(offsets, start) - 1, bisect_left(offsets, end))
        times = [cue.start and round(cue.start, 3) for cue in lecture.cues[cues]]
        if times[0] is None:
            anchor = f"w{words_before}"
            words_before += _count(text)
        else:
            anchor = f"t{int(times[0])}"
        anchors[anchor] += 1
        if anchors[anchor] > 1:
            anchor += f"-{anchors[anchor]}"
        within = [max(0, offset - start) for offset in offsets[cues]]
        segments.append(Segment(lecture.id, anchor, text, within, times))
    return segments


def slide_segment(lecture: str, slide: Slide) -> Segment:
    """A slide of the lecture with this id, as a segment."""
    text = " · ".join(filter(None, [slide.heading, slide.text]))
    return Segment(lecture, f"slide-{slide.page}", text, [0], [None], slide.page)


def divided(segments: Sequence[Segment], cuts: Mapping[int, list[int]]) -> list[Segment]:
    """The segments, cut again at these rising offsets in their texts, which go by their numbers.

    A first piece keeps its segment's anchor, so that links to a lecture outlast the cuts.
    """
    taken = {(one.lecture, one.anchor) for one in segments}
    pieces = []
    for number, whole in enumerate(segments):
        if number not in cuts:
            pieces.append(whole)
            continue
        for start, end in pairwise([0, *cuts[number], len(whole.text)]):
            piece = _piece(whole, start, end)
            if start:
                if piece.start is None:
                    stem = f"w{int(whole.anchor[1:]) + _count(whole.text[:start])}"
                else:
                    stem = f"t{int(piece.start)}"
                anchors = (stem if nth == 1 else f"{stem}-{nth}" for nth in count(1))
                anchor = next(one for one in anchors if (whole.lecture, one) not in taken)
                taken.add((whole.lecture, anchor))
                piece = piece._replace(anchor=anchor)
            pieces.append(piece)
    return pieces


def _count(text: str) -> int:
    return len(split(text)) // 2


def _piece(whole: Segment, start: int, end: int) -> Segment:
    offsets = whole.cue_offsets
    cues = slice(bisect_right(offsets, start) - 1, bisect_left(offsets, end))
    return whole._replace(
        text=whole.text[start:end].rstrip(),
        cue_offsets=[max(0, offset - start) for offset in offsets[cues]],
        cue_starts=whole.cue_starts[cues],
    )


def _windows(speech: str, cue_offsets: list[int]) -> Iterator[tuple[int, int]]:
    """Each segment's range. It closes at a sentence end, else between cues, else between words."""
    start = 0
    while shortest := _SHORTEST.match(speech, start):
        earliest = shortest.end()
        end = _LEEWAY.match(speech, earliest).end()
        next_cue = bisect_right(cue_offsets, earliest)
        if stop := SENTENCE_END.search(speech, earliest, end) or _CLAUSE_END.search(
            speech, earliest, end
        ):
            end = stop.end()
        elif next_cue < len(cue_offsets) and cue_offsets[next_cue] < end < len(speech):
            end = cue_offsets[next_cue]
        if not WORD_OR_RUN.search(speech, end):
            end = len(speech)
        yield start, end
        start = end
