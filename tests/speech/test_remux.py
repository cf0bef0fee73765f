"""A published recording has its source's sound, picture and times, and none of its tags."""

from fractions import Fraction

import av
import numpy as np
import pytest
from av.stream import Disposition

from lecturesearch.errors import UnreadableError
from lecturesearch.speech.decode import RATE, duration
from lecturesearch.speech.playable import form_of
from lecturesearch.speech.remux import remux
from tests.support.audio import CODECS, RECORDING, VIDEO_CODECS, noise, record, sound_of, tone

pytestmark = pytest.mark.slow

BEEP_AT_SIX = np.concatenate([noise(6, 0.002), tone(1, 220), noise(3, 0.002)])
SECRET = b"Sam Private"
TAGS = dict.fromkeys(["artist", "title", "comment", "make", "model"], SECRET.decode()) | {
    "location": "+48.8577+002.2950/",
    "creation_time": "2024-03-01T10:00:00Z",
}
STRUCTURAL = {"major_brand", "minor_version", "compatible_brands", "encoder", "DURATION"}
STRUCTURAL |= {"language", "handler_name", "vendor_id"}
# The source's suffix and its options, and the published suffix.
PLAYABLE = [
    *((kind, {}, kind) for kind in "mp3 m4a wav flac ogg mp4 webm".split()),
    *((kind, {}, "mp4") for kind in "mkv mov avi flv f4v 3gp ts".split()),
    *((kind, {}, "m4a") for kind in "aac m4b mka".split()),
    *((kind, {}, "wav") for kind in "aiff caf".split()),
    ("oga", {}, "ogg"),
    ("ogv", {}, "webm"),
    ("weba", {}, "webm"),
    ("aiff", {"codec": "pcm_s24be"}, "wav"),
    ("wav", {"codec": "libmp3lame", "rate": 8000}, "m4a"),
    ("m2ts", {"codec": "aac", "output_ts_offset": "5000"}, "mp4"),
    ("mov", {"codec": "pcm_s16be"}, "mov"),
    ("mkv", {"codec": "libopus"}, "mp4"),
    ("mkv", {"codec": "flac", "video_codec": "libvpx-vp9"}, "mp4"),
    ("mkv", {"video_codec": "libvpx"}, "mkv"),
    ("mov", {"codec": "pcm_s16be", "video_codec": "mpeg4"}, "mka"),
    ("avi", {"video_codec": "mpeg4"}, "m4a"),
]


def tag(file):
    file.metadata.update(TAGS)
    for stream in file.streams:
        stream.metadata.update(title=SECRET.decode(), handler_name=SECRET.decode())
    if file.format.name in ("mp4", "mov", "ipod", "matroska", "webm", "mp3"):
        chapter = {"id": 1, "start": 0, "end": 5, "time_base": Fraction(1)}
        file.set_chapters([chapter | {"metadata": {"title": SECRET.decode()}}])
    return []


def made(folder, kind, prepare=tag, **options):
    picture = 10 * (kind in VIDEO_CODECS)
    return record(folder / f"a.{kind}", BEEP_AT_SIX, picture=picture, prepare=prepare, **options)


def published(source, name="out"):
    remux(source, target := source.with_name(name + form_of(source).suffix))
    return target


def onset(path):
    return np.argmax(abs(sound_of(path)) > 0.05) / RATE


def pictures(path):
    """The time and the brightness of each."""
    with av.open(path) as file:
        return [
            (one.time, int(one.to_ndarray(format="gray")[0, 0])) for one in file.decode(video=0)
        ]


@pytest.mark.parametrize(("kind", "options", "suffix"), PLAYABLE)
def test_the_copy_has_the_same_times_and_no_tags(tmp_path, kind, options, suffix):
    source = made(tmp_path, kind, **options)
    before, copy = source.read_bytes(), published(source)
    assert (copy.suffix, source.read_bytes()) == (f".{suffix}", before)
    assert SECRET not in copy.read_bytes()
    assert copy.read_bytes() == published(source, "again").read_bytes()
    assert duration(copy) == pytest.approx(duration(source), abs=0.03)
    assert onset(copy) == pytest.approx(onset(source), abs=0.01)
    with av.open(copy) as file:
        assert {key for part in (file, *file.streams) for key in part.metadata} <= STRUCTURAL
        assert (file.chapters(), len(file.streams)) == ([], 1 + form_of(source).has_picture)
    if form_of(source).has_picture:
        times, shades = zip(*pictures(copy), strict=True)
        assert list(shades) == [shade for _, shade in pictures(source)]
        assert np.diff(times) == pytest.approx(0.2, abs=0.002)
    if suffix in ("mp4", "m4a", "mov"):
        assert copy.read_bytes().index(b"moov") < copy.read_bytes().index(b"mdat")


