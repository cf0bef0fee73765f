"""Recognition with the smallest model, and getting that model."""

import os
import shutil
from difflib import SequenceMatcher
from itertools import pairwise
from unittest.mock import Mock

import numpy as np
import pytest

from lecturesearch.runner.progress import silent
from lecturesearch.snapshot.roles.recognised import can_recognise
from lecturesearch.speech import models
from lecturesearch.speech.decode import RATE
from lecturesearch.speech.recognise import recognise
from lecturesearch.text.tokens import folded_text
from tests.support.audio import CAPTIONS, RECORDING, noise, record, silence, speech, tone
from tests.support.helpers import needs

pytestmark = pytest.mark.slow

TINY = "openai/whisper-tiny"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    needs(can_recognise(), "the speech extra")
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(models, "user_cache_path", lambda *_, **__: folder)
        yield folder


@pytest.fixture(scope="module")
def checkpoint(cache):
    from lecturesearch.speech.hub import fetch

    try:
        return fetch(TINY, {"model.safetensors": ["tokenizer.json"]}, silent)
    except OSError:
        needs(False, f"{TINY} from the hub")


@pytest.fixture(scope="module")
def model(checkpoint):
    return models.load(TINY)


@pytest.fixture(scope="module")
def stretches(model):
    return list(recognise(RECORDING, model))


def cues_of(stretches):
    return [cue for stretch in stretches for cue in stretch.cues]


def words_of(cues):
    return folded_text(" ".join(cue.text for cue in cues)).split()


def music(seconds):
    notes = np.random.default_rng(0).choice([220, 247, 262, 294, 330, 392, 440], 2 * seconds)
    fade = np.exp(-np.linspace(0, 3, RATE // 2))
    return np.concatenate([(tone(0.5, note) + tone(0.5, note * 1.5)) * fade for note in notes])


def test_the_sample_is_recognised_a_word_to_a_cue(stretches):
    cues = cues_of(stretches)
    assert {stretch.language for stretch in stretches} == {"en"}
    assert SequenceMatcher(None, words_of(cues), words_of(CAPTIONS), autojunk=False).ratio() > 0.85
    assert all(cue.text.split() == [cue.text] and cue.start < cue.end for cue in cues)
    assert all(a.start <= b.start for a, b in pairwise(cues))


def test_words_start_when_they_are_said(stretches):
    starts = {cue.text: cue.start for cue in reversed(cues_of(stretches))}
    for opening in ("Before", "Start", "Next,", "Last,", "Then"):
        caption = next(cue for cue in CAPTIONS if cue.text.startswith(opening))
        assert starts[opening] == pytest.approx(caption.start, abs=0.5)


def test_stretches_end_in_pauses(stretches):
    assert len(stretches) > 2
    for stretch in stretches[:-1]:
        cut = round(stretch.until * RATE)
        assert abs(speech()[cut - 800 : cut + 800]).max() < 0.02


def test_a_resumed_run_gives_the_same_words(model, stretches):
    assert list(recognise(RECORDING, model, start=stretches[0].until)) == stretches[1:]
    assert list(recognise(RECORDING, model, start=stretches[-1].until)) == []


@pytest.mark.parametrize("sound", [silence(40), noise(40, 0.1), music(40)], ids=range(3))
def test_silence_noise_and_music_have_no_words(model, tmp_path, sound):
    assert list(recognise(record(tmp_path / "a.wav", sound), model)) == []


def test_times_hold_across_music_and_long_silence(model, tmp_path):
    line = speech()[: round(CAPTIONS[0].end * RATE)]
    sound = np.concatenate([music(70), line, silence(20), line, music(10)])
    cues = cues_of(recognise(record(tmp_path / "a.wav", sound), model))
    expected = 70 + CAPTIONS[0].start + np.array([0, CAPTIONS[0].end + 20])
    assert words_of(cues) == 2 * words_of(CAPTIONS[:1])
    assert [cue.start for cue in cues if cue.text == "Before"] == pytest.approx(expected, abs=0.5)
    assert max(cue.end - cue.start for cue in cues) < 1.5


def test_pieces_of_a_word_are_joined_but_chinese_words_are_not(cache):
    pieces = [" A", " well", "-known", " ent", "ropy", "就是", "熵", "。"]
    heard = [Mock(word=piece, start=i / 2, end=(i + 1) / 2) for i, piece in enumerate(pieces)]
    model = Mock(supported_languages=["zh"])
    model.transcribe.return_value = [Mock(words=heard, end=4, compression_ratio=1)], None
    cues = next(recognise(RECORDING, model)).cues
    assert [cue.text for cue in cues] == ["A", "well-known", "entropy", "就是", "熵。"]


def test_an_unknown_language_is_refused(model):
    with pytest.raises(models.ModelError, match="does not know the language 'xx'"):
        next(recognise(RECORDING, model, language="xx"))


def test_norwegian_is_asked_for_by_whispers_own_code(model):
    assert next(recognise(RECORDING, model, language="nb")).language == "no"


def test_a_cached_model_is_neither_fetched_nor_converted_again(model, monkeypatch):
    monkeypatch.setattr("lecturesearch.speech.hub.model_info", None)
    steps = []
    assert "en" in models.load("tiny", lambda *step: steps.append(step)).supported_languages
    assert steps == []
    assert os.environ["ORT_DISABLE_TELEMETRY"] == os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"


def test_a_converted_folder_loads_as_it_is(model, cache, tmp_path, stretches):
    folder = shutil.copytree(next(cache.glob("*/model.bin")).parent, tmp_path / "ready")
    assert next(recognise(RECORDING, models.load(folder), language="en")) == stretches[0]


def test_a_failed_conversion_leaves_nothing_that_passes_for_a_model(checkpoint, tmp_path):
    folder = shutil.copytree(checkpoint, tmp_path / "checkpoint")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "copyfile", Mock(side_effect=OSError("the disk is full")))
        with pytest.raises(models.ModelError, match="the disk is full"):
            models.load(folder)
    steps = []
    models.load(folder, lambda *step: steps.append(step))
    assert steps == [("Converting the speech model", 0, 1), ("Converting the speech model", 1, 1)]


def test_a_folder_without_a_model_is_refused(cache, tmp_path):
    with pytest.raises(models.ModelError, match="is not a folder with"):
        models.load(tmp_path)
    (tmp_path / "model.bin").touch()
    with pytest.raises(models.ModelError, match=r"has no config\.json or tokenizer\.json"):
        models.load(tmp_path)
