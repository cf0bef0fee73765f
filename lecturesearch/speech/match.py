"""Whether captions belong to a recording. In doubt, they do."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

import numpy as np

from lecturesearch.model import Cue
from lecturesearch.speech.align import pick_out
from lecturesearch.speech.decode import RATE, Samples, excerpt
from lecturesearch.speech.locate import is_english
from lecturesearch.text.tokens import fold, words
from lecturesearch.wording import clock

# Shares of the way through the words. The middle comes first, since lectures may share an opening.
_PROBES = (0.5, 0.3, 0.7, 0.4, 0.6, 0.2, 0.8, 0.1)
_PROBE_LENGTH = 8  # seconds
_SLACK = 4  # seconds by which captions may be out
_LONGEST_CUE = 12  # seconds
_FEWEST_WORDS = 40  # to judge by
_PAIR_LETTERS = 9  # shorter pairs of words, such as "of the", turn up by chance
_CERTAIN_PAIRS, _LIKELY_PAIRS = 4, 1.25  # in one probe, and on average; chance gives about 0.5
_SILENT = -70  # decibels of full scale
_CLEAR = 13  # decibels from quiet to loud, under which noise may hide the words


def mismatch(path: Path, length: float, cues: Sequence[Cue], *, language: str) -> str | None:
    """Why the captions are not this recording's, as the rest of a sentence about them; or `None`.

    `length` is the recording's, in seconds. Only in English are the words compared.
    """
    if not (timed := _timed_words(cues)):
        return None
    if mean(time > length + 2 * _SLACK for time, _ in timed) > 0.05:
        return f"runs to {clock(timed[-1][0])}, but its recording ends at {clock(length)}"
    # In a long paragraph, a word's time can only be guessed.
    is_finely_timed = median((cue.end or 0) - (cue.start or 0) for cue in cues) < _LONGEST_CUE
    pairs, levels = [], []
    for start in dict.fromkeys(timed[int(share * len(timed))][0] for share in _PROBES):
        samples = excerpt(path, start, start + _PROBE_LENGTH)
        if len(samples) < RATE:
            continue
        levels.append(_quiet_and_loud(samples))
        if is_english(language) and is_finely_timed:
            end = start + _PROBE_LENGTH + _SLACK
            nearby = [word for time, word in timed if start - _SLACK <= time < end]
            pairs.append(_pairs_heard(samples, nearby))
            if pairs[-1] >= _CERTAIN_PAIRS:
                return None
    if levels and max(loud for _, loud in levels) < _SILENT:
        return "has words where its recording is silent"
    if len(timed) < _FEWEST_WORDS or not pairs or mean(pairs) >= _LIKELY_PAIRS:
        return None
    if median(loud - quiet for quiet, loud in levels) < _CLEAR:
        return None
    return "does not match what is said in its recording; is it another lecture's, or shifted?"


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
    heard = pick_out(samples, sorted(set(captioned)))
    shared = set(pairwise(heard)) & set(pairwise(captioned))
    return sum(len(first + second) >= _PAIR_LETTERS for first, second in shared)


def _quiet_and_loud(samples: Samples) -> tuple[float, float]:
    size = RATE // 40
    power = np.square(samples[: len(samples) // size * size]).reshape(-1, size).mean(axis=1)
    quiet, loud = 10 * np.log10(np.percentile(power, [10, 90]) + 1e-12)
    return float(quiet), float(loud)
