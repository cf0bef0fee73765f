"""Known signals give known features; terms are found in speech; wrong captions are noticed."""

import json
import sys

import numpy as np
import pytest

from lecturesearch.ingest.transcripts import read_cues
from lecturesearch.model import Cue
from lecturesearch.speech.contours import energy, pitch
from lecturesearch.speech.decode import RATE, duration
from lecturesearch.speech.match import mismatch
from lecturesearch.speech.measure import measure
from lecturesearch.speech.pronounce import pronunciations, syllables
from lecturesearch.speech.prosody import FEATURES, Request, features
from tests.support.audio import CAPTIONS, RECORDING, noise, record, silence, speech, tone
from tests.support.helpers import SAMPLE

COLD_FRONT = Request(CAPTIONS[7:8], 7, 9)
OTHER_LECTURE = read_cues((SAMPLE / "4-storms/07-air-masses-and-fronts.vtt").read_bytes())


def shifted(cues, seconds):
    return [Cue(max(0, cue.start + seconds), max(0, cue.end + seconds), cue.text) for cue in cues]


def sung(path, sounds, text="la"):
    """The features of each sound, as a word with its own times in a language with no aligner."""
    edges = 1 + np.cumsum([0, *map(len, sounds)]) / RATE
    cues = [Cue(edges[i], edges[i + 1], text) for i in range(len(sounds))]
    record(path, np.concatenate([silence(1), *sounds, silence(1)]), rate=RATE, layout="mono")
    requests = [Request(cues, i, i + 1) for i in range(len(cues))]
    rows = features(measure(path, requests, language="it"))
    return [dict(zip(FEATURES, row, strict=True)) for row in rows]


@pytest.mark.parametrize("hertz", [75, 110, 220, 400])
def test_the_pitch_of_a_tone(hertz):
    assert 2 ** (pitch(tone(1, hertz))[5:-5] / 12) == pytest.approx(hertz, rel=0.01)


@pytest.mark.parametrize("sound", [silence(2), noise(2, 0.1)], ids=["silence", "noise"])
def test_what_is_not_voiced_has_no_pitch(sound):
    assert np.isnan(pitch(sound)).all()


def test_ten_times_the_amplitude_is_twenty_decibels():
    assert energy(noise(1, 0.1)) - energy(noise(1, 0.01)) == pytest.approx(20, abs=0.01)


@pytest.mark.slow
def test_a_higher_a_louder_and_a_longer_word(tmp_path):
    plain = tone(0.4, 150) + noise(0.4, 0.01)
    higher, longer = tone(0.4, 225) + noise(0.4, 0.01), np.tile(plain, 2)
    sounds = [plain] * 4 + [higher] + [plain] * 4 + [2 * plain] + [plain] * 4 + [longer]
    rows = sung(tmp_path / "a.wav", sounds + [plain] * 4)
    usual, high, loud, long = rows[1], rows[4], rows[9], rows[14]
    assert [usual[f"pitch {name}"] for name in ("mean", "range")] == pytest.approx([0, 0], abs=0.2)
    assert usual["energy mean"] == pytest.approx(0, abs=0.3)
    assert high["pitch max"] == pytest.approx(12 * np.log2(225 / 150), abs=0.1)
    assert loud["energy mean"] - usual["energy mean"] == pytest.approx(20 * np.log10(2), abs=0.2)
    assert long["duration mean"] == pytest.approx(2 * usual["duration mean"])
    assert usual["duration mean"] == pytest.approx(1, abs=0.07)


def test_the_range_of_a_word_that_rises_and_swells(tmp_path):
    low = tone(0.5, 160) + noise(0.5, 0.01)
    high = 2 * (tone(0.5, 240) + noise(0.5, 0.01))
    row = sung(tmp_path / "a.wav", [low, low, np.concatenate([low, high]), high, low])[2]
    assert row["pitch range"] == pytest.approx(7, abs=0.3)
    assert row["pitch mean"] == pytest.approx(3.5, abs=0.3)
    assert row["energy range"] > 6


def test_each_phone_is_set_against_its_own_average():
    def said(units, seconds):
        level = {"term": [5, 1, 2], "usual": 1}
        others = {"other_units": [], "other_seconds": [], "pitch": level, "energy": level}
        return {"term_units": units, "term_seconds": seconds, **others}

    rows = features([said(["AA", "T"], [0.3, 0.05]), None, said(["AA", "T"], [0.1, 0.05])])
    assert rows[0] == pytest.approx([1.5, 1, 1.25, 0.5, 4, 0, 1, 4, 4, 0, 1, 4])
    assert np.isnan(rows[1]).all()
    assert rows[2, :4] == pytest.approx([1, 0.5, 0.75, 0.5])
    assert features([]).shape == (0, 12)


