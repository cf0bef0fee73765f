"""Copying a recording's sound and picture, and nothing else, into a file that browsers play."""

import errno
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import OutputContainer

from lecturesearch.errors import UnreadableError
from lecturesearch.speech import mp3
from lecturesearch.speech.container import origin, sound_track
from lecturesearch.speech.framing import before_tags
from lecturesearch.speech.inner_tags import without_camera_note, without_comments
from lecturesearch.speech.playable import codec_of, form_of, picture_track

_Source = av.AudioStream | av.VideoStream

_INDEX_FIRST = {"movflags": "faststart", "strict": "unofficial"}  # MP3 under 16 kHz is not official
_WRITERS: dict[str, tuple[str, dict[str, str]]] = {
    ".mp4": ("mp4", _INDEX_FIRST),
    ".m4a": ("mp4", _INDEX_FIRST),
    ".mov": ("mov", _INDEX_FIRST),
    ".webm": ("webm", {}),
    ".mkv": ("matroska", {}),
    ".mka": ("matroska", {}),
    ".ogg": ("ogg", {}),
    ".flac": ("flac", {}),
    ".wav": ("wav", {"rf64": "auto"}),
}
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_FAILED = "cannot be copied without its tags; export it again"
_REPEATABLE = {"fflags": "+bitexact"}  # no random ids, and no version of FFmpeg
_SAMPLE_SIZES = {"pcm_s16be": 2, "pcm_s24be": 3}  # bytes, which WAV wants in the other order
_OGG_HEADERS = (b"OpusHead", b"OpusTags", b"\x01vorbis", b"\x03vorbis", b"\x05vorbis")


def remux(source: Path, target: Path) -> None:
    """Write a new file in the source's `Form`, with its times and none of its tags.

    Nothing is decoded. Raises `UnreadableError` if the source is at fault, and `OSError` if the
    target cannot be written.
    """
    form = form_of(source)
    target.touch(exist_ok=False)  # whatever was there might be a link to someone's own file
    if form.suffix == ".mp3":
        _copy_frames(source, target)
        return
    writer, options = _WRITERS[form.suffix]
    with sound_track(source) as (container, sound):
        picture = picture_track(sound) if form.has_picture else None
        streams: list[_Source] = [picture, sound] if picture else [sound]
        zero, end = origin(sound), before_tags(source)
        try:
            with av.open(
                f"file:{target}", "w", writer, container_options=options | _REPEATABLE
            ) as out:
                tracks = {one.index: _Track(one, out, zero, end) for one in streams}
                for packet in container.demux(streams):
                    tracks[packet.stream.index].copy(packet)
        except (av.FFmpegError, OSError, ValueError) as error:
            # FFmpeg also gives other system errors, for data that it does not like.
            if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
                raise OSError(error.errno, error.strerror, str(target)) from error
            raise UnreadableError(_FAILED) from error


def _copy_frames(source: Path, target: Path) -> None:
    """Copy an MP3 by frames, since FFmpeg passes on tags between them, and moves the start."""
    with source.open("rb") as file:
        data = file.read(before_tags(source))
    with target.open("wb") as file:
        file.writelines(data[frame] for frame in mp3.frames(data))
    if not target.stat().st_size:
        raise UnreadableError(_FAILED)


class _Track:
    """One track on its way from the source to the new file."""

    def __init__(self, source: _Source, out: OutputContainer, zero: float, end: int) -> None:
        """`zero` is the time stamp of 0:00, and `end` is where the source's last tags begin."""
        self._out, self._zero, self._end = out, zero, end
        self._codec, self._is_picture = codec_of(source), source.type == "video"
        self._kind, headers = source.container.format.name, source.codec_context.extradata or b""
        self._has_start_codes = not headers.startswith(b"\x01")
        self._swapped = _SAMPLE_SIZES.get(self._codec) if out.format.name == "wav" else None
        self._last_dts = -(2**62)
        self._has_begun = self._has_shown = self._lacks_key_frame = False
        self._target: Any
        if self._swapped and isinstance(source, av.AudioStream):
            codec = self._codec.replace("be", "le")
            self._target = out.add_stream(
                codec, source.codec_context.rate, layout=source.codec_context.layout.name
            )
        else:
            self._target = out.add_stream_from_template(source, opaque=True)
        if self._codec == "vorbis":
            self._target.codec_context.extradata = without_comments(headers)
        if self._codec == "hevc" and out.format.name != "matroska":
            self._target.codec_context.codec_tag = "hvc1"  # Safari plays no other

    def copy(self, packet: "av.Packet[Any]") -> None:
        """Write what is wanted of a packet."""
        if not packet.size or not self._is_wanted(packet):
            return
        if (data := self._cleaned(packet)) is not None:
            if not data:
                return
            packet = _with_data(packet, data)
        shift = round(self._zero / packet.time_base)
        if packet.pts is not None:
            packet.pts -= shift
        if packet.dts is not None:
            # Recorders repeat a time stamp now and then, which writers refuse.
            self._last_dts = packet.dts = max(packet.dts - shift, self._last_dts + 1)
            packet.pts = packet.dts if packet.pts is None else max(packet.pts, packet.dts)
        packet.stream = self._target
        self._out.mux(packet)

    def _is_wanted(self, packet: "av.Packet[Any]") -> bool:
        """Whether it is played, or is needed to decode the first thing that is."""
        self._has_begun |= packet.is_keyframe or not self._is_picture
        if not self._has_begun:
            return False
        # A quick trim leaves what was cut in the file, and only marks it.
        if packet.is_discard:
            self._lacks_key_frame |= self._has_shown and self._is_picture and packet.is_keyframe
            return not self._has_shown
        if self._lacks_key_frame and not packet.is_keyframe:
            raise UnreadableError("still holds parts that were cut from it; export it again")
        self._has_shown, self._lacks_key_frame = True, False
        return True

    def _cleaned(self, packet: "av.Packet[Any]") -> bytes | None:
        """The data that is written, or `None` if it is the packet's own."""
        if self._codec == "h264":
            return without_camera_note(memoryview(packet), has_start_codes=self._has_start_codes)
        if self._swapped:
            whole = packet.size // self._swapped * self._swapped
            return (
                np.frombuffer(bytes(packet), np.uint8, whole)
                .reshape(-1, self._swapped)[:, ::-1]
                .tobytes()
            )
        if self._kind == "ogg":  # each link of a chain has headers and tags of its own
            if bytes(packet).startswith(_OGG_HEADERS):
                return b""
            if packet.has_sidedata("strings_metadata") or packet.has_sidedata("metadata_update"):
                return bytes(packet)
        is_bare = self._kind in ("aac", "flac", "wav")
        if is_bare and packet.pos is not None and packet.pos + packet.size > self._end:
            return bytes(packet)[: max(0, self._end - packet.pos)]
        return None


def _with_data(packet: "av.Packet[Any]", data: bytes) -> "av.Packet[Any]":
    """A packet with the same times and other data. What was attached to it is left behind."""
    new: av.Packet[Any] = av.Packet(len(data))
    new.update(data)
    new.time_base, new.pts, new.dts = packet.time_base, packet.pts, packet.dts
    new.duration, new.is_keyframe = packet.duration, packet.is_keyframe
    return new
