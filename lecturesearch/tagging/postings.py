"""The postings of many senses at once, between arrays and the strings that a `Sense` holds."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from lecturesearch.terms.arrays import Ints
from lecturesearch.text.lexicon import BEST_TEACHING, SURROGATES, ZERO, Sense


class Postings(NamedTuple):
    """Parallel arrays with an entry for each posting, in order of sense and then of segment."""

    sense: Ints
    segment: Ints
    presence: Ints
    teaching: Ints

    @classmethod
    def of(cls, senses: Sequence[Sense]) -> Self:
        """The postings that these senses hold."""
        sense = np.repeat(np.arange(len(senses)), [len(one.gaps) for one in senses])
        gaps, presence, teaching = (
            _numbers("".join(getattr(one, column) for one in senses))
            for column in ("gaps", "presence", "teaching")
        )
        running = np.cumsum(gaps)
        before = (running - gaps)[np.searchsorted(sense, sense)]
        return cls(sense, running - before, presence, teaching)

    def strings(self, senses: int) -> list[tuple[str, str, str]]:
        """The `gaps`, `presence` and `teaching` of each of so many senses."""
        opens = np.diff(self.sense, prepend=-1) > 0
        gaps = np.where(opens, self.segment, np.diff(self.segment, prepend=0))
        one, two, three = map(_text, (gaps, self.presence, self.teaching))
        bounds = np.searchsorted(self.sense, np.arange(senses + 1)).tolist()
        return [(one[a:b], two[a:b], three[a:b]) for a, b in pairwise(bounds)]


def spliced(
    old: Mapping[str, Sense], new: Mapping[str, Sense], moves: list[Ints]
) -> dict[str, Sense]:
    """Two courses' senses as one's. `moves` has each's new segment numbers, or -1 to drop one.

    Where both have a sense, the old course keeps its weight and its best place.
    """
    senses = {**new, **old}
    place = {key: at for at, key in enumerate(senses)}
    pieces = []
    for own, move in zip((old, new), moves, strict=True):
        sense, segment, presence, teaching = Postings.of(list(own.values()))
        if own is new:
            is_known = np.array([key in old and old[key].depth > 0 for key in new], dtype=bool)
            teaching = np.minimum(teaching, BEST_TEACHING - is_known[sense])
        renumbered = np.array([place[key] for key in own], dtype=int)[sense]
        pieces.append(np.stack([renumbered, move[segment], presence, teaching]))
    both = np.hstack(pieces)
    both = both[:, both[1] >= 0]
    order = np.argsort(both[0] * (both[1].max(initial=0) + 1) + both[1], kind="stable")
    postings = Postings(*both[:, order])
    is_said = (np.bincount(postings.sense, postings.teaching, len(senses)) > 0).tolist()

    def joined(key: str, is_said: bool, columns: tuple[str, str, str]) -> Sense:
        first, last = senses[key], new.get(key, senses[key])
        if not is_said:
            return Sense(first.weight, 0, [], [], *columns)
        marks = first.marks if first is last else sorted({*first.marks, *last.marks})
        defined_as = first.defined_as or last.defined_as
        return Sense(first.weight, first.depth or last.depth, marks, defined_as, *columns)

    made = map(joined, senses, is_said, postings.strings(len(senses)))
    return dict(zip(senses, made, strict=True))


def _text(numbers: Ints) -> str:
    codes = numbers.astype("<u4") + ZERO
    codes[codes >= SURROGATES.start] += len(SURROGATES)
    return codes.tobytes().decode("utf-32-le")


def _numbers(text: str) -> Ints:
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4").astype(int)
    return codes - ZERO - len(SURROGATES) * (codes >= SURROGATES.stop)