@pytest.mark.slow
def test_the_recordings_own_loudness_does_not_count(tmp_path):
    quiet = record(tmp_path / "a.wav", speech() / 4, rate=RATE, layout="mono")
    requests = [COLD_FRONT, Request(CAPTIONS[8:9], 7, 9)]
    ours, theirs = (features(measure(path, requests, language="en")) for path in (RECORDING, quiet))
    means = [FEATURES.index("pitch mean"), FEATURES.index("energy mean")]
    assert ours[:, means] == pytest.approx(theirs[:, means], abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("offset", [0, -1, 1])
def test_a_term_is_found_though_its_captions_are_early_or_late(offset):
    pytest.importorskip("pocketsphinx")
    request = COLD_FRONT._replace(cues=shifted(COLD_FRONT.cues, offset))
    [found] = measure(RECORDING, [request], language="en-GB")
    assert found["term_units"] == "K OW L D F R AH N T".split()
    assert found["time"] + sum(found["term_seconds"]) == pytest.approx(CAPTIONS[7].end, abs=0.25)


def test_without_pocketsphinx_english_is_measured_as_other_languages_are(monkeypatch):
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    english, german = (measure(RECORDING, [COLD_FRONT], language=code) for code in ("en", "de"))
    assert english == german != [None]
    assert why_not(RECORDING, CAPTIONS, language="en") is None


@pytest.mark.slow
def test_a_term_is_found_in_a_paraphrase():
    pytest.importorskip("pocketsphinx")
    reworded = CAPTIONS[7]._replace(text="Spiky navy marks mean cold front.")
    exact, loose = measure(RECORDING, [COLD_FRONT, Request([reworded], 4, 6)], language="en")
    assert loose["time"] == pytest.approx(exact["time"], abs=0.1)


@pytest.mark.slow
def test_a_word_outside_the_dictionary_is_guessed_and_found():
    pytest.importorskip("pocketsphinx")
    [found] = measure(RECORDING, [Request(CAPTIONS[1:3], 12, 13)], language="en")
    assert found["term_units"][-3:] == ["B", "AA", "R"]
    assert CAPTIONS[2].start < found["time"] < CAPTIONS[2].start + 0.4


@pytest.mark.slow
def test_a_measurement_is_json_and_depends_on_no_other_request():
    alone = measure(RECORDING, [COLD_FRONT], language="en")
    together = measure(RECORDING, [Request(CAPTIONS[12:13], 1, 3), COLD_FRONT], language="en")
    assert alone[0] is not None
    assert json.loads(json.dumps(alone)) == together[1:]


@pytest.mark.parametrize("language", ["en", "de"])
def test_nothing_is_measured_where_nothing_is_said(tmp_path, language):
    times = [(1, 3), (500, 503), (None, None), (2, 2)]
    requests = [Request([Cue(*time, "a cold front")], 1, 3) for time in times]
    assert (
        measure(record(tmp_path / "a.wav", silence(5)), requests, language=language) == [None] * 4
    )


@pytest.mark.parametrize(
    ("word", "same_as"),
    [("1968", "nineteen sixty eight"), ("2009", "two thousand nine"), ("H2O", "h two o")],
)
def test_numbers_and_letters_are_read_out(word, same_as):
    pytest.importorskip("pocketsphinx")
    assert pronunciations(word) == [" ".join(pronunciations(w)[0] for w in same_as.split())]


def test_syllables_in_several_scripts():
    assert list(map(syllables, ["presión", "Wetterkarte", "погода", "天气", "날씨"])) == [
        2,
        4,
        3,
        2,
        2,
    ]


def why_not(path, captions, language):
    return mismatch(path, duration(path), captions, language=language)


@pytest.mark.slow
@pytest.mark.parametrize(
    "captions",
    [
        CAPTIONS,
        shifted(CAPTIONS, 2),
        shifted(CAPTIONS, -2),
        [
            cue._replace(text=cue.text.replace(" is ", " means ").replace("the ", ""))
            for cue in CAPTIONS
        ],
    ],
)
def test_true_captions_match(captions):
    assert why_not(RECORDING, captions, language="en") is None


@pytest.mark.slow
@pytest.mark.parametrize("decibels", [10, 0])
def test_true_captions_match_through_noise(tmp_path, decibels):
    hiss = noise(len(speech()) / RATE, speech().std() / 10 ** (decibels / 20))
    path = record(tmp_path / "a.wav", (speech() + hiss) / 2)
    assert why_not(path, CAPTIONS, language="en") is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("captions", "language", "reason"),
    [
        ([cue for cue in OTHER_LECTURE if cue.end < 75], "en", "does not match what is said"),
        (shifted(CAPTIONS[6:], -20), "en", "does not match what is said"),
        (OTHER_LECTURE, "de", "but its recording ends at 1:14"),
    ],
)
def test_wrong_captions_are_noticed(captions, language, reason):
    if language == "en":
        pytest.importorskip("pocketsphinx")
    assert reason in why_not(RECORDING, captions, language=language)


def test_captions_over_silence_are_noticed(tmp_path):
    assert "silent" in why_not(record(tmp_path / "a.wav", silence(76)), CAPTIONS, language="de")
