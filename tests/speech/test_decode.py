"""Every container gives the same sound at the same times, and a broken one gives a message."""

import subprocess
import sys

import av
import numpy as np
import pytest

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.kinds import RECORDINGS
from lecturesearch.speech.decode import RATE, duration, excerpt
from tests.support.audio import (
    CODECS,
    RECORDING,
    VIDEO_CODECS,
    noise,
    record,
    silence,
    sound_of,
    tone,
)

BEEP_AT_SIX = np.concatenate([noise(6, 0.002), tone(1, 220), noise(3, 0.002)])
INDEX_FIRST = {"movflags": "faststart"}
BARE = {"write_xing": "0", "id3v2_version": "0"}
ENDLESS = "ts mts m2ts mpg mpeg vob aac ac3 mp2".split()  # streams, which may stop anywhere


def onset(samples):
    return np.argmax(abs(samples) > 0.05) / RATE


def made(folder, kind, sound=BEEP_AT_SIX, **options):
    return record(folder / f"a.{kind}", sound, picture=10 * (kind in VIDEO_CODECS), **options)


@pytest.mark.slow
@pytest.mark.parametrize("kind", CODECS)
def test_each_container_keeps_its_times(tmp_path, kind):
    path = made(tmp_path, kind)
    whole, part = sound_of(path), excerpt(path, 5.25, 7.25)
    assert duration(path) == pytest.approx(10, abs=0.08)
    assert len(whole) / RATE == pytest.approx(10, abs=0.08)
    assert whole.dtype == np.float32
    assert onset(whole) == pytest.approx(6, abs=0.05)
    assert len(part) == 2 * RATE
    # After a seek in a program stream, the time stamps may be one frame out.
    slack = 0.035 if kind in ("mpg", "mpeg", "vob") else 0.003
    assert 5.25 + onset(part) == pytest.approx(onset(whole), abs=slack)
    assert np.array_equal(sound_of(path, 3.5), whole[round(3.5 * RATE) :])
    assert len(excerpt(path, 9, 12)) / RATE == pytest.approx(1, abs=0.08)
    assert len(excerpt(path, 60, 62)) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind", [kind for kind in VIDEO_CODECS if kind != "avi"]
)  # it has no clock
def test_sound_that_starts_after_the_picture_and_ends_before_it(tmp_path, kind):
    path = made(tmp_path, kind, tone(2, 220), at=3)
    assert duration(path) == pytest.approx(5, abs=0.08)
    assert onset(sound_of(path)) == pytest.approx(3, abs=0.05)
    assert onset(excerpt(path, 2, 4)) == pytest.approx(1, abs=0.05)


def test_every_kind_of_recording_is_tried():
    alike = {"m4v", "opus", "amr"}  # as MP4, as Ogg, and with a test of its own
    assert {f".{kind}" for kind in {*CODECS, *alike}} == RECORDINGS


def test_amr_is_read(tmp_path):
    frames = np.random.default_rng(0).integers(0, 256, (500, 32), np.uint8)
    frames[:, 0] = 0x3C  # 20 ms at 12.2 kbit/s; PyAV has no encoder for it
    (path := tmp_path / "a.amr").write_bytes(b"#!AMR\n" + frames.tobytes())
    assert duration(path) == pytest.approx(10, abs=0.03)
    assert len(sound_of(path)) / RATE == pytest.approx(10, abs=0.03)
    assert len(excerpt(path, 8, 12)) / RATE == pytest.approx(2, abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "start"),
    [("ts", 5000), ("ts", 95_440), ("mpg", 5000), ("flv", 5000), ("wmv", 5000)],
)
def test_a_stream_counts_from_its_own_start(tmp_path, kind, start):
    """The clock of a transport stream runs over at 95,444 seconds."""
    path = made(tmp_path, kind, output_ts_offset=str(start))
    assert duration(path) == pytest.approx(10, abs=0.08)
    assert onset(sound_of(path)) == pytest.approx(6, abs=0.05)
    assert onset(excerpt(path, 5, 7)) == pytest.approx(1, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["ts", "mpg", "ogg"])
def test_streams_joined_with_two_clocks_are_refused(tmp_path, kind):
    path = made(tmp_path, kind)
    path.write_bytes(path.read_bytes() + made(tmp_path, kind).read_bytes())
    with pytest.raises(UnreadableError, match=r"jump at 0:(09|10).*convert it to MP4"):
        duration(path)


def test_a_recording_over_the_limit_is_told_so(tmp_path):
    path = record(tmp_path / "a.webm", tone(2, 220), at=49 * 3600)
    with pytest.raises(UnreadableError, match=r"^runs to 49:00:0., past the limit of 48 hours"):
        duration(path)


