"""Whether two files hold one recording, however each was encoded."""

from pathlib import Path

import numpy as np

from lecturesearch.speech.decode import RATE, excerpt
from lecturesearch.speech.loudness import Levels, band_levels

# Shares of the way through. The ends are left out, since lectures may share an opening.
_PROBES = (0.5, 0.25, 0.75, 0.38, 0.62, 0.12, 0.88)
_ENOUGH_PROBES = 4
_PROBE_LENGTH = 6  # seconds
_SLACK = 2  # seconds by which one may start sooner
_RANGE = 30  # decibels under a band's peak, below which codecs keep little
_LIVELY = 3  # decibels of deviation; silence and hum vary less, and tell nothing
_ALIKE = 0.8  # a correlation


def sound_alike(one: Path, other: Path, length: float) -> bool:
    """Whether two recordings of about `length` seconds hold the same sound. Silent ones do not.

    Only a few excerpts are heard, so a short passage that was muted in one goes unnoticed.
    """
    size, agreed = min(_PROBE_LENGTH, length * 0.8), 0
    for share in _PROBES:
        start = share * (length - size)
        part = _contour(one, start, start + size)
        if not len(part) or part.std() < _LIVELY:
            continue
        around = _contour(other, max(0, start - _SLACK), start + size + _SLACK)
        if _best_correlation(part, around) < _ALIKE:
            return False
        if (agreed := agreed + 1) == _ENOUGH_PROBES:
            break
    return agreed > 0


def _contour(path: Path, start: float, end: float) -> Levels:
    """How each band rises and falls about its mean, whatever the volume."""
    samples = excerpt(path, start, end)
    if len(samples) < RATE / 2:
        return np.zeros((0, 0))
    heard = band_levels(samples)
    heard = np.maximum(heard, heard.max(axis=0) - _RANGE)
    return np.asarray(heard - heard.mean(axis=0))


def _best_correlation(part: Levels, around: Levels) -> float:
    """How alike `part` is to the stretch of `around` that fits it best, from 0 to 1."""
    best = 0.0
    for first in range(len(around) - len(part) + 1):
        stretch = around[first : first + len(part)]
        stretch = stretch - stretch.mean(axis=0)
        scale = np.linalg.norm(part) * np.linalg.norm(stretch) + 1e-9
        best = max(best, float((part * stretch).sum() / scale))
    return best
