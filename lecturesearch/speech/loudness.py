"""How loud a sound is from moment to moment, in decibels of full scale."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lecturesearch.speech.decode import RATE, Samples

Levels = NDArray[np.float64]

FRAMES_PER_SECOND = 50
SILENT = -70  # decibels

_FRAME = RATE // FRAMES_PER_SECOND
_BAND_EDGES = (200, 400, 700, 1100, 1600, 2300, 3300)  # Hz; even a telephone keeps these


def levels(samples: Samples) -> Levels:
    """The level of each whole 20 ms frame: 10 log10 of its mean squared sample, in decibels."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return _decibels(np.square(frames, dtype=float).mean(axis=1))


def band_levels(samples: Samples) -> Levels:
    """The levels in six bands of pitch, with a row for each frame. Needs three frames of sound."""
    size = 3 * _FRAME  # frames overlap, so that it matters little where the first one begins
    frames = sliding_window_view(samples, size)[::_FRAME] * np.hanning(size)
    power = np.square(abs(np.fft.rfft(frames)) / size)
    edges = [hertz * size // RATE for hertz in _BAND_EDGES]
    return _decibels(np.add.reduceat(power, edges, axis=1)[:, :-1])


def quiet_and_loud(heard: Levels) -> tuple[float, float]:
    """The level that a tenth of the frames are under, and the one that a tenth are over."""
    quiet, loud = np.percentile(heard, [10, 90])
    return float(quiet), float(loud)


def _decibels(power: Levels) -> Levels:
    return 10 * np.log10(power + 1e-12)