@pytest.mark.parametrize(("kind", "options", "_"), PLAYABLE)
def test_the_copy_plays_in_a_browser_and_seeks(tmp_path, page, kind, options, _):
    source = made(tmp_path, kind, **options)
    copy = published(source)
    (tmp_path / "a.html").write_text(f'<video src="{copy.name}" muted></video>')
    page.goto((tmp_path / "a.html").as_uri())
    video = "document.querySelector('video')"
    page.wait_for_function(f"{video}.readyState > 1")
    assert page.evaluate(f"{video}.duration") == pytest.approx(duration(source), abs=0.6)
    page.evaluate(f"{video}.currentTime = 7; {video}.play()")
    page.wait_for_function(f"{video}.currentTime > 7.1 && !{video}.seeking")
    assert page.evaluate(f"{video}.videoWidth") == 64 * form_of(source).has_picture


@pytest.mark.parametrize("kind", "wmv wma mpg vob mts mp2 ac3".split())
def test_sound_that_no_browser_plays_is_named_with_what_to_do(tmp_path, kind):
    with pytest.raises(UnreadableError, match=rf"cannot play \({CODECS[kind]}\); convert it"):
        form_of(made(tmp_path, kind))


@pytest.mark.parametrize("kind", ["mp4", "mkv", "webm", "ts"])
def test_sound_that_starts_late_still_does(tmp_path, kind):
    source = record(tmp_path / f"a.{kind}", tone(2, 220), picture=10, at=3)
    assert onset(published(source)) == pytest.approx(3, abs=0.03)


def test_a_phones_video_stays_upright(tmp_path):
    def turn(file):
        file.streams.video[0].set_display_rotation(90)
        return []

    with av.open(published(made(tmp_path, "mov", turn))) as file:
        assert next(file.decode(video=0)).rotation == 90


def test_hevc_is_marked_as_safari_needs(tmp_path):
    source = made(tmp_path, "mkv", video_codec="libx265")
    assert b"hvc1" in (copy := published(source)).read_bytes()
    assert len(pictures(copy)) == 50


@pytest.mark.parametrize("kind", ["mp3", "flac", "mp4"])
def test_cover_art_is_left_out(tmp_path, kind):
    def cover(file):
        art = file.add_stream("png", 1, width=8, height=8, pix_fmt="rgb24")
        art.disposition = Disposition.attached_pic.value
        return art.encode(av.VideoFrame(8, 8, "rgb24")) + art.encode()

    source = record(tmp_path / f"a.{kind}", BEEP_AT_SIX, prepare=cover)
    assert b"PNG\r\n" in source.read_bytes()
    assert b"PNG\r\n" not in published(source).read_bytes()
    assert form_of(source)[1:] == (False, "")


def test_other_tracks_are_left_out(tmp_path):
    def location(file):
        packet = av.Packet(SECRET)
        packet.stream, packet.time_base = file.add_data_stream("bin_data"), Fraction(1)
        packet.pts = packet.dts = 1
        return [packet]

    source = made(tmp_path, "ts", location)
    assert SECRET in source.read_bytes()
    assert SECRET not in published(source).read_bytes()


def ape_tag(value):
    item = len(value).to_bytes(4, "little") + bytes(4) + b"Artist\0" + value
    sizes = b"".join(n.to_bytes(4, "little") for n in (2000, len(item) + 32, 1, 0))
    return item + b"APETAGEX" + sizes + bytes(8)


@pytest.mark.parametrize("kind", ["mp3", "flac", "aac", "wav"])
def test_tags_at_the_end_are_left_out(tmp_path, kind):
    source = made(tmp_path, kind)
    plain = published(source, "plain").read_bytes()
    lyrics = b"LYRICSBEGIN" + SECRET + b"%06dLYRICS200" % (11 + len(SECRET))
    ending = ape_tag(SECRET * 99) + lyrics + (b"TAG" + SECRET).ljust(128, b"\0")
    source.write_bytes(source.read_bytes() + ending)
    assert duration(source) == pytest.approx(10, abs=0.06)
    assert published(source).read_bytes() == plain


@pytest.mark.parametrize("kind", ["mp3", "ogg"])
def test_joined_files_lose_the_tags_between_them(tmp_path, kind):
    options = {"write_xing": "0", "write_id3v1": "1"} if kind == "mp3" else {}
    source = record(tmp_path / f"b.{kind}", noise(0.2, 0.002), prepare=tag, **options)
    source.write_bytes(source.read_bytes() + made(tmp_path, kind, **options).read_bytes())
    assert SECRET not in (copy := published(source)).read_bytes()
    assert onset(copy) == pytest.approx(onset(source), abs=0.25)


def test_an_mp3_keeps_every_sample(tmp_path):
    remux(RECORDING, tmp_path / "a.mp3")
    assert np.array_equal(sound_of(tmp_path / "a.mp3"), sound_of(RECORDING))


