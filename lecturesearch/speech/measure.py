"""Measuring how terms were said: the costly half of prosody."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lecturesearch.speech.align import Unit
from lecturesearch.speech.contours import FRAMES_PER_SECOND, energy, pitch
from lecturesearch.speech.locate import locate
from lecturesearch.speech.prosody import Contour, Measurement, Request


def measure(path: Path, requests: Iterable[Request], *, language: str) -> list[Measurement | None]:
    """Measure each requested term in a recording, with `None` where the term is not heard.

    No measurement depends on the other requests, so each can be cached on its own.
    """
    return [_measure(path, request, language) for request in requests]


def _measure(path: Path, request: Request, language: str) -> Measurement | None:
    start, samples, units = locate(path, request, language)
    term = [unit for unit in units if request.start <= unit.word < request.end]
    others = [unit for unit in units if unit not in term]
    if not term:
        return None
    semitones = pitch(samples)
    term_frames, all_frames = _frames(term, len(semitones)), _frames(units, len(semitones))
    voiced = np.flatnonzero(np.isfinite(semitones))
    if not term_frames or not np.isin(all_frames, voiced).any():
        return None
    unbroken = np.interp(np.arange(len(semitones)), voiced, semitones[voiced])
    return Measurement(
        time=round(start + term[0].start, 3),
        term_units=[unit.name for unit in term],
        term_seconds=[_seconds(unit) for unit in term],
        other_units=[unit.name for unit in others],
        other_seconds=[_seconds(unit) for unit in others],
        pitch=_summary(unbroken, term_frames, all_frames),
        energy=_summary(energy(samples), term_frames, all_frames),
    )


def _seconds(unit: Unit) -> float:
    return max(0.001, round(unit.end - unit.start, 3))


def _frames(units: list[Unit], count: int) -> list[int]:
    """The frames within the units, so not those of a pause between two words."""
    return [
        frame
        for unit in units
        for frame in range(
            round(unit.start * FRAMES_PER_SECOND), round(unit.end * FRAMES_PER_SECOND)
        )
        if frame < count
    ]


def _summary(contour: NDArray[np.float64], term: list[int], around: list[int]) -> Contour:
    within = contour[term]
    return Contour(
        term=[round(float(value), 2) for value in (within.max(), within.min(), within.mean())],
        usual=round(float(np.median(contour[around])), 2),
    )
