import contextlib
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch import Cue, UnreadableError
from lecturesearch.ingest.transcripts import read_cues
from tests.support.helpers import srt, stamp

LINES = st.lists(
    st.sampled_from(["air", "Wind.", "1520", "a < b", "x[i]", "café"]), min_size=1
).map(" ".join)
CUES = st.lists(
    st.tuples(st.integers(0, 20_000_000), st.lists(LINES, min_size=1, max_size=2)),
    min_size=1,
    max_size=6,
    unique_by=lambda cue: cue[0],
)


def texts(text):
    return [cue.text for cue in read_cues(text.encode())]


@given(
    cues=CUES,
    header=st.sampled_from(["", "WEBVTT\n\nNOTE by hand\n\n"]),
    label=st.sampled_from(["", "{}\n"]),
    separator=st.sampled_from(",."),
    gap=st.sampled_from(["\n\n", "\n\n\n", "\n \n"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_captions_read_back_with_the_same_words_and_times(
    cues, header, label, separator, gap, newline, encoding
):
    blocks = [
        label.format(i)
        + f"{stamp(ms / 1000, separator)} --> {stamp(ms / 1000 + 2, separator)}\n"
        + "\n".join(lines)
        for i, (ms, lines) in enumerate(cues, start=1)
    ]
    data = (header + gap.join(blocks)).replace("\n", newline).encode(encoding)
    assert read_cues(data) == [
        Cue(ms / 1000, (ms + 2000) / 1000, " ".join(lines)) for ms, lines in sorted(cues)
    ]


@given(st.integers(0, 28), st.integers(0, 3), st.text("0:,-> x", max_size=3))
def test_a_damaged_time_line_gives_a_message_or_costs_no_word(at, length, noise):
    line = "00:00:10,000 --> 00:00:19,000"
    damaged = srt("Air rises.", "It cools.", "Rain falls.").replace(
        line, line[:at] + noise + line[at + length :]
    )
    with contextlib.suppress(UnreadableError):
        speech = " ".join(texts(damaged))
        assert all(said in speech for said in ["Air rises.", "It cools.", "Rain falls."])
        assert "00:00" not in speech


@given(st.binary(max_size=20), st.integers(0, 120))
def test_stray_bytes_give_cues_or_a_message(noise, at):
    data = srt("<i>Air</i> rises.", "PROFESSOR: It cools.").encode()
    with contextlib.suppress(UnreadableError):
        assert all(cue.text for cue in read_cues(data[:at] + noise + data[at:]))


@pytest.mark.parametrize(
    "text",
    [
        "-00:00:01,000 --> 00:00:02,000\nOne.\n\n00:00:03,000\xa0–>\xa000:00:04,000\nTwo.",
        "00:01.000 --> 00:02.000 One.\n00:03.000 -- > 00:04.000 align:start Two.",
        "WEBVTT\n\n00:01.000 --> 00:02.000\n\nOne.\n00:03.000 --> 00:04.000\n\nTwo.",
        "WEBVTT\n\n00:01.000 --> 00:02.000\nOne.\n \nNOTE x\n \nid\n00:03.000 --> 00:04.000\nTwo.",
        "A title\n\n" + srt("One.", "Two."),
    ],
)
def test_edited_captions_keep_their_words(text):
    assert texts(text) == ["One.", "Two."]


def test_text_before_the_first_time_line_is_not_lost():
    prose = "".join(f"It rains a good deal on day {day}. " for day in range(20))
    assert (
        texts(f"{prose}\n\n{srt(*(f'More on day {day}.' for day in range(40)))}")[0]
        == prose.strip()
    )
    (cue,) = read_cues(f"{prose}\n10:00:00 -> 10:50:00 quiz".encode())
    assert cue == Cue(None, None, f"{prose}10:00:00 -> 10:50:00 quiz")


def test_rolling_captions_are_known_without_their_word_times():
    lines = ["today we", "look at", "the sky", "and at", "the sea"]
    assert texts(srt(lines[0], *map("\n".join, pairwise(lines)))) == lines
    assert texts(srt(*["Again."] * 5)) == ["Again."] * 5


@pytest.mark.parametrize(
    "lines",
    [
        ["Fog: low cloud.", "Dew: drops.", "Hail: ice.", "Fog: again.", "Rime: frost."],
        ["THE WATER CYCLE: IT RAINS", "AND IT DRIES"],
        ["CAPE: Energy for storms.", "We measure CAPE daily."],
    ],
)
def test_a_headword_is_not_a_speaker(lines):
    assert texts(srt(*lines)) == lines


@pytest.mark.parametrize(
    "line",
    [
        "1:25,000 or 1:100,000 scale.",
        "1:20, 1:200 and 1:20,000.",
        "1:10,000, 1:20,000",
        "2:01:39.500 beats the old 2:02:57.000",
    ],
)
def test_ratios_and_lap_times_are_not_damaged_stamps(line):
    assert texts(srt(f"We use\n{line}", line)) == [f"We use {line}", line]


def test_stamps_need_no_milliseconds_or_hours():
    data = b"1\n0:00:02 --> 00:00:08\nOne.\n\n2\n01:05.5 --> 01:07\nUp to 100 --> 200 feet.\n"
    assert read_cues(data) == [Cue(2, 8, "One."), Cue(65.5, 67, "Up to 100 --> 200 feet.")]


def test_webvtt_names_notes_and_settings_are_not_speech():
    vtt = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v The Lecturer>Fog &amp; mist.</v>\n\nNOTE check\nthis\n\n"
        "end\n00:03.000 --> 00:04.000\nDew."
    )
    assert texts(vtt) == ["Fog & mist.", "Dew."]


def test_rolling_captions_count_each_word_once_and_keep_true_repeats():
    shown = [
        " \nlook<00:00:01.500><c> up</c>",
        "look up\n ",
        "look up\nlook<00:00:03.500><c> up</c>",
    ]
    vtt = "WEBVTT\n\n" + "".join(
        f"00:0{i}.000 --> 00:0{i}.900\n{t}\n\n" for i, t in enumerate(shown)
    )
    assert texts(vtt) == ["look", "up", "look", "up"]


@pytest.mark.parametrize(
    ("caption", "speech"),
    [
        ('{\\an8}<font color="red"><i>Hail</i></font>', "Hail"),
        ("PROFESSOR: Hail. [LAUGHTER]", "Hail."),
        ("Hail [NO AUDIO] falls [TONE] fast", "Hail falls fast"),
        (">> Hail (class laughs )", "Hail"),
        ("- [Instructor]\nHail", "Hail"),
        ("[? Hail ?] falls", "Hail falls"),
        ("if a < b and b > c use List<int> or Box<B>", None),
        ("<script>alert(1)</script>", None),
        ("take x[index], [1, 2] and f(cough)", None),
        ("k [NaOH] times [OH-] and the [substrate] level", None),
        ("the signs (fever, cough) and (laughing gas) too", None),
        ("PROFESSOR:Hail", "Hail"),
        ('<span style="x">Hail</span>', "Hail"),
        ('[MUSIC-- "A TUNE, SLOWLY"] Hail', "Hail"),
        ("[SPEAKER_00]: Hail", "Hail"),
        ("(speaker 0) Hail", "Hail"),
        ("Unknown Speaker: Hail", "Hail"),
        ("[crosstalk 00:01:02] Hail", "Hail"),
        ("[the speed of sound] squared", None),
        ("(that is the prior)", None),
        ("- 5 degrees", None),
        ("One warning: it hurts.", None),
        ("DNA: the double helix", None),
        ("see a.html?x=1&copy=2", None),
    ],
)
def test_only_speech_is_kept(caption, speech):
    assert texts(srt("Before.", caption, "After."))[1] == (speech or caption)


def test_a_name_on_most_cues_is_a_speaker():
    zoom = srt("Host One: Hello.", "Host One: One warning: start early.", "Guest (he/him): Why?")
    assert texts(zoom) == ["Hello.", "One warning: start early.", "Why?"]


@pytest.mark.parametrize(
    "name", ["Dr. Host de la Ola", "Host | Weather", "Host she/her", "host@example.org", "主持人"]
)
def test_zoom_names_take_any_shape(name):
    said = [
        f"{name}: Hello.",
        "Guest McTwo: Why?",
        f"{name}: So.",
        "Guest's iPad: Oh.",
        f"{name}: Bye.",
    ]
    assert texts(srt(*said)) == ["Hello.", "Why?", "So.", "Oh.", "Bye."]


def test_a_name_given_only_at_each_change_of_speaker_is_a_speaker():
    said = ["Host One: Hello.", "It grows.", "Always.", "Yes.", "Host One: Bye."]
    assert texts(srt(*said)) == ["Hello.", "It grows.", "Always.", "Yes.", "Bye."]


def test_plain_text_is_untimed():
    assert read_cues(b"At 10:30 it\nrains.\n\nThen it stops.") == [
        Cue(None, None, "At 10:30 it rains."),
        Cue(None, None, "Then it stops."),
    ]


def test_terminal_colours_are_not_speech():
    prose = "".join(f"It rains on day {day}. " for day in range(50))
    assert texts(f"{prose}\x1b[32mHail\x1b[0m") == [f"{prose}Hail"]


def test_terminal_colours_hide_no_time():
    lines = [f"[00:{day:02}] It rains on day {day}." for day in range(30)]
    lines[5] = f"\x1b[32m{lines[5]}\x1b[0m"
    assert read_cues("\n".join(lines).encode())[5] == Cue(5, 6, "It rains on day 5.")


def test_windows_text_keeps_its_accents():
    speech = "Today’s forecaster sat in a café – a naïve choice, since the façade leaked “badly”."
    assert read_cues(srt(speech).encode("cp1252"))[0].text == speech


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"WEBVTT\n\n", "no speech"),
        (srt("[MUSIC]").encode(), "no speech"),
        (b"<!DOCTYPE html><title>Sign in</title>", "web page"),
        (bytes(range(256)), "binary"),
        (b"{\\rtf1 Rain}", "rich text"),
        (srt("One.").encode() + b"2\n00:00:1", "line 6 has a damaged"),
        (b"Just prose.", "no captions"),
        (srt("One.", "Two.").replace("00:00:19", "00:0O:19").encode(), "line 6 has a damaged"),
    ],
)
def test_an_unreadable_file_says_why(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_cues(data, ".srt")