def test_vorbis_comments_in_the_codecs_own_headers_are_left_out(tmp_path):
    def allow(file):
        file.streams.audio[0].options = {"strict": "experimental"}
        return []

    plain = record(tmp_path / "plain.mka", BEEP_AT_SIX, codec="vorbis", prepare=allow)
    with av.open(plain) as file, av.open(source := tmp_path / "a.mka", "w") as out:
        headers = file.streams.audio[0].codec_context.extradata
        comments = b"\x03vorbis" + len(SECRET).to_bytes(4, "little") + SECRET + bytes(4) + b"\1"
        track = out.add_stream_from_template(file.streams.audio[0])
        parts = [bytes([2, 30, len(comments)]), headers[3:33], comments, headers[33 + headers[2] :]]
        track.codec_context.extradata = b"".join(parts)
        for packet in filter(lambda packet: packet.size, file.demux()):
            packet.stream = track
            out.mux(packet)
    assert SECRET in source.read_bytes()
    assert SECRET not in (copy := published(source)).read_bytes()
    assert onset(copy) == pytest.approx(onset(source), abs=0.01)


def rewritten(source, target, change):
    """Copy every packet, after `change` has had it."""
    with av.open(source) as file, av.open(target, "w") as out:
        tracks = [out.add_stream_from_template(stream) for stream in file.streams]
        for packet in filter(lambda packet: packet.size, file.demux()):
            track = tracks[packet.stream.index]
            for changed in change(packet):
                changed.stream = track
                out.mux(changed)
    return target


@pytest.mark.parametrize("kind", ["ts", "mp4"])
def test_a_camcorders_note_in_the_picture_is_left_out(tmp_path, kind):
    note = bytes.fromhex("17ee8c60f84d11d98cd60800200c9a66") + b"MDPM" + SECRET
    unit = bytes([6, 5, len(note)]) + note + b"\x80"

    def noted(packet):
        if packet.stream.type != "video":
            return [packet]
        new = av.Packet(len(unit).to_bytes(4) + unit + bytes(packet))
        for field in ("time_base", "pts", "dts", "duration", "is_keyframe"):
            setattr(new, field, getattr(packet, field))
        return [new]

    source = rewritten(plain := made(tmp_path, "mp4", lambda _: []), tmp_path / f"b.{kind}", noted)
    assert SECRET in source.read_bytes()
    assert SECRET not in (copy := published(source)).read_bytes()
    assert [shade for _, shade in pictures(copy)] == [shade for _, shade in pictures(plain)]


def edited(source, *spans):
    """Give each track of an MP4, whose index is last, a list of the spans that are played."""
    data = source.read_bytes()
    moov = data.rindex(b"moov") - 4
    with av.open(source) as file:
        scales = [stream.time_base.denominator for stream in file.streams]
    movie_scale = int.from_bytes(data[data.index(b"mvhd", moov) + 16 :][:4])
    at = moov
    for scale in scales:
        at = data.index(b"elst", at + 8) - 4
        delay = int.from_bytes(data[at + 20 : at + 24])
        rows = [n for a, b in spans for n in (movie_scale * (b - a), a * scale + delay, 1 << 16)]
        body = b"elst" + b"".join(n.to_bytes(4) for n in (0, len(spans), *rows))
        old = int.from_bytes(data[at : at + 4])
        data = data[:at] + (4 + len(body)).to_bytes(4) + body + data[at + old :]
        for box in (moov, data.rindex(b"trak", 0, at) - 4, at - 8):
            size = int.from_bytes(data[box : box + 4]) + 4 + len(body) - old
            data = data[:box] + size.to_bytes(4) + data[box + 4 :]
    source.write_bytes(data)
    return source


def test_a_quick_trim_keeps_its_times_and_shows_nothing_that_was_cut(tmp_path):
    source = edited(made(tmp_path, "mp4", lambda _: []), (3, 7))
    copy = published(source)
    assert onset(copy) == pytest.approx(3, abs=0.03)
    assert duration(copy) == pytest.approx(4, abs=0.05)
    assert pictures(copy)[:17] == pictures(source)[:17]
    assert len(pictures(copy)) <= 20


def test_a_cut_that_cannot_be_made_without_decoding_is_refused(tmp_path):
    source = edited(made(tmp_path, "mp4", lambda _: []), (0, 3), (7, 10))
    with pytest.raises(UnreadableError, match="parts that were cut"):
        published(source)


def test_nothing_is_written_through_a_link(tmp_path):
    source = made(tmp_path, "wav")
    before = source.read_bytes()
    (tmp_path / "out.wav").hardlink_to(source)
    with pytest.raises(FileExistsError):
        published(source)
    assert source.read_bytes() == before
