"""Pitch and energy, a value every 10 ms."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft, ndimage

from lecturesearch.speech.decode import RATE, Samples

FRAMES_PER_SECOND = 100
_HOP = RATE // FRAMES_PER_SECOND
_LOWEST, _HIGHEST = 60, 500  # Hz, of a speaking voice
_PITCH_FRAME = 800
_DIP = 0.1  # YIN's threshold, under which a dip in the difference function is a period
_ENERGY_FRAME = 400
_MEL_BANDS = 26
_DYNAMIC_RANGE = 80  # decibels under the loudest band, where the others are floored
_PERIODIC = 0.5  # a voiced frame's correlation with itself one period later
_FAINT = 30  # decibels under the loudest frame, where hum would pass for a voice
_WILD = 10  # semitones from the median, where a value is likelier an octave error


def energy(samples: Samples) -> NDArray[np.float64]:
    """Each frame's mean level over the mel bands, in decibels: the 0th cepstral coefficient."""
    hann = np.hanning(_ENERGY_FRAME + 1)[:-1]
    power = abs(fft.rfft(hann * _frames(samples, _ENERGY_FRAME))) ** 2
    decibels = 10 * np.log10(np.maximum(1e-10, power @ _mel_filters().T))
    return np.maximum(decibels, decibels.max() - _DYNAMIC_RANGE).mean(axis=1)


def pitch(samples: Samples) -> NDArray[np.float64]:
    """Each frame's pitch in semitones above 1 Hz, by YIN and smoothed; NaN if it is not voiced."""
    band = _band_passed(samples)
    hertz = RATE / _yin(band)
    semitones = 12 * np.log2(hertz)
    voiced = _voiced(band, np.rint(RATE / hertz).astype(int))
    if voiced.any():
        voiced &= abs(semitones - np.median(semitones[voiced])) < _WILD
    voiced = ndimage.binary_opening(voiced)
    smoothed = np.full(len(hertz), np.nan)
    smoothed[voiced] = ndimage.median_filter(semitones[voiced], 5)
    return smoothed


def _frames(samples: Samples, length: int) -> Samples:
    """A row of `length` samples centred on each hop, with silence beyond the ends."""
    return sliding_window_view(np.pad(samples, length // 2), length)[::_HOP]


def _mel_filters() -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's mel scale: linear to 15 at 1 kHz, then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, _MEL_BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hertz = fft.rfftfreq(_ENERGY_FRAME, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, [0, 2 / (at[2] - at[0]), 0]) for at in corners])


def _yin(samples: Samples) -> NDArray[np.float64]:
    """Each frame's period in samples, by YIN (de Cheveigné and Kawahara, 2002) as librosa has it.

    The period is the first lag at which the frame differs little from itself, or else least.
    """
    shortest, longest = RATE // _HIGHEST, -(-RATE // _LOWEST)
    frames = _frames(samples, _PITCH_FRAME)
    spectrum = fft.rfft(frames, 2 * _PITCH_FRAME)
    correlation = fft.irfft(spectrum.real**2 + spectrum.imag**2)[:, : longest + 1]
    shifted_out = np.square(frames[:, :longest]).cumsum(axis=1)
    shifted_out[:, 0] = 0
    difference = 2 * (correlation[:, :1] - correlation[:, 1:]) - shifted_out  # from a lag of 1
    mean = difference.cumsum(axis=1) / np.arange(1, longest + 1)
    curve = (difference / (mean + np.finfo(float).tiny))[:, shortest - 1 :]

    padded = np.pad(curve, [(0, 0), (1, 1)], constant_values=np.inf)
    dips = (curve < padded[:, :-2]) & (curve <= padded[:, 2:]) & (curve < _DIP)
    best = np.where(dips.any(axis=1), dips.argmax(axis=1), curve.argmin(axis=1))
    # A parabola through the dip and its neighbours places it between two samples.
    before, at, after = (padded[np.arange(len(best)), best + i] for i in range(3))
    slope, bend = (after - before) / 2, after + before - 2 * at
    shift = np.divide(slope, bend, out=np.zeros(len(best)), where=abs(slope) < abs(bend))
    return shortest + best - shift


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