@pytest.mark.slow
@pytest.mark.parametrize("vbr", [False, True])
@pytest.mark.parametrize("rate", [8000, 22_050, 44_100])
def test_an_mp3_with_no_length_header_is_cut_off_if_it_ends_inside_a_frame(tmp_path, rate, vbr):
    path = made(tmp_path, "mp3", noise(21, 0.1), rate=rate, vbr=vbr, **BARE)
    whole = path.read_bytes()
    for ending in (b"", b"TAG".ljust(128, b"\xff"), bytes(700), b"\r\n"):
        path.write_bytes(whole + ending)
        assert duration(path) == pytest.approx(21, abs=0.25)
    path.write_bytes(whole[: len(whole) // 4 + 7])
    with pytest.raises(UnreadableError, match=r"^is cut off: it ends at 0:05"):
        duration(path)


def test_a_gap_in_the_sound_does_not_move_what_follows(tmp_path):
    path = record(tmp_path / "a.webm", BEEP_AT_SIX, lose=(2, 5))
    assert onset(sound_of(path)) == pytest.approx(6, abs=0.05)


def test_a_change_of_sample_rate_midway(tmp_path):
    first = record(tmp_path / "a.mp3", silence(2), rate=44_100, **BARE).read_bytes()
    second = record(tmp_path / "b.mp3", tone(2, 220), layout="mono", **BARE).read_bytes()
    (tmp_path / "joined.mp3").write_bytes(first + second)
    assert onset(sound_of(tmp_path / "joined.mp3")) == pytest.approx(2, abs=0.15)


def test_tags_that_are_not_utf8_do_no_harm(tmp_path):
    path = made(tmp_path, "wav")
    path.write_bytes(path.read_bytes().replace(b"Lavf", "Café".encode("latin-1"), 1))
    assert duration(path) == pytest.approx(10, abs=0.01)


def test_a_browser_recording_has_no_length_in_its_header(tmp_path):
    path = made(tmp_path, "webm", live="1")
    with av.open(path) as file:
        assert file.duration is None
    assert duration(path) == pytest.approx(10, abs=0.06)
    assert onset(excerpt(path, 5, 7)) == pytest.approx(1, abs=0.03)


def test_a_length_guessed_from_a_quiet_opening_is_not_a_promise(tmp_path):
    sound = np.concatenate([silence(10), noise(10, 0.2)])
    path = made(tmp_path, "mp3", sound, vbr=True, write_xing="0")
    with av.open(path) as file:
        assert file.duration / av.time_base > 30
    assert duration(path) == pytest.approx(20, abs=0.1)
    assert onset(excerpt(path, 9, 11)) == pytest.approx(1, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, {}) for kind in CODECS if kind not in ENDLESS),
        ("m4a", INDEX_FIRST),
        ("mp4", INDEX_FIRST),
    ],
)
def test_a_truncated_file_is_refused(tmp_path, kind, options):
    path = made(tmp_path, kind, noise(10, 0.1), **options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 5])
    with pytest.raises(UnreadableError, match=r"^is cut off"):
        duration(path)


def test_a_download_that_was_padded_with_zeros_is_refused(tmp_path):
    path = made(tmp_path, "m4a", noise(10, 0.1), **INDEX_FIRST)
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2].ljust(len(data), b"\0"))
    with pytest.raises(UnreadableError, match=r"^is damaged"):
        duration(path)


@pytest.mark.parametrize("kind", VIDEO_CODECS)
def test_a_video_with_no_sound_is_refused(tmp_path, kind):
    with pytest.raises(UnreadableError, match="has no sound track"):
        duration(made(tmp_path, kind, None))


@pytest.mark.parametrize("kind", ["mp3", "mp4", "flac", "wav"])
@pytest.mark.parametrize(
    "content",
    [
        "",
        "<html>Please sign in</html>",
        "ffconcat version 1.0\nfile other.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:80\n#EXTINF:75,\nother.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_other_things_under_a_recordings_name_are_refused(tmp_path, kind, content):
    (tmp_path / "other.mp3").write_bytes(RECORDING.read_bytes())
    (tmp_path / f"a.{kind}").write_text(content)
    with pytest.raises(UnreadableError):
        duration(tmp_path / f"a.{kind}")


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(UnreadableError, match="cannot be opened"):
        duration(tmp_path / "gone.mp3")


def test_kept_measurements_and_the_choice_of_model_need_no_audio_library():
    script = (
        "import sys, lecturesearch.speech.models, lecturesearch.speech.prosody; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"av", "faster_whisper", "librosa", "numba", "pocketsphinx"} & set(loaded)
