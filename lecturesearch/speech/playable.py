"""Which tracks of a recording browsers can play, and in what container."""

from pathlib import Path
from typing import NamedTuple

import av

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.kinds import VIDEOS, suffix_of
from lecturesearch.speech.container import is_still, sound_track

_PICTURES = {"h264", "hevc", "av1", "vp8", "vp9"}
_PCM = {f"pcm_{kind}" for kind in "u8 s16le s24le s32le f32le alaw mulaw".split()}
_BIG_ENDIAN = {"pcm_s16be", "pcm_s24be"}
_SOUNDS = {"aac", "mp3", "opus", "vorbis", "flac"} | _PCM | _BIG_ENDIAN
# The first that takes both codecs is used. Matroska takes any, but fewer browsers take it.
_WITH_PICTURE = (
    (".webm", {"vp8", "vp9", "av1"}, {"opus", "vorbis"}),
    (".mp4", _PICTURES - {"vp8"}, {"aac", "mp3", "opus", "flac"}),
    (".mov", {"h264", "hevc"}, _PCM | _BIG_ENDIAN),
    (".mkv", _PICTURES, _SOUNDS),
)
# By FFmpeg's name for the source. These containers have no clock, so a late start would be lost.
_SOUND_ALONE = (
    (".mp3", {"mp3"}, {"mp3"}),
    (".flac", {"flac"}, {"flac"}),
    (".ogg", {"ogg"}, {"opus", "vorbis", "flac"}),
    (".wav", {"wav", "aiff", "caf"}, _PCM | _BIG_ENDIAN),
)
_ADVICE = "convert it to MP4 with H.264 and AAC, or to MP3"


class Form(NamedTuple):
    """The kind of file that a recording is published as."""

    suffix: str
    has_picture: bool
    loss: str = ""  # why its picture is left out, as the rest of a sentence about the file


def form_of(path: Path) -> Form:
    """How a recording is published. Raises `UnreadableError` if browsers cannot play its sound."""
    with sound_track(path) as (container, track):
        sound, kind = codec_of(track), container.format.name
        video = picture_track(track) if suffix_of(path.name) in VIDEOS else None
        picture = codec_of(video) if video else ""
    if sound not in _SOUNDS:
        raise UnreadableError(f"has sound that browsers cannot play ({sound}); {_ADVICE}")
    for suffix, pictures, sounds in _WITH_PICTURE:
        if picture in pictures and sound in sounds:
            return Form(suffix, has_picture=True)
    loss = picture and (
        f"has a picture that browsers cannot show ({picture}), so only its sound is published; "
        "convert it to MP4 with H.264"
    )
    for suffix, kinds, sounds in _SOUND_ALONE:
        if kind in kinds and sound in sounds:
            return Form(suffix, False, loss)
    if sound in ("opus", "vorbis"):
        return Form(".webm", False, loss)
    return Form(".m4a" if sound in ("aac", "mp3", "flac") else ".mka", False, loss)


def picture_track(sound: av.AudioStream) -> av.VideoStream | None:
    """The video that a player would show with this sound, if there is any."""
    videos = [video for video in sound.container.streams.video if not is_still(video)]
    default = av.stream.Disposition.default
    return max(videos, key=lambda video: default in video.disposition, default=None)


def codec_of(track: av.AudioStream | av.VideoStream) -> str:
    """The name of a track's format, whichever decoder reads it."""
    return track.codec_context.codec.canonical_name if track.codec_context else "unknown"
