"""Cutting a recording at pauses into passages of speech that fit Whisper's window."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from lecturesearch.speech.decode import RATE, Samples, blocks

_FRAME = 512  # samples to one verdict of the voice detector
_FRAMES_PER_SECOND = RATE / _FRAME
_WINDOW = int(30 * _FRAMES_PER_SECOND)
_LOOK_AHEAD = 2 * _WINDOW
_MARGIN = 12  # frames kept on each side of speech


class Passage(NamedTuple):
    """Speech with its long pauses taken out."""

    samples: Samples
    frame_times: NDArray[np.float64]  # when each frame of the samples starts in the recording
    is_speech: NDArray[np.bool_]  # by frame
    until: float

    def in_recording(self, start: float, end: float) -> tuple[float, float]:
        """A word's times in the recording, without the pause that Whisper counts as part of it."""
        first = min(round(start * _FRAMES_PER_SECOND), len(self.frame_times) - 1)
        frames = np.arange(first, len(self.frame_times))
        frames = frames[: max(1, round(end * _FRAMES_PER_SECOND) - first)]
        if self.is_speech[frames].any():
            frames = frames[self.is_speech[frames]]
        times = self.frame_times[frames]
        pauses = np.flatnonzero(np.diff(times) * _FRAMES_PER_SECOND > _MARGIN) + 1
        times = max(reversed(np.split(times, pauses)), key=len)
        return round(float(times[0]), 3), round(float(times[-1]) + 1 / _FRAMES_PER_SECOND, 3)


def passages(path: Path, start: float) -> Iterator[Passage]:
    """The passages of speech from `start` seconds on.

    Each depends only on the sound after the one before, so a run can resume at any `until`.
    """
    from faster_whisper.vad import get_vad_model  # only after `models.load`; see there

    position = round(start * RATE)
    sound, ahead = blocks(path, start=start), np.zeros(0, np.float32)
    while True:
        while len(ahead) < _LOOK_AHEAD * _FRAME and (block := next(sound, None)) is not None:
            ahead = np.concatenate([ahead, block])
        count = min(len(ahead) // _FRAME, _LOOK_AHEAD)
        if not count:
            return
        frames = ahead[: count * _FRAME].reshape(count, _FRAME)
        chance = get_vad_model()(frames.flatten()).ravel()  # a copy, since it writes to its input
        is_speech = _is_speech(chance)
        kept = np.flatnonzero(ndimage.binary_dilation(is_speech, iterations=_MARGIN))
        cut = _cut(chance, kept)
        kept = kept[kept < cut]
        if is_speech[kept].any():
            times = (position + kept * _FRAME) / RATE
            until = (position + cut * _FRAME) / RATE
            # The detector is a little late for a word that opens with a hiss.
            spoken = ndimage.binary_dilation(is_speech, iterations=2)
            yield Passage(frames[kept].ravel(), times, spoken[kept], until)
        position, ahead = position + cut * _FRAME, ahead[cut * _FRAME :]


def _is_speech(chance: Samples) -> NDArray[np.bool_]:
    """Speech is likely for three frames running, and lasts for as long as it is plausible."""
    return ndimage.binary_propagation(ndimage.binary_erosion(chance > 0.5), mask=chance > 0.25)


def _cut(chance: Samples, kept: NDArray[np.intp]) -> int:
    """The frame in the clearest pause shortly before the window is full, or the look-ahead ends."""
    if len(kept) <= _WINDOW and len(chance) < _LOOK_AHEAD:
        return len(chance)
    limit = kept[_WINDOW] if len(kept) > _WINDOW else len(chance) - _MARGIN
    earliest = limit - _WINDOW // 4
    # The wide average finds a long pause, and the narrow one its middle or a short one.
    busy = ndimage.uniform_filter1d(chance, 2 * _MARGIN) + ndimage.uniform_filter1d(chance, 3)
    return int(earliest + np.argmin(busy[earliest:limit]))
