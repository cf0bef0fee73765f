"""Whether cues begin where the speech resumes after a pause, which holds in any language."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lecturesearch.model import Cue
from lecturesearch.speech.decode import excerpt
from lecturesearch.speech.loudness import FRAMES_PER_SECOND, SILENT, levels, quiet_and_loud

_HEARD = 600  # seconds from the middle of the recording
_FEWEST_CUES = 8
_RISE = 8  # frames on each side of a moment, over which the sound is seen to rise
_SLACK = FRAMES_PER_SECOND // 2  # frames by which all cues may be early or late
_LEAST_RISE = 0.2  # of the way from quiet to loud, on average, which one lucky cue cannot give
_BEYOND_CHANCE = 5.5  # standard deviations; the captions of other lectures reach about 4.5


def starts_at_pauses(path: Path, length: float, cues: Sequence[Cue]) -> bool:
    """Whether the sound rises at the cues' starts far more than if they were all moved.

    Captions that break lines with no regard to pauses fail, as do those of a minute or so.
    """
    first = max(0, (length - _HEARD) / 2)
    heard = levels(excerpt(path, first, first + _HEARD))
    frames = {int((cue.start - first) * FRAMES_PER_SECOND) for cue in cues if cue.start is not None}
    starts = [frame for frame in frames if 0 < frame < len(heard)]
    if len(starts) < _FEWEST_CUES or len(heard) < 10 * _SLACK:
        return False
    quiet, loud = quiet_and_loud(heard)
    if loud < SILENT or loud - quiet < 1:
        return False
    voice = np.convolve(np.interp(heard, [quiet, loud], [0, 1]), np.full(10, 0.1), "same")
    rise = np.roll(voice, -_RISE) - np.roll(voice, _RISE)
    marks = np.bincount(starts, minlength=len(heard))
    by_shift = np.fft.irfft(np.fft.rfft(rise) * np.fft.rfft(marks).conj(), len(heard))
    best = np.roll(by_shift, _SLACK)[: 2 * _SLACK + 1].max()
    return bool(best > _BEYOND_CHANCE * by_shift.std() and best / len(starts) > _LEAST_RISE)
