"""Cut a lecture where its key terms change, and name each part by its terms."""

from bisect import insort
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lecturesearch.model import Segment, TaggedSegment, Term
from lecturesearch.text.tokens import is_within

_USUAL_LENGTH, _SHORTEST = 9, 4  # segments, of about 40 seconds each
_NAMES = 3


class Chapter(NamedTuple):
    """A stretch of a lecture, with the key terms that name it."""

    opening: Segment
    segments: range
    terms: list[Term]


def chapters(segments: Sequence[TaggedSegment], terms: Mapping[str, Term]) -> list[Chapter]:
    """A lecture's chapters. A short lecture, or one without key terms, has none.

    The longest part is cut again and again, where the terms on the two sides are least alike. A
    chapter is named by the terms with the highest score^4 * (weight in it)^2 / weight in the
    lecture.
    """
    if not segments:
        return []
    edges = [0, len(segments)]
    for _ in range(round(len(segments) / _USUAL_LENGTH) - 1):
        start, stop = max(pairwise(edges), key=lambda span: span[1] - span[0])
        if gaps := range(start + _SHORTEST, stop - _SHORTEST + 1):
            insort(edges, min(gaps, key=lambda gap: _continuity(segments, gap)))
    whole = _weights(segments)
    found: list[Chapter] = []
    for start, stop in pairwise(edges):
        own, numbers = (
            _weights(segments[start:stop]),
            range(segments[start].number, segments[stop - 1].number + 1),
        )
        ranked = sorted(
            own, key=lambda key: (-(terms[key].score ** 4) * own[key] ** 2 / whole[key], key)
        )
        names = [terms[key] for key in distinct(ranked, _NAMES)]
        if names or not found:
            found.append(Chapter(segments[start].segment, numbers, names))
        else:
            found[-1] = found[-1]._replace(segments=range(found[-1].segments.start, numbers.stop))
    return found if len(found) > 1 else []


def distinct(keys: Sequence[str], most: int) -> list[str]:
    """The first `most` keys, skipping any that is part of an earlier one or contains one."""
    chosen: list[str] = []
    for key in keys:
        if len(chosen) == most:
            break
        if not any(is_within(key, other) or is_within(other, key) for other in chosen):
            chosen.append(key)
    return chosen


def _continuity(segments: Sequence[TaggedSegment], gap: int) -> float:
    """The cosine between the terms just before a gap and those just after it."""
    before, after = (
        {key for one in side for key in one.weights}
        for side in (segments[gap - _SHORTEST : gap], segments[gap : gap + _SHORTEST])
    )
    return (len(before & after) + 0.5) / ((len(before) + 1) * (len(after) + 1)) ** 0.5


def _weights(segments: Sequence[TaggedSegment]) -> Counter[str]:
    total: Counter[str] = Counter()
    for segment in segments:
        total.update(segment.weights)
    return total
