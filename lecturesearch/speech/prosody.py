"""The twelve prosodic features (Chen, Huang, Lee and Lee, ICASSP 2012, section 3.1).

`measure.py` takes the measurements. Using kept ones needs no audio library.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from lecturesearch.model import Cue

CONTEXT = 6  # words on each side of a term, which tell this occurrence from the next
FEATURES = [
    f"{quantity} {summary}"
    for quantity in ("duration", "pitch", "energy")
    for summary in ("max", "min", "mean", "range")
]


class Request(NamedTuple):
    """A term that is `words[start:end]`, counting `text.tokens.words` through consecutive cues."""

    cues: Sequence[Cue]
    start: int
    end: int


class Contour(TypedDict):
    """Pitch or energy over one term, beside the speech around it."""

    term: list[float]  # max, min, mean
    usual: float  # the median of the speech around it


class Measurement(TypedDict):
    """One occurrence of a term, in plain JSON values."""

    time: float
    term_units: list[str]  # phones, or syllables, which have no names
    term_seconds: list[float]
    other_units: list[str]  # of the words around it
    other_seconds: list[float]
    pitch: Contour  # semitones above 1 Hz
    energy: Contour  # decibels


def features(measurements: Sequence[Measurement | None]) -> NDArray[np.float64]:
    """A row of `FEATURES` for each of one recording's measurements; NaN for `None`.

    Duration is each phone's length over that phone's mean length in the measurements. Pitch, in
    semitones, and energy, in decibels, are less the median of the measurements' `usual` values.
    Each gives its maximum, minimum, mean and range (maximum - minimum) over the term.
    """
    rows = np.full((len(measurements), len(FEATURES)), np.nan)
    taken = {row: found for row, found in enumerate(measurements) if found}
    if not taken:
        return rows
    lengths = defaultdict(list)
    for found in taken.values():
        units = found["term_units"] + found["other_units"]
        for unit, seconds in zip(
            units, found["term_seconds"] + found["other_seconds"], strict=True
        ):
            lengths[unit].append(seconds)
    average = {unit: np.mean(seconds) for unit, seconds in lengths.items()}
    pitch = np.median([found["pitch"]["usual"] for found in taken.values()])
    energy = np.median([found["energy"]["usual"] for found in taken.values()])
    for row, found in taken.items():
        stretch = np.divide(found["term_seconds"], [average[unit] for unit in found["term_units"]])
        summaries = [
            (stretch.max(), stretch.min(), stretch.mean()),
            np.subtract(found["pitch"]["term"], pitch),
            np.subtract(found["energy"]["term"], energy),
        ]
        rows[row] = np.ravel([(high, low, mean, high - low) for high, low, mean in summaries])
    return rows
