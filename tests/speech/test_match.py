"""Telling by the sound which captions, and which other files, are a recording's."""

import numpy as np
import pytest

from lecturesearch import Cue
from lecturesearch.ingest.transcripts import read_cues
from lecturesearch.speech.copies import sound_alike
from lecturesearch.speech.decode import RATE, duration
from lecturesearch.speech.match import is_said_in, mismatch
from tests.support.audio import CAPTIONS, RECORDING, noise, record, silence, speech, tone
from tests.support.helpers import SAMPLE

pytestmark = pytest.mark.slow

LENGTH = duration(RECORDING)
OTHER = [c for c in read_cues((SAMPLE / "2-water/03-humidity.vtt").read_bytes()) if c.end < LENGTH]
TRANSLATED = [cue._replace(text="Das steht hier auf Deutsch.") for cue in CAPTIONS]
NOTE = "Record this again before term. Sam failed the quiz, so ask about an extension."
SUMMARY = """This extra covers the weather map. Isobars join places of equal air pressure, and close
spacing means strong wind, owing to the pressure gradient force. Fronts are drawn thick: the cold
front in blue with triangles, the warm front in red with half circles. Each town has a station model
giving temperature, dew point and cloud cover, and its wind barb gives direction and speed, at ten
knots for a long feather. For homework, students trace an isobar and try a forecast."""


def moved(cues, seconds):
    return [Cue(start + seconds, end + seconds, text) for start, end, text in cues]


@pytest.mark.parametrize(
    ("cues", "language", "expected"),
    [
        (CAPTIONS, "en", True),
        (moved(CAPTIONS, 2), "en", True),
        (TRANSLATED, "de", True),
        (OTHER, "en", False),
        (OTHER, "de", False),
        (moved(TRANSLATED, 2), "de", False),
        (CAPTIONS[:1], "en", False),
        ([Cue(None, None, "A cold front.")], "en", False),
        ([], "en", False),
    ],
)
def test_only_a_recordings_own_captions_are_said_in_it(cues, language, expected):
    if language == "en" and expected:
        pytest.importorskip("pocketsphinx")
    assert is_said_in(RECORDING, LENGTH, cues, language=language) is expected


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("sound", [silence(75), noise(75, 0.1), tone(75, 120)])
def test_nothing_is_said_where_nobody_speaks(tmp_path, sound, language):
    path = record(tmp_path / "a.wav", sound, rate=RATE)
    assert not is_said_in(path, 75, CAPTIONS, language=language)


def test_english_subtitles_that_keep_time_with_other_words_match():
    subtitles = [cue._replace(text=OTHER[i % len(OTHER)].text) for i, cue in enumerate(CAPTIONS)]
    assert mismatch(RECORDING, LENGTH, subtitles, language="en") is None


def untimed(cues):
    return [Cue(None, None, " ".join(cue.text for cue in cues))]


@pytest.mark.parametrize("cues", [CAPTIONS, [c for i, c in enumerate(CAPTIONS) if i % 4]])
def test_a_plain_transcript_matches_even_with_parts_left_out(cues):
    pytest.importorskip("pocketsphinx")
    assert mismatch(RECORDING, LENGTH, untimed(cues), language="en") is None
    assert is_said_in(RECORDING, LENGTH, untimed(cues), language="en")


@pytest.mark.parametrize("text", [NOTE, SUMMARY, untimed(OTHER)[0].text])
def test_a_note_or_a_summary_is_not_the_transcript(text):
    pytest.importorskip("pocketsphinx")
    cues = [Cue(None, None, text)]
    assert "is not what is said" in mismatch(RECORDING, LENGTH, cues, language="en")
    assert not is_said_in(RECORDING, LENGTH, cues, language="en")
    assert mismatch(RECORDING, LENGTH, cues, language="de") is None


@pytest.mark.parametrize("decibels", [20, 10, 0])
def test_a_plain_transcript_matches_through_noise(tmp_path, decibels):
    hiss = noise(len(speech()) / RATE, speech().std() / 10 ** (decibels / 20))
    path = record(tmp_path / "a.wav", (speech() + hiss) / 2, rate=RATE)
    assert mismatch(path, LENGTH, untimed(CAPTIONS), language="en") is None


@pytest.mark.parametrize(("name", "picture"), [("a.ogg", 0), ("a.mp4", 75)])
def test_a_quieter_and_later_copy_sounds_alike(tmp_path, name, picture):
    sound = np.concatenate([silence(0.31), speech() / 5])
    copy = record(tmp_path / name, sound, picture=picture, rate=RATE)
    assert sound_alike(RECORDING, copy, LENGTH)
    assert sound_alike(copy, RECORDING, LENGTH)


def test_a_short_clip_sounds_like_its_copy(tmp_path):
    one, other = (record(tmp_path / name, speech()[: 4 * RATE]) for name in ("a.wav", "a.mp3"))
    assert sound_alike(one, other, 4)


@pytest.mark.parametrize("shared", [0, 20, 45])
def test_recordings_that_only_open_alike_do_not_sound_alike(tmp_path, shared):
    sound = np.concatenate(
        [speech()[: shared * RATE], np.roll(speech()[shared * RATE :], 9 * RATE)]
    )
    assert not sound_alike(RECORDING, record(tmp_path / "a.wav", sound, rate=RATE), LENGTH)


@pytest.mark.parametrize("sound", [silence(20), tone(20, 50), silence(0.1)])
def test_silence_and_hum_are_no_sign_of_a_copy(tmp_path, sound):
    one, other = (record(tmp_path / name, sound) for name in ("a.wav", "b.wav"))
    assert not sound_alike(one, other, len(sound) / RATE)
