"""A recogniser's loops count once and its credits not at all, in every form alike."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch import Cue
from lecturesearch.ingest.transcripts import read_cues
from lecturesearch.text.script import joined
from tests.support.helpers import srt

BEFORE, AFTER = "Air cools at night.", "Then fog forms."


def in_every_form(*lines):
    """The speech as it is read from captions, one long caption, text and timed words."""
    words = " ".join(lines).split()
    timed = [{"word": word, "start": i / 2, "end": i / 2 + 0.4} for i, word in enumerate(words)]
    files = [srt(*lines), srt(joined(lines)), "\n".join(lines), json.dumps(timed)]
    return {joined(cue.text for cue in read_cues(file.encode())) for file in files}


@pytest.mark.parametrize(
    ("loop", "times"),
    [
        (["the frost line is"], 300),
        (["The gauge is in the shed."], 12),
        (["It rises.", "It cools.", "It rises.", "And so it rains at night."], 15),
        (["Okay."], 40),
        (["you"], 50),
        (["Воздух остывает."], 20),
    ],
)
def test_a_loop_counts_once(loop, times):
    assert in_every_form(BEFORE, *loop * times, AFTER) == {" ".join([BEFORE, *loop, AFTER])}


def test_a_loop_without_spaces_counts_once():
    assert in_every_form("天黑了。", *["空气变冷，"] * 30, "起雾了。") == {
        "天黑了。空气变冷，起雾了。"
    }


def test_a_loop_keeps_its_first_time_though_the_speech_around_shares_its_words():
    lines = ["We go to the shed.", *["It is in the shed.", "it is in the shed"] * 20, "It rains."]
    assert read_cues(srt(*lines).encode()) == [
        Cue(0, 9, "We go to the shed."),
        Cue(10, 19, "It is in the shed."),
        Cue(410, 419, "It rains."),
    ]


@given(
    phrase=st.lists(st.sampled_from(["air", "a", "is", "rising"]), max_size=40),
    times=st.integers(34, 60),
    lead=st.integers(0, 400),
)
def test_a_loop_is_found_wherever_it_starts_and_however_long_its_phrase(phrase, times, lead):
    before, loop = [f"w{n}" for n in range(lead)], ["fog", *phrase]
    (cue,) = read_cues(" ".join([*before, *loop * times, "end"]).encode())
    assert cue.text.split() == [*before, *loop, "end"]


@pytest.mark.parametrize(
    "lines",
    [
        ["1, 1, 1, 1,"] * 8,
        ["No, no, no, no, no, no."] * 3,
        ["Heads, tails,"] * 10,
        ["Say it with me: warm air rises."] * 3,
        ["Please subscribe to the mailing list."],
        ["Thank you for watching the gauge so closely."],
        ["Thank you for watching Weather Now."],
        ["Thanks for watching SkyWatch."],
        ["So thanks for watching, and read chapter two."],
        ["You can caption it at Amara.org yourself."],
        ["感谢观看这个实验的同学。"],
    ],
)
def test_what_people_really_say_stays(lines):
    assert in_every_form(BEFORE, *lines, AFTER) == {joined([BEFORE, *lines, AFTER])}


@pytest.mark.parametrize(
    "credit",
    [
        "Subtitles by the Amara.org community",
        "Thank you for watching!",
        "Thanks for watching and see you next time.",
        "Please subscribe",
        "Don't forget to like and subscribe!",
        "Transcribed by https://otter.ai",
        "Untertitel der Amara.org-Community",
        "Untertitel im Auftrag des ZDF für funk, 2017",
        "Vielen Dank fürs Zuschauen!",
        "Sous-titres réalisés par la communauté d'Amara.org",
        "Sous-titrage ST' 501",
        "Merci d'avoir regardé cette vidéo !",
        "Subtítulos realizados por la comunidad de Amara.org",
        "¡Gracias por ver el vídeo!",
        "¡Suscríbete al canal!",
        "Legendas pela comunidade Amara.org",
        "Субтитры сделал DimaTorzok",
        "Редактор субтитров А.Синецкая Корректор А.Егорова",
        "Продолжение следует...",
        "字幕由Amara.org社区提供",
        "请不吝点赞 订阅 转发 打赏支持明镜与点点栏目",
        "謝謝觀看！",
        "ご視聴ありがとうございました",
        "시청해 주셔서 감사합니다.",
    ],
)
def test_a_credit_is_dropped(credit):
    assert in_every_form(credit, BEFORE, credit, credit, AFTER, credit) == {f"{BEFORE} {AFTER}"}


def test_credits_do_not_hide_a_loop():
    assert in_every_form(*[BEFORE, BEFORE, "Thanks for watching!"] * 7) == {BEFORE}
