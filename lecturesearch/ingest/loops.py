"""Find where a recogniser stuck, and wrote the same words over and over.

Only letters and digits are compared, so it makes no difference how the words are cut into cues.
"""

import re
import string
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lecturesearch.text.script import HAN

# People repeat themselves too ("no, no, no", a row of zeros), but not both so often and so long.
LEAST_REPEATS = 12
LEAST_LENGTH = 100  # bytes of UTF-8, as are the lengths below
_PROBE = 20
# The longest repeated part to look for, and a step between probes that no such loop fits between.
_SEARCHES = [(30, 64), (1000, 300)]

_IGNORED = (string.punctuation + string.whitespace).encode()
_WIDE_MARKS = "，。、！？…"
_NO_SPACES = f"{HAN}\u0e00-\u0e7f\u3040-\u30ff"  # with Thai and kana
_TOKEN = rf"[{_NO_SPACES}]|[^ {_NO_SPACES}]+"  # slow to compile, so it waits until it is needed


class _Run(NamedTuple):
    """A stretch of letters that repeats itself every `period`."""

    start: int
    end: int
    period: int


def loops_in(text: str) -> list[tuple[int, int]]:
    """The spans of `text` to cut, so that each loop is said once."""
    letters = _letters(text)
    runs = [run for longest, step in _SEARCHES for run in _runs(letters, longest, step)]
    if not runs:
        return []
    tokens = list(re.finditer(_TOKEN, text))
    offsets = [0, *accumulate(len(_letters(token[0])) for token in tokens)]
    places = [*(token.start() for token in tokens), len(text)]
    # Of tokens at one offset the last is kept, which leaves punctuation with the word before it.
    place_of = dict(zip(offsets, places, strict=True))
    return [span for run in runs if (span := _repeats(run, offsets, place_of, text))]


def _letters(text: str) -> bytes:
    for mark in _WIDE_MARKS:
        text = text.replace(mark, "")
    return text.encode().lower().translate(None, _IGNORED)


def _runs(letters: bytes, longest: int, step: int) -> Iterator[_Run]:
    """The loops whose repeated part is at most `longest`, found by probing every `step`."""
    reached = 0
    for at in range(0, len(letters) - _PROBE, step):
        again = letters.find(letters[at : at + _PROBE], at + 1, at + longest + _PROBE)
        if again > 0 and at >= reached:
            run = _run_around(letters, at, again - at, reached)
            if run.end - run.start >= max(LEAST_LENGTH, LEAST_REPEATS * run.period):
                reached = run.end
                yield run


def _run_around(letters: bytes, at: int, period: int, earliest: int) -> _Run:
    part, start, end = letters[at : at + period], at, at + period
    while letters.startswith(part, end):
        end += period
    while letters.endswith(part, earliest, start):
        start -= period
    if end - start >= (LEAST_REPEATS - 2) * period:  # else part of one more cannot make it a loop
        while end < len(letters) and letters[end] == letters[end - period]:
            end += 1
        while start > earliest and letters[start - 1] == letters[start - 1 + period]:
            start -= 1
    return _Run(start, end, period)


def _repeats(
    run: _Run, offsets: list[int], place_of: dict[int, int], text: str
) -> tuple[int, int] | None:
    """The span of all the repeats but the first, in whole words.

    The speech around a loop may share a word or two with it, which leaves a choice of where to cut.
    """
    count, spare = divmod(run.end - run.start, run.period)
    first, length = run.start + run.period, (count - 1) * run.period
    cuts = offsets[bisect_left(offsets, first) : bisect_left(offsets, first + spare + 1)]
    spans = [(place_of[cut], place_of[cut + length]) for cut in cuts if cut + length in place_of]
    after_sentence = (s for s in spans if text.endswith((". ", "? ", "! ", "。"), 0, s[0]))
    return next(after_sentence, spans[0] if spans else None)
