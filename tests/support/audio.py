"""Recordings for the tests, made with PyAV from the sample lecture or from pure signals."""

from fractions import Fraction
from functools import cache

import av
import numpy as np

from lecturesearch.ingest.transcripts import read_cues
from lecturesearch.speech.decode import RATE, blocks
from tests.support.helpers import SAMPLE

RECORDING = SAMPLE / "4-storms/09-reading-a-weather-map.mp3"
CAPTIONS = read_cues(RECORDING.with_suffix(".vtt").read_bytes())
CODECS = {
    kind: codec
    for codec, kinds in {
        "libmp3lame": "mp3 avi",
        "aac": "m4a mp4 mkv mov flv f4v 3gp ts aac m4b mka",
        "pcm_s16le": "wav",
        "pcm_s16be": "aiff aif caf",
        "flac": "flac oga",
        "libopus": "ogg webm ogv weba",
        "wmav2": "wmv asf wma",
        "mp2": "mpg mpeg mp2",
        "ac3": "vob mts m2ts ac3",
    }.items()
    for kind in kinds.split()
}
VIDEO_CODECS = {
    kind: codec
    for codec, kinds in {
        "libx264": "mp4 mkv mov avi flv f4v 3gp ts mts m2ts",
        "libvpx": "webm ogv",
        "wmv2": "wmv asf",
        "mpeg2video": "mpg mpeg vob",
    }.items()
    for kind in kinds.split()
}
FORMATS = {"weba": "webm"}  # where FFmpeg does not know the suffix


def sound_of(path, start=0):
    return np.concatenate(list(blocks(path, start=start)))


@cache
def speech():
    return sound_of(RECORDING)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def noise(seconds, amplitude):
    return np.random.default_rng(0).normal(0, amplitude, round(seconds * RATE)).astype(np.float32)


def tone(seconds, hertz, amplitude=0.1):
    """A buzz with overtones, like a held vowel."""
    phase = 2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE
    return (amplitude * sum(np.sin(n * phase) / n for n in range(1, 6))).astype(np.float32)


def record(
    path,
    sound,
    *,
    at=0,
    lose=(0, 0),
    picture=0,
    rate=48_000,
    layout="stereo",
    vbr=False,
    codec=None,
    video_codec=None,
    prepare=lambda file: [],
    **options,
):
    """Write `sound` from the time `at`, less the span `lose`, and `picture` seconds of video.

    `prepare` may add tags and tracks to the open file, and returns those tracks' packets.
    """
    kind = path.suffix[1:]
    with av.open(path, "w", FORMATS.get(kind), options=options) as file:
        if picture:
            video = file.add_stream(video_codec or VIDEO_CODECS[kind], 5, width=64, height=32)
            video.gop_size = 10
            if kind in ("avi", "f4v"):  # they cannot note the delay that reordered frames cause
                video.max_b_frames = 0
        if sound is not None:
            track = file.add_stream(codec or CODECS[kind], rate, layout=layout)
            track.codec_context.qscale = vbr
            if track.name == "wmav2":
                track.bit_rate = 64_000
        packets = list(prepare(file))
        for number in range(5 * picture):
            frame = av.VideoFrame.from_ndarray(np.full((32, 64, 3), number % 256, np.uint8))
            frame.pts = number
            packets += video.encode(frame)
        packets += video.encode() if picture else []
        if sound is not None:
            whole = (sound * 32767).astype(np.int16)[None]
            frame = av.AudioFrame.from_ndarray(whole, format="s16", layout="mono")
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), at * RATE
            packets += track.encode(frame) + track.encode()
        packets.sort(key=lambda packet: packet.dts * packet.time_base)
        file.mux([p for p in packets if not lose[0] <= p.pts * p.time_base < lose[1]])
    return path
