"""A recording as 16 kHz mono samples, on the timeline that a browser's player shows."""

from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from lecturesearch.speech.container import decoded, duration, origin, sound_track

__all__ = ["RATE", "Samples", "blocks", "duration", "excerpt"]

RATE = 16_000
Samples = NDArray[np.float32]

_JITTER = 0.05  # seconds; a longer jump in the time stamps is a gap in the sound
_RUN_UP = 0.5  # seconds that a decoder needs to settle after a seek


def blocks(path: Path, *, start: float = 0) -> Iterator[Samples]:
    """The sound from `start` on, at most a second at a time.

    This decodes from the beginning: after a seek, the samples would not be exactly the same.
    """
    with sound_track(path) as (container, track):
        yield from _from(round(start * RATE), _pieces(container, track))


def excerpt(path: Path, start: float, end: float) -> Samples:
    """The sound between two times, by seeking. It is shorter if the recording ends first."""
    wanted = round((end - start) * RATE)
    parts = [np.zeros(0, np.float32)]
    with sound_track(path) as (container, track):
        if start > _RUN_UP:
            try:
                _seek(container, track, start - _RUN_UP)
            except av.FFmpegError:  # as some formats answer a time past their end
                return parts[0]
        for block in _from(round(start * RATE), _pieces(container, track)):
            parts.append(block)
            if sum(map(len, parts)) >= wanted:
                break
    return np.concatenate(parts)[:wanted]


def _seek(container: InputContainer, track: av.AudioStream, seconds: float) -> None:
    """Go to a packet of sound at or before a time."""
    stamp = seconds + origin(track)
    if container.format.name in ("mpeg", "mpegts") and track.time_base:
        # Sound and picture of one moment may lie seconds apart in these.
        container.seek(round(stamp / track.time_base), stream=track)
    else:
        container.seek(round(stamp * av.time_base))


def _from(position: int, pieces: Iterator[tuple[int, Samples]]) -> Iterator[Samples]:
    """The samples from `position` on, with silence wherever there are none."""
    for first, samples in pieces:
        for gap in range(first - position, 0, -RATE):
            yield np.zeros(min(gap, RATE), np.float32)
        if first + len(samples) > position:
            yield samples[max(0, position - first) :]
            position = first + len(samples)


def _pieces(container: InputContainer, track: av.AudioStream) -> Iterator[tuple[int, Samples]]:
    """Resampled sound, each piece with the index of its first sample on the timeline."""
    zero = origin(track)
    resampler, shape = av.AudioResampler(), None
    clock, position = -np.inf, 0

    def resampled(frame: av.AudioFrame | None) -> Iterator[tuple[int, Samples]]:
        nonlocal position
        for piece in resampler.resample(frame):
            yield position, piece.to_ndarray()[0].astype(np.float32) / 32768
            position += piece.samples

    for packet in container.demux(track):
        for frame in decoded(track, packet) or []:
            time = max(clock, 0) if frame.time is None else frame.time - zero
            frame_shape = (frame.sample_rate, frame.format.name, frame.layout.name)
            if time > clock + _JITTER or frame_shape != shape:
                yield from resampled(None)
                # Integers, because FFmpeg then mixes channels without making them louder.
                resampler = av.AudioResampler("s16", "mono", RATE, frame_size=RATE)
                shape, clock = frame_shape, max(clock, time)
                position = round(clock * RATE)
            yield from resampled(frame)
            clock += frame.samples / frame.sample_rate
    yield from resampled(None)
