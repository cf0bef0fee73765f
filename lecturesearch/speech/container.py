"""Opening a recording safely, and telling whether all of it is there."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

from lecturesearch.errors import UnreadableError
from lecturesearch.speech.framing import ends_early
from lecturesearch.text.wording import clock

# FFmpeg picks a reader by content, and some readers follow names in a file. These do not.
_SELF_CONTAINED = {
    "format_whitelist": (
        "aac,ac3,aiff,amr,asf,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,wav"
    ),
    "protocol_whitelist": "file",
}
# Tags need not be UTF-8. PyAV 19, which needs Python 3.12, accepts that unasked.
_ANY_TAGS: dict[str, Any] = (
    {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
)
# Their clocks start anywhere, and a player counts from the first sound or picture.
_STREAMED = ("asf", "flv", "mpeg", "mpegts")
_LONGEST_STEP = 600  # seconds between two packets of a stream's sound; more is a new clock
# FFmpeg guesses the length of these, or miscounts it when one track starts late.
_NO_LENGTH = ("aac", "ac3", "amr", "asf", "avi", "eac3", "mpeg", "mpegts")
_MOST_HOURS = 48
_PACKETS_PER_TRIAL = 50


@contextmanager
def sound_track(path: Path) -> Iterator[tuple[InputContainer, av.AudioStream]]:
    """Open a recording, and give it with the sound track that a player would choose."""
    try:
        with av.open(f"file:{path}", container_options=_SELF_CONTAINED, **_ANY_TAGS) as container:
            tracks = container.streams.audio
            if not tracks:
                raise UnreadableError("has no sound track")
            track = max(tracks, key=lambda track: Disposition.default in track.disposition)
            if not track.codec_context:
                raise UnreadableError("has sound in a format that cannot be decoded")
            yield container, track
    except av.FFmpegError as error:
        # Some readers answer bad data with "operation not permitted".
        if error.errno in (errno.ENOENT, errno.EACCES, errno.EISDIR):
            raise UnreadableError(f"cannot be opened: {error.strerror}") from error
        raise UnreadableError("is cut off or damaged, or is not a recording") from error
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise UnreadableError(f"cannot be opened: {error.strerror}") from error


def origin(track: av.AudioStream) -> float:
    """The time stamp that a player shows as 0:00. In MP3 it is past the encoder's delay."""
    container = track.container
    if container.format.name not in ("mp3", *_STREAMED):
        return 0
    streams = [track] if container.format.name == "mp3" else [track, *container.streams.video]
    starts = (
        float(one.start_time * one.time_base)
        for one in streams
        if one.start_time is not None and one.time_base and not is_still(one)
    )
    return min(starts, default=0)


def is_still(stream: Stream) -> bool:
    """Whether a stream holds cover art or the pictures of chapters, and no video."""
    return bool(stream.disposition & (Disposition.attached_pic | Disposition.timed_thumbnails))


def duration(path: Path) -> float:
    """When the sound ends, in seconds. Refuses a file that is cut off, damaged or has no sound.

    Headers may give no length or a guess, so this reads every packet, but decodes few.
    """
    with sound_track(path) as (container, track):
        kind, zero = container.format.name, origin(track)
        ends = dict.fromkeys(range(len(container.streams)), 0.0)
        packets = tried = failed = header_size = 0
        for packet in container.demux():
            if packet.pts is None or packet.stream_index not in ends:
                continue
            unit = packet.time_base
            end = (packet.pts + (packet.duration or 0)) * unit.numerator / unit.denominator - zero
            if packet.stream_index == track.index:
                if packets and kind in ("mpeg", "mpegts", "ogg"):
                    _require_one_clock(ends[track.index], end)
                header_size = header_size or packet.pos or 0
                if packets % _PACKETS_PER_TRIAL == 0:
                    tried += 1
                    failed += decoded(track, packet) is None
                packets += 1
            ends[packet.stream_index] = max(ends[packet.stream_index], end)
        if track.duration and track.time_base and "matroska" not in kind:
            found, promised = ends[track.index], float(track.duration * track.time_base)
        else:  # Matroska states only the length of its longest track
            found, promised = max(ends.values()), (container.duration or 0) / av.time_base
        if kind in _NO_LENGTH or _is_guess(promised, track, path.stat().st_size, header_size):
            promised = 0
        # Some writers count the time before the first packet as part of the length.
        if found + max(0, zero) < promised - max(1, promised / 500):
            raise UnreadableError(f"is cut off: it ends at {clock(found)} of {clock(promised)}")
        if ends_early(path, kind):
            raise UnreadableError(f"is cut off: it ends at {clock(found)}")
        if not packets:
            raise UnreadableError("has an empty sound track")
        if failed > tried / 10:
            raise UnreadableError("is damaged: its sound cannot be decoded")
        if found > _MOST_HOURS * 3600:
            raise UnreadableError(
                f"runs to {clock(found)}, past the limit of {_MOST_HOURS} hours; split it up"
            )
        return ends[track.index]


def decoded(track: av.AudioStream, packet: "av.Packet[Any]") -> list[av.AudioFrame] | None:
    """The sound in a packet, or `None` if it is damaged."""
    try:
        return track.decode(packet)
    except av.FFmpegError:
        return None


def _is_guess(seconds: float, track: av.AudioStream, size: int, header_size: int) -> bool:
    """Whether FFmpeg, finding no length in the header, worked one out from the bit rate."""
    return 0.99 * (size - header_size) <= seconds * (track.codec_context.bit_rate or 0) / 8 <= size


def _require_one_clock(reached: float, end: float) -> None:
    """Refuse a jump in a stream's time stamps, since no seek could then be trusted."""
    if not -1 < end - reached < _LONGEST_STEP:
        raise UnreadableError(
            f"has times that jump at {clock(reached)}, as joined files do; convert it to MP4 or MP3"
        )
