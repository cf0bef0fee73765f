"""Pitch and energy, a value every 10 ms, with librosa."""

import numpy as np
from librosa import yin
from librosa.feature import mfcc
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft, ndimage

from lecturesearch.speech.decode import RATE, Samples

FRAMES_PER_SECOND = 100
_HOP = RATE // FRAMES_PER_SECOND
_LOWEST, _HIGHEST = 60, 500  # Hz, of a speaking voice
_PITCH_FRAME = 800
_MEL_BANDS = 26
_PERIODIC = 0.5  # a voiced frame's correlation with itself one period later
_FAINT = 30  # decibels under the loudest frame, where hum would pass for a voice
_WILD = 10  # semitones from the median, where a value is likelier an octave error


def energy(samples: Samples) -> NDArray[np.float64]:
    """Each frame's 0th cepstral coefficient, in decibels: ten times the amplitude adds 20."""
    cepstrum = mfcc(y=samples, sr=RATE, n_mfcc=1, n_mels=_MEL_BANDS, n_fft=400, hop_length=_HOP)
    return cepstrum[0] / np.sqrt(_MEL_BANDS)


def pitch(samples: Samples) -> NDArray[np.float64]:
    """Each frame's pitch in semitones above 1 Hz, by YIN and smoothed; NaN if it is not voiced."""
    band = _band_passed(samples)
    hertz = yin(
        band, fmin=_LOWEST, fmax=_HIGHEST, sr=RATE, frame_length=_PITCH_FRAME, hop_length=_HOP
    )
    semitones = 12 * np.log2(hertz)
    voiced = _voiced(band, np.rint(RATE / hertz).astype(int))
    if voiced.any():
        voiced &= abs(semitones - np.median(semitones[voiced])) < _WILD
    voiced = ndimage.binary_opening(voiced)
    smoothed = np.full(len(hertz), np.nan)
    smoothed[voiced] = ndimage.median_filter(semitones[voiced], 5)
    return smoothed


def _band_passed(samples: Samples) -> Samples:
    """90 to 1200 Hz, without the rumble and the hiss that mislead YIN."""
    size = fft.next_fast_len(len(samples), real=True)
    gain = np.interp(fft.rfftfreq(size, 1 / RATE), [50, 90, 1200, 1800], [0, 1, 1, 0])
    return fft.irfft(fft.rfft(samples, size) * gain, size)[: len(samples)].astype(np.float32)


def _voiced(band: Samples, periods: NDArray[np.int_]) -> NDArray[np.bool_]:
    """YIN names a period for every frame, even of noise, so check that the sound does repeat."""
    windows = sliding_window_view(np.pad(band, _PITCH_FRAME), _PITCH_FRAME // 2)
    starts = np.arange(len(periods)) * _HOP + 3 * _PITCH_FRAME // 4 - periods // 2
    now, later = windows[starts], windows[starts + periods]
    power = (np.square(now) + np.square(later)).sum(axis=1) / 2
    repeats = (now * later).sum(axis=1) > _PERIODIC * power
    return repeats & (power > power.max() / 10 ** (_FAINT / 10))
