"""Whether captions belong to a recording, judged by a few excerpts of its sound."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from lecturesearch.model import Cue
from lecturesearch.speech.align import can_align, spot_words
from lecturesearch.speech.decode import RATE, Samples, excerpt
from lecturesearch.speech.loudness import SILENT, levels, quiet_and_loud
from lecturesearch.speech.pauses import starts_at_pauses
from lecturesearch.speech.verbatim import is_verbatim
from lecturesearch.text.tokens import fold, words
from lecturesearch.text.wording import clock

# Shares of the way through the words. The middle comes first, since lectures may share an opening.
_PROBES = (0.5, 0.3, 0.7, 0.4, 0.6, 0.2, 0.8, 0.1)
_MOST_PROBES = 12
_PROBE_LENGTH = 8  # seconds
_SLACK = 4  # seconds by which captions may be out
_LONGEST_CUE = 12  # seconds
_FEWEST_WORDS = 40  # to judge by
_PAIR_LETTERS = 9  # shorter pairs of words, such as "of the", turn up by chance
_CERTAIN_PAIRS, _LIKELY_PAIRS = 4, 1.25  # in one probe, and on average; chance gives about 0.5
_CHANCE_PAIRS = 2  # in one probe; another lecture on the subject seldom gives more
_PROOF = 4  # pairs beyond those, from two probes or more
_CLEAR = 13  # decibels from quiet to loud, under which noise may hide the words


def mismatch(path: Path, length: float, cues: Sequence[Cue], *, language: str) -> str | None:
    """Why the captions are not this recording's, as the rest of a sentence about them; or `None`.

    `length` is the recording's, in seconds. The words are compared only if `can_align`. In doubt,
    the captions are the recording's.
    """
    if not (timed := _timed_words(cues)):
        if cues and can_align(language) and is_verbatim(path, length, cues) is False:
            return "is not what is said in its recording; is it a note, or another lecture's?"
        return None
    if _overruns(timed, length):
        return f"runs to {clock(timed[-1][0])}, but its recording ends at {clock(length)}"
    has_words = can_align(language) and _is_finely_timed(cues)
    pairs, ranges = [], []
    for start in dict.fromkeys(timed[int(share * len(timed))][0] for share in _PROBES):
        samples = excerpt(path, start, start + _PROBE_LENGTH)
        if len(samples) < RATE:
            continue
        ranges.append(quiet_and_loud(levels(samples)))
        if has_words:
            pairs.append(_pairs_heard(samples, _near(start, timed)))
            if pairs[-1] >= _CERTAIN_PAIRS:
                return None
    if ranges and max(loud for _, loud in ranges) < SILENT:
        return "has words where its recording is silent"
    if len(timed) < _FEWEST_WORDS or not pairs or mean(pairs) >= _LIKELY_PAIRS:
        return None
    if median(loud - quiet for quiet, loud in ranges) < _CLEAR:
        return None
    if starts_at_pauses(path, length, cues):
        return None
    return "does not match what is said in its recording; is it another lecture's, or shifted?"


def is_said_in(path: Path, length: float, cues: Sequence[Cue], *, language: str) -> bool:
    """Whether the sound shows that the captions are this recording's; false if in doubt.

    It shows so if the cues begin after its pauses or, if `can_align`, their words are heard in it.
    """
    timed = _timed_words(cues)
    if not cues or (timed and _overruns(timed, length)):
        return False
    if timed and starts_at_pauses(path, length, cues):
        return True
    if not can_align(language):
        return False
    if timed and _is_finely_timed(cues):
        return _are_heard(path, timed)
    return is_verbatim(path, length, cues) is True


def _are_heard(path: Path, timed: list[tuple[float, str]]) -> bool:
    """Whether separate excerpts hold more of the captions' pairs of words than chance gives."""
    proof = 0
    for start in _wordiest_probes([time for time, _ in timed]):
        pairs = _pairs_heard(excerpt(path, start, start + _PROBE_LENGTH), _near(start, timed))
        # One probe is never enough, since two lectures may share a sentence.
        proof += min(max(0, pairs - _CHANCE_PAIRS), _PROOF - 1)
        if proof >= _PROOF:
            return True
    return False


def _wordiest_probes(times: list[float]) -> list[float]:
    """The starts of the probes that hold most words and do not overlap, clear of the opening."""
    times = sorted(times)[len(times) // 10 :]
    counts = {time: bisect_left(times, time + _PROBE_LENGTH) - i for i, time in enumerate(times)}
    starts: list[float] = []
    for time in sorted(counts, key=lambda time: -counts[time]):
        if all(abs(time - start) >= _PROBE_LENGTH for start in starts):
            starts.append(time)
        if len(starts) == _MOST_PROBES:
            break
    return starts


def _overruns(timed: list[tuple[float, str]], length: float) -> bool:
    return mean(time > length + 2 * _SLACK for time, _ in timed) > 0.05


def _is_finely_timed(cues: Sequence[Cue]) -> bool:
    """Whether the cues are short. In a long paragraph, a word's time can only be guessed."""
    return median((cue.end or 0) - (cue.start or 0) for cue in cues) < _LONGEST_CUE


def _near(start: float, timed: list[tuple[float, str]]) -> list[str]:
    """The words that may be said in the probe that begins at `start`."""
    return [word for time, word in timed if -_SLACK <= time - start < _PROBE_LENGTH + _SLACK]


def _timed_words(cues: Sequence[Cue]) -> list[tuple[float, str]]:
    timed = []
    for start, end, text in cues:
        if start is not None:
            said = words(text)
            length = max(0, (end or start) - start)
            timed += [(start + length * i / len(said), fold(word)) for i, word in enumerate(said)]
    return timed


def _pairs_heard(samples: Samples, captioned: list[str]) -> int:
    """The aligner is told the words but not their order, so any order that it finds is evidence."""
    heard = spot_words(samples, sorted(set(captioned)))
    shared = set(pairwise(heard)) & set(pairwise(captioned))
    return sum(len(first + second) >= _PAIR_LETTERS for first, second in shared)
